"""`period:session`, and how it is offered once the day has turned."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from core import clock
from tests.support.chat import text_of

ONE_AM = 1_741_050_000  # on 2025-03-04, in UTC
EVENING = [("L", "03 12:00", "A"), ("W", "03 19:00", "A"), ("L", "03 22:30", "B")]
EVENING += [("W", "04 00:45", "A")]


@pytest.fixture(autouse=True)
def now(monkeypatch):
    moment = SimpleNamespace(time=lambda: ONE_AM)
    monkeypatch.setattr(clock, "time", moment)
    return moment


@pytest.mark.each_database
def test_a_session_is_the_whole_evening(terminal, now):
    for result, when, deck in EVENING:
        terminal.text("record", "add", result, "--date", f"2025-03-{when}", "--tag", deck)

    def tally(*words):
        found = terminal.json("rate", "--period", *words)
        return found["wins"], found["losses"]

    assert tally("today") == (1, 0)
    assert terminal.text("rate", "--period", "today").count("set --period to session") == 1
    assert tally("session") == tally("今夜") == (2, 1)
    assert tally("session", "--where", "tag=A") == (2, 0)
    now.time = lambda: ONE_AM + 9 * 3_600
    assert tally("session") == (2, 1)
    assert "to session" not in terminal.text("rate", "--period", "today")


async def test_it_is_offered_first_and_a_button_keeps_to_its_evening(chat):
    await chat.slash("record add", result="LLL", date="2025-03-01 20:00")
    assert (await chat.suggestions("rate", "period"))[:2] == ["today", "session"]
    await chat.slash("record add", result="W" * 211, date="2025-03-03 23:00")
    assert (await chat.suggestions("rate", "period"))[0] == "session"
    assert "to session" in (await chat.slash("rate", period="today")).content
    page = await chat.press(await chat.slash("record history", period="session"), "Older")
    assert "session from 2025-03-03 23:00\n211–0" in text_of(page)


def test_a_table_has_a_latest_session(terminal):
    Path("club.csv").write_text("date,winner,loser\n2025-01-01,Ann,Ben\n2025-01-08,Cy,Ben\n")
    board = terminal.json("leaderboard", "--file", "club.csv", "--period", "session")
    assert [row["name"] for row in board["ranking"]] == ["Cy", "Ben"]
