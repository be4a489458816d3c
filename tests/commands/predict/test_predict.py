import re

import pytest
from scipy import stats


def test_the_best_guess_leads_and_matching_the_odds_is_worse(terminal):
    text = terminal.text("predict", 0.7)
    assert text.startswith("Guess a win: right 70.0% of the time\nBayes error: 30.0%")
    assert "right only 58.0%" in text


def test_the_four_cells(terminal):
    assert terminal.json("predict", 0.7, "--q", 0.6)["cells"] == {
        "win": pytest.approx({"win": 0.42, "loss": 0.28}),
        "loss": pytest.approx({"win": 0.18, "loss": 0.12}),
    }
    text = terminal.text("predict", 0.7, "--q", 0.6)
    assert "Right 54.0% of the time, which is 16.0 points less" in text
    assert "Loss, guessed win: 18.0% (wrong)" in text


@pytest.mark.parametrize(
    ("basis", "expected"),
    [(["--p", 0.6], stats.binom(20, 0.6)), (["--record", "3-1"], stats.betabinom(20, 5, 3))],
)
def test_wins_in_the_games_ahead(terminal, basis, expected):
    output = terminal.json("predict", *basis, "--games", 20)
    assert output["wins_distribution"] == pytest.approx(expected.pmf(range(21)))
    assert output["wins_interval"] == list(expected.interval(0.95))
    text = terminal.text("predict", *basis, "--games", 20)
    assert f"More wins than losses: {expected.sf(10):.1%}" in text


@pytest.mark.parametrize("score", ["1-2", "１－２", "1勝2敗", "LWL", "1-2-1"])
def test_a_series_is_three_wins_from_the_last_four(terminal, score):
    output = terminal.json("predict", 0.6, "--first-to", 4, "--score", score)
    assert output["series_win"] == pytest.approx(stats.binom.sf(2, 4, 0.6))


@pytest.mark.parametrize(("score", "chance", "word"), [("4-2", 1, "won"), ("0-4", 0, "lost")])
def test_a_finished_series(terminal, score, chance, word):
    words = "predict", "--record", "3-1", "--first-to", 4, "--score", score
    assert terminal.json(*words)["series_win"] == chance
    assert terminal.text(*words).startswith(f"The series is already {word}")


@pytest.mark.parametrize("basis", [["--record", "10000000-0"], ["--p", 1e-9], ["--p", 0.999999]])
def test_nothing_uncertain_is_written_as_certain(terminal, basis):
    text = terminal.text("predict", *basis, "--games", 10, "--first-to", 200, "--q", 0.5)
    assert not re.search(r"(?<![\d.])(0|100)(\.0+)?%", text)
    assert not re.search(r"games: (0|10)(\.0+)?\n", text)


def test_a_known_certainty_is_written_as_one(terminal):
    assert terminal.text("predict", 1, "--first-to", 4).startswith("100% to take the series")
    assert terminal.json("predict", 0, "--games", 3)["wins_distribution"] == [1, 0, 0, 0]


def test_each_question_has_its_own_picture(terminal, tmp_path):
    for place, question in enumerate([[], ["--games", 5], ["--first-to", 4]]):
        terminal.text("predict", 0.7, *question, "--out", f"{place}.png")
    assert len({path.read_bytes() for path in tmp_path.glob("*.png")}) == 3


@pytest.mark.parametrize(("rule", "chance"), [("half", 16 / 28), ("loss", 16 / 32)])
def test_a_saved_record_brings_its_prior_and_its_draw_rule(terminal, rule, chance):
    terminal.json("record", "add", "LLDDDDWWWWWW")
    terminal.json("record", "settings", "--beta", 10, "--draws", rule)
    assert terminal.json("predict")["accuracy"] == pytest.approx(chance)
    assert "4 draws" in terminal.text("predict")
    recent = terminal.json("predict", "--period", "last 6", "--beta", 1, "--prior-mean", 0.25)
    assert recent["accuracy"] == pytest.approx(6.5 / 8)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "shoritsu predict --p 70%"),
        ([70], "from 0% to 100%"),
        ([0.7, "--record", "3-1", "--beta", 1], "either --p or --record, --beta"),
        ([0.7, "--score", "1-2"], "--first-to"),
        ([0.7, "--first-to", 4, "--score", "ahead"], "as a score"),
        ([0.7, "--first-to", 4, "--score", "5-1"], "can't stand at 5–1"),
        ([0.7, "--first-to", 4, "--score", "4-4"], "can't stand at 4–4"),
    ],
)
def test_refusals(terminal, words, cause):
    assert cause in terminal.refusal("predict", *words)
