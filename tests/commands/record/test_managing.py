"""Correcting games, and a record's name, settings, seasons and periods."""

import asyncio
from datetime import datetime

import pytest

from bot.terminal.context import local_context
from commands.kit import language_for
from commands.options import suggestions
from core import clock

pytestmark = pytest.mark.each_database


@pytest.fixture
def set_time(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(clock.time, "time", datetime.fromisoformat(moment).timestamp)

    return set_to


def recent(terminal, *options):
    return terminal.json("record", "show", *options)["recent"]


def names(terminal):
    return [record["name"] for record in terminal.json("record", "list")["records"]]


def test_history_pages_from_the_newest(terminal):
    terminal.json("record", "add", "5-5")
    terminal.json("record", "add", "L" * 5 + "W" * 20)
    pages = [terminal.json("record", "history", "--page", page) for page in (1, 2, 3, 99)]
    assert [game["number"] for page in pages[:3] for game in page["games"]] == [*range(25, 0, -1)]
    assert [game["result"] for game in pages[3]["games"]] == ["L"] * 5
    assert "#0: 5–5" in terminal.text("record", "history", "--page", 3)


def test_an_older_game_is_corrected_and_removed(terminal):
    terminal.json("record", "add", "WWWL", "--opponent", "Aki", "--tag", "blitz")
    game = terminal.json("record", "edit", 2, "draw", "--opponent", "Ben", "--tag", "-")["game"]
    assert (game["opponent"], game["tag"], recent(terminal)) == ("Ben", None, "WDWL")
    assert terminal.json("record", "edit", 4, "--date", "2020-01-02")["game"]["number"] == 1
    terminal.json("record", "remove", 3)
    assert recent(terminal) == "LWDW"
    terminal.json("record", "remove", 3, "--yes")
    assert recent(terminal) == "LWW"


def test_naming_a_games_own_day_keeps_its_time(terminal):
    terminal.json("record", "add", "W", "--date", "2025-03-04 10:00")
    terminal.json("record", "add", "L", "--date", "2025-03-04 21:30")
    game = terminal.json("record", "edit", 2, "--date", "2025-03-04")["game"]
    assert (game["number"], game["date"]) == (2, "2025-03-04T21:30:00")


def test_removing_an_entrys_last_game_leaves_no_empty_undo(terminal):
    for result in ["WW", "10-2", "L"]:
        terminal.json("record", "add", result)
    terminal.json("record", "remove", 3, "--yes")
    assert terminal.json("record", "remove", 0, "--yes")["wins"] == 2
    tallies = [terminal.json("record", "undo") for _ in range(4)]
    assert [(one["wins"], one["losses"]) for one in tallies] == [(12, 2), (12, 3), (12, 2), (2, 0)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["edit", 3, "win"], "no game 3"),
        (["edit", 1], "what to change"),
        (["edit", 1, "WW"], "single game"),
        (["remove", 0, "--yes"], "this record has none"),
        (["add", "W", "--date", "2099-01-01"], "has not come yet"),
        (["add", "W", "--date", "01/02/2025"], "day from the month"),
        (["add", "3-1", "--date", "yesterday"], "Totals have no date"),
        (["rename", "main", "28-0"], "can't be called"),
        (["create", "MAIN"], "already in use"),
        (["season", "spring", "--remove"], "no season called"),
        (["share"], "only inside a server"),
        (["show", "--period", "whenever"], "not a period"),
    ],
)
def test_a_refusal_changes_nothing(terminal, words, cause):
    terminal.json("record", "add", "WL")
    assert cause in terminal.refusal("record", *words)
    assert (names(terminal), recent(terminal)) == (["main"], "WL")


def test_rename_default_and_delete(terminal):
    terminal.json("record", "add", "WW")
    terminal.json("record", "add", "L", "chess")
    terminal.json("record", "rename", "main", "shogi")
    assert (names(terminal), recent(terminal)) == (["chess", "shogi"], "WW")
    terminal.json("record", "default", "chess")
    terminal.json("record", "add", "D")
    assert recent(terminal) == "LD"
    assert not terminal.json("record", "delete", "chess")["deleted"]
    assert terminal.json("record", "delete", "chess", "--yes")["deleted"]
    assert names(terminal) == ["shogi"]


@pytest.mark.parametrize(
    ("rule", "mean", "streak", "note"),
    [
        ("ignore", 6 / 9, 4, "2 draws are left out"),
        ("half", 7 / 11, 4, "2 draws count as half a win"),
        ("loss", 6 / 11, 2, "2 draws count as losses"),
    ],
)
def test_how_draws_count(terminal, rule, mean, streak, note):
    terminal.json("record", "add", "LWDWDWW")
    terminal.json("record", "settings", "--draws", rule)
    assert terminal.json("rate")["mean"] == pytest.approx(mean)
    assert terminal.json("record", "show")["current_streak"] == streak
    assert note in terminal.text("rate")


def test_a_records_own_beta_is_used_unless_one_is_given(terminal):
    terminal.json("record", "add", "28-0")
    terminal.json("record", "settings", "--beta", 10)
    terminal.json("record", "settings", "--draws", "half")
    assert terminal.json("rate")["map"] == pytest.approx(37 / 46)
    assert terminal.json("streak", 28, "--record", "main")["next_win"] == pytest.approx(38 / 48)
    assert terminal.json("rate", "--beta", 2)["map"] == pytest.approx(29 / 30)


def test_seasons(terminal):
    terminal.json("record", "add", "W", "--date", "2025-01-10")
    terminal.json("record", "add", "LL", "--date", "2025-04-10")
    terminal.json("record", "season", "spring", "--date", "2025-04-01")
    terminal.json("record", "add", "D")
    terminal.json("record", "season", "summer")
    terminal.json("record", "add", "WW")
    terminal.json("record", "add", "W", "--date", "2025-04-11")
    assert recent(terminal, "--period", "Spring") == "LLWD"
    assert recent(terminal, "--period", "this season") == "WW"
    terminal.json("record", "season", "summer", "--remove")
    assert terminal.json("record", "season")["seasons"] == [
        {"name": "spring", "wins": 3, "losses": 2, "draws": 1}
    ]


def test_today_follows_the_users_clock(terminal, set_time):
    for moment, result in [("05T19:30", "W"), ("05T20:30", "L"), ("06T01:00", "D")]:
        set_time(f"2024-03-{moment}Z")
        terminal.json("record", "add", result)
    assert recent(terminal, "--period", "today") == "D"
    terminal.json("settings", "Tokyo")
    assert recent(terminal, "--period", "today") == "WLD"
    terminal.json("settings", "--day-starts", 5)
    assert recent(terminal, "--period", "today") == "LD"
    assert recent(terminal, "--period", "yesterday") == "W"


def test_a_bare_date_stays_put_when_the_zone_changes(terminal):
    terminal.json("record", "add", "W", "--date", "2025-03-04", "--lang", "ja")
    terminal.json("settings", "Los Angeles", 5)
    assert recent(terminal, "--period", "2025-03-04") == "W"
    assert "no games in that period" in terminal.refusal("rate", "--period", "2025-03-03")


def test_the_last_games_leave_totals_out(terminal):
    terminal.json("record", "add", "100-0")
    terminal.json("record", "add", "WWLLW")
    for record in ["main", "LLLWWLLW"]:
        output = terminal.json("rate", "--record", record, "--period", "last 3")
        assert (output["wins"], output["losses"]) == (1, 2)
    assert terminal.json("rate", "--period", "last 20")["wins"] == 3


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_suggested_period_is_understood(terminal, language):
    _ = language_for(language)
    terminal.json("record", "add", "W", "--lang", language)
    terminal.json("record", "add", "L", "--date", _("yesterday"), "--lang", language)
    for period in asyncio.run(suggestions.periods(local_context(_), "")):
        assert recent(terminal, "--period", period, "--lang", language)
