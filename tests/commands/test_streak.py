import math
from itertools import product

import pytest


def test_the_three_answers(terminal):
    text = terminal.text("streak", 28, "--more", 10)
    assert text.startswith("93.8% to win the next game")
    for answer in ["next 10: 56.7%", "50% win rate: 3.7e-9", "90% win rate: 5.2%", "in 100 games"]:
        assert answer in text


def test_a_chance_below_a_floats_range_is_still_printed(terminal):
    assert "7.4e-332" in terminal.text("streak", 1100)


def test_a_record_gives_its_current_and_longest_streaks(terminal):
    output = terminal.json("streak", "--record", "WWWWLWDW")
    assert (output["length"], output["winning"], output["longest_streak"]) == (2, True, 4)
    assert "Longest winning streak: 4 wins" in terminal.text("streak", "--record", "WWWWLWDW")


def test_a_losing_streak_is_priced_as_losses(terminal):
    words = ["streak", "--record", "WLLL", "--theta", 0.9, "--more", 2, "--games", 4]
    output = terminal.json(*words)
    assert output["next_win"] == 3 / 8
    assert output["log10_chance"] == pytest.approx(-3)
    assert output["more_wins"] == pytest.approx(3 / 8 * 4 / 9)
    assert output["more_losses"] == pytest.approx(5 / 8 * 6 / 9)
    assert output["run_within"] == pytest.approx(0.1**3 + 0.9 * 0.1**3)  # LLL? or WLLL
    assert "Losing the next game: 62.5%" in terminal.text(*words)


def test_a_typed_unbeaten_tally_is_a_streak(terminal):
    assert terminal.json("streak", "--record", "28-0")["log10_chance"] == pytest.approx(
        28 * math.log10(0.5)
    )


def test_totals_with_no_order_need_a_length(terminal):
    assert "--length" in terminal.refusal("streak", "--record", "21-8")
    terminal.json("record", "add", "28-0")
    assert "--length" in terminal.refusal("streak")


def test_too_few_games_for_the_run(terminal):
    assert terminal.json("streak", 28, "--games", 10)["run_within"] == 0
    assert "Impossible" in terminal.text("streak", 28, "--games", 10)


def test_a_saved_run_leads_with_its_chance_of_turning_up_somewhere(terminal):
    terminal.text("record", "add", "LLWWW")
    runs = sum("WWW" in "".join(games) for games in product("WL", repeat=5))
    headline = terminal.text("streak", "--theta", "50%").splitlines()[1]
    assert (
        headline == f"3 wins in a row: {runs / 32:.1%} likely somewhere in 5 games, at a 50% rate"
    )
    assert "somewhere in 5 games\n55.6% to win the next game" in terminal.text("streak")
    assert terminal.text("streak", "LLWWW").startswith("55.6% to win the next game")
