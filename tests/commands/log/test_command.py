"""/log in the terminal, and the one-line games that it shares with /record add."""

import pytest

from bot.terminal.context import local_context
from commands.kit import language_for
from core.store.games import results

KNOWN = [
    "deck=Snake Eye, opponent deck=ユベル, side=先攻, coin=heads, map=Dunes, tag=Dunes",
    "deck=Mono W, opponent deck=Snake Eye",
    "deck=Mono W, opponent deck=Snake",
]


@pytest.fixture
def last_game(database):
    def read(store):
        *_, game = store.games.load(store.records.default())
        return game.result, game.details

    return lambda: database.read(local_context(language_for("en")).caller, read)


@pytest.fixture
def known(terminal):
    for details in KNOWN:
        terminal.text("record", "add", "D", "--details", details)


@pytest.mark.usefixtures("known")
def test_a_line_is_read_against_the_records_values(terminal, last_game):
    own, theirs = "deck", "opponent deck"
    lines = {
        "勝ち ユベル 先攻": ("W", {theirs: "ユベル", "side": "先攻"}),
        "ゆべる　後攻負け": ("L", {theirs: "ユベル", "side": "後攻"}),
        "win, first, HEADS": ("W", {"side": "先攻", "coin": "heads"}),
        "win snake eye": ("W", {theirs: "Snake Eye"}),  # which either player has had
        "Mono W loss": ("L", {own: "Mono W"}),
        "win Snake Eye Snake": ("W", {own: "Snake Eye", theirs: "Snake"}),
        "win vs Mono W Snake Eye": ("W", {own: "Snake Eye", theirs: "Mono W"}),
        "○ 対神碑 後攻": ("W", {theirs: "神碑", "side": "後攻"}),
        "draw vs Sky Pirates black": ("D", {theirs: "Sky Pirates", "side": "black"}),
    }
    for line, game in lines.items():
        terminal.text("record", "add", line)
        assert last_game() == game, line


@pytest.mark.usefixtures("known")
def test_a_line_that_is_unclear_saves_nothing(terminal):
    refusals = {
        "勝ち ユベ 先攻": "Perhaps one of: “ユベル”",
        "win Dunes": "map=Dunes",
        "win first second": "twice",
        "win ユベル draw": "can't read “draw”",
        "win v ユベル": "can't read",  # and not an away game
        "ユベル 先攻": "as a result",
    }
    for line, cause in refusals.items():
        assert cause in terminal.refusal("record", "add", line), line
    assert "twice" in terminal.refusal("record", "add", "win first", "--side", "second")
    assert terminal.json("rate")["wins"] == 0


@pytest.mark.usefixtures("known")
def test_the_terminal_remembers_the_deck_and_logs_a_line(terminal, last_game):
    output = terminal.json("log")
    assert (output["standing"], output["sides"]) == ({"deck": "Mono W"}, ["先攻", "後攻"])
    terminal.text("log", "--details", "snake eye, rank=Gold, coin")
    output = terminal.json("log", "--result", "win Mono W heads")
    details = {"deck": "Snake Eye", "rank": "Gold", "opponent deck": "Mono W", "coin": "heads"}
    assert last_game() == ("W", details)
    assert output["each_game"] == {"opponent deck": None, "coin": None}
    assert output["session"] == {"wins": 1, "losses": 0, "draws": 3}
    assert terminal.json("log", "--details", "rank=-")["standing"] == {"deck": "Snake Eye"}
    assert "one game at a time" in terminal.refusal("log", "--result", "WW")
    assert "side goes with" in terminal.refusal("log", "--details", "side=first")


@pytest.mark.parametrize(
    ("details", "asked", "sides"),
    [
        ("Opening=London, opponent=Ann, side=black", ["Opening"], ["white", "black"]),
        ("opponent=春野, side=後手", ["opponent"], ["先手", "後手"]),
        ("キャラ=剣士, 相手キャラ=忍者", ["キャラ", "相手キャラ"], []),
        ("character=Monk, side=attack", ["character", "opponent"], []),
    ],
)
def test_the_defaults_follow_the_record(terminal, details, asked, sides):
    terminal.text("record", "add", "W", "--details", details)
    output = terminal.json("log")
    assert ([*output["standing"], *output["each_game"]], output["sides"]) == (asked, sides)


def test_a_session_goes_past_midnight_and_ends_at_a_long_break(terminal, monkeypatch):
    for result, when in [("L", "03 16:00"), ("W", "03 22:30"), ("W", "04 01:00")]:
        terminal.text("record", "add", result, "--date", f"2025-03-{when}")
    one_am = 1_741_050_000
    for hours, wins in [(5.9, 2), (6.1, 0)]:
        monkeypatch.setattr(results, "unix_now", lambda hours=hours: one_am + hours * 3600)
        assert terminal.json("log")["session"] == {"wins": wins, "losses": 0, "draws": 0}


def test_a_league_has_no_panel(terminal):
    terminal.text("record", "create", "club", "--league")
    assert "is a league" in terminal.refusal("log", "club")
