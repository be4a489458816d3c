"""Standings, calibration and the terminal. The terminal's user is number 0, in channel 0."""

from pathlib import Path

import pytest

from core.models import Caller
from core.polls.model import PollKind


@pytest.fixture
def play(database):
    def play(outcome, **chances):
        def work(store):
            poll = store.polls.ask(PollKind.FORECAST, "en", "Well?")
            for name, chance in chances.items():
                member = Caller(0 if name == "me" else sum(name.encode()), name)
                store.acting_as(member).guesses.cast(poll.id, chance=chance)
            store.polls.settle(poll, outcome)

        database.write(Caller(0), work)

    return play


def test_standings_go_by_summed_peer_score(terminal, play):
    for _ in range(3):
        play(1, me=0.7, ben=0.5)  # .25 − .09 each time
    play(0, ben=0.5, **{"=lucky": 0.0})
    play(1, alone=1.0)
    found = terminal.json("forecast", "--export")
    assert Path(found["path"]).read_text("utf-8-sig").splitlines() == [
        "member,answered,brier,peer_score",
        "me,3,0.090000,0.480000",
        "'=lucky,1,0.000000,0.250000",
        "alone,1,0.000000,",
        "ben,4,0.250000,-0.730000",
    ]
    assert found["crowd_brier"] == pytest.approx((3 * 0.16 + 0.0625) / 5)
    assert (found["lead"]["shared"], found["lead"]["more_than_luck"]) == (0, False)
    assert terminal.json("forecast", "--period", "last 2")["standings"][0]["member"] == "=lucky"


@pytest.mark.parametrize(("count", "verdict"), [(4, "can't tell yet"), (7, "by more than luck")])
def test_a_lead_is_set_against_luck(terminal, play, count, verdict):
    for _ in range(count):
        play(1, me=0.9, ben=0.1)
    assert verdict in terminal.text("forecast")
    assert terminal.json("forecast")["lead"]["by_luck"] == pytest.approx(0.5**count, abs=0.006)


@pytest.mark.slow
def test_calibration(terminal, play):
    assert terminal.json("forecast", "--calibration")["answered"] == 0
    for number in range(20):
        play(int(number < 14), me=0.9, ben=0.5)
    text = terminal.text("forecast", "--calibration")
    assert "When you say 90%, it happens 70% of the time\n14 of 20. That is further off" in text
    found = terminal.json("forecast", "--calibration")
    assert (found["brier"], found["unavoidable"]) == pytest.approx((0.25, 0.21 * 20 / 19))


def test_one_answer_gives_a_count_and_no_certainty(terminal, play):
    play(1, me=0.9, ben=0.5)
    text = terminal.text("forecast", "--calibration")
    assert "When you said 90%, 1 of 1 came true\nThat is within luck" in text


def test_a_question_needs_no_buttons(terminal):
    asked = terminal.json("forecast", "Rain?", "--closes", "明日", "--answer", "0.2")
    assert (asked["number"], asked["state"], asked["answers"]) == (1, "open", 1)
    assert (asked["closes_at"] % 86_400, "crowd" in asked) == (0, False)  # the end of a UTC day
    assert terminal.json("forecast")["open"] == [
        {"number": 1, "question": "Rain?", "state": "open"}
    ]
    assert terminal.json("forecast", "--answer", "1") == {"number": 1, "answer": 0.01}
    [score] = terminal.json("forecast", "--number", 1, "--result", "NO")["scores"]
    assert (score["brier"], score["peer_score"]) == (pytest.approx(0.0001), None)
    assert "いいえ" in terminal.text("forecast", "--number", 1, "--lang", "ja")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Rain? --closes soon", "as a time"),
        ("Rain? --closes 2020-01-01", "not within the coming year"),
        ("Rain? --closes 999999w", "not within the coming year"),
        ("Rain? --answer 101", "as a chance"),
        ("Rain? --export", "don't go together"),
        ("--closes 2h", "no question to ask"),
        ("--result yes", "which question"),
        ("--period season", "as a period"),
    ],
)
def test_refusals_leave_nothing_behind(terminal, line, cause):
    assert cause in terminal.refusal("forecast", *line.split())
    assert terminal.json("forecast")["open"] == []
