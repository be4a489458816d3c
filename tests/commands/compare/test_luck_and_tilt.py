import math
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from commands.compare.command import compare
from tests.support.phone import lines_on_a_phone
from tests.support.tables import write_csv

WORDS = {"W": "win", "L": "loss", "D": "draw"}


def save(terminal, results, **columns):
    path = write_csv("games.csv", {"result": [WORDS[one] for one in results], **columns})
    terminal.json("record", "import", path, "--record", "main", "--yes")


def split(terminal, by, *options):
    groups = terminal.json("compare", "main", "--by", by, *options)["groups"]
    return [(group["name"], group["wins"], group["losses"]) for group in groups]


def save_tosses(terminal, name, rarer, commoner, wins=(124, 100), **others):
    """177 games of 400 have the rarer value."""
    games = [(rarer, "LW"[n < wins[0]]) for n in range(177)]
    games += [(commoner, "LW"[n < wins[1]]) for n in range(223)]
    values, results = np.random.default_rng(0).permutation(games).T.tolist()
    save(terminal, results, **{name: values}, **others)


@pytest.mark.parametrize(
    ("name", "values"),
    [("coin", ("H", "T")), ("コイントス", ("表", "裏")), ("side", ("先攻", "後攻"))],
)
def test_177_of_400_and_the_wins_that_it_cost(terminal, name, values):
    save_tosses(terminal, name, *values)
    toss = terminal.json("compare", "main", "--by", name)["toss"]
    assert (toss["value"], toss["count"], toss["games"]) == (values[0], 177, 400)
    exact = sum(math.comb(400, heads) for heads in range(178)) / 2**400
    assert 10 ** toss["log10_chance"] == pytest.approx(exact) == pytest.approx(0.01216, abs=1e-5)
    a, b = 124 / 177, 100 / 223
    gap, reach = a - b, 1.96 * math.sqrt(a * (1 - a) / 177 + b * (1 - b) / 223)
    assert toss["wins"] == pytest.approx(-23 * gap, abs=0.2)
    assert toss["wins_interval"] == pytest.approx(-23 * (gap + np.r_[reach, -reach]), abs=0.2)
    for command in (["compare", "main", "--by", name], ["record", "show"]):
        text = terminal.text(*command)
        assert f"{values[0]}: 177 of 400" in text
        assert "about 1 in 82" in text
        assert "That cost about 5.7 wins" in text
    assert lines_on_a_phone(compare, "en", a="main", by=name) <= 8
    assert lines_on_a_phone(compare, "ja", a="main", by=name) <= 8


@pytest.mark.parametrize(
    ("wins", "words"), [((70, 150), "That gained about"), ((90, 112), "or gained up to")]
)
def test_the_toss_may_have_helped_or_not_mattered(terminal, wins, words):
    save_tosses(terminal, "coin", "heads", "tails", wins)
    assert words in terminal.text("compare", "main", "--by", "coin")


@pytest.mark.parametrize(
    ("name", "values", "others", "options"),
    [
        ("deck", ("Ember", "Tide"), {}, []),
        ("side", ("home", "away"), {}, []),
        ("side", ("first", "second"), {"coin": ["heads", "tails"] * 200}, []),
        ("coin", ("heads", "tails"), {}, ["--where", "result=win"]),
    ],
)
def test_what_was_chosen_is_not_luck(terminal, name, values, others, options):
    save_tosses(terminal, name, *values, **others)
    assert terminal.json("compare", "main", "--by", name, *options)["toss"] is None
    assert "fair toss" not in terminal.text("record", "show", *options)


def test_a_hopeless_count_keeps_its_size(terminal):
    terminal.json("record", "add", "1-0", "--side", "first")
    terminal.json("record", "add", "5000-4999", "--side", "second")
    toss = terminal.json("compare", "main", "--by", "side")["toss"]
    assert toss["log10_chance"] == pytest.approx(math.log10(10_001) - 10_000 * math.log10(2))


@pytest.fixture
def two_nights(terminal):
    """In Tokyo, Friday from 23:00 and Saturday from 21:00, with a game every half hour."""
    terminal.json("settings", "--timezone", "Tokyo", "--day-starts", "4")
    starts = [datetime(2025, 3, 7, 14, tzinfo=UTC)] * 5 + [datetime(2025, 3, 8, 12, tzinfo=UTC)] * 3
    times = [
        f"{start + timedelta(minutes=30 * number):%Y-%m-%dT%H:%M:%S}Z"
        for start, number in zip(starts, [0, 1, 2, 3, 4, 0, 1, 2], strict=True)
    ]
    save(terminal, "WWLLW" + "LDW", date=times, deck=[*"ABABA", *"ABA"])


@pytest.mark.usefixtures("two_nights")
@pytest.mark.parametrize(
    ("spellings", "groups"),
    [
        (["previous", "直前の結果", "前の試合"], [("After a win", 1, 1), ("After a loss", 1, 1)]),
        (["weekday", "曜日", "Day of week"], [("Friday", 3, 2), ("Saturday", 1, 1)]),
        (
            ["hour", "時間帯", "ＨＯＵＲ"],
            [("21:00", 0, 1), ("22:00", 1, 0), ("23:00", 2, 0), ("0:00", 0, 2), ("1:00", 1, 0)],
        ),
        (
            ["game of session", "何戦目", "game_of_session"],
            [("Game 1", 1, 1), ("Games 2–3", 2, 1), ("Games 4–6", 1, 1)],
        ),
    ],
)
def test_habits_go_by_the_sitting_and_the_users_clock(terminal, spellings, groups):
    for by in spellings:
        assert split(terminal, by) == groups


@pytest.mark.usefixtures("two_nights")
def test_the_game_before_need_not_be_among_those_chosen(terminal):
    expected = [("After a win", 0, 1), ("After a loss", 1, 0)]
    assert split(terminal, "previous", "--where", "deck=A") == expected
    expected = [("Game 1", 0, 1), ("Games 2–3", 1, 0), ("Games 4–6", 1, 0)]
    assert split(terminal, "game of session", "--period", "last 4") == expected


def test_a_leagues_player_follows_their_own_games(terminal):
    times = [f"2025-03-07 20:{minute}0" for minute in range(5)]
    path = write_csv("l.csv", {"winner": [*"ABCCA"], "loser": [*"BCAAB"], "date": times})
    terminal.json("record", "import", path, "--record", "main", "--league", "--yes")
    expected = [("After a win", 0, 1), ("After a loss", 1, 1)]
    assert split(terminal, "previous", "--where", "player=A") == expected


@pytest.mark.parametrize(
    ("header", "typed"), [("hour", "hour"), ("Hour", "時間帯"), ("曜日", "曜日")]
)
def test_a_records_own_column_comes_first(terminal, header, typed):
    times = [f"2025-03-0{day} 1{day}:00" for day in range(1, 5)]
    save(terminal, "WWWL", date=times, **{header: ["early", "early", "late", "late"]})
    assert split(terminal, typed) == [("early", 2, 0), ("late", 1, 1)]


@pytest.mark.parametrize("time", ["", " 21:00"])
def test_games_with_no_time_of_their_own(terminal, time):
    save(terminal, "WLWWLL", date=[f"2025-03-0{day}{time}" for day in "777888"])
    assert split(terminal, "weekday") == [("Friday", 2, 1), ("Saturday", 1, 2)]
    assert split(terminal, "previous") == [("After a win", 0, 2), ("After a loss", 1, 1)]
    assert "6 games have no time of their own" in terminal.text("compare", "main", "--by", "tilt")
    assert "a time of its own" in terminal.refusal("compare", "main", "--by", "hour")


def test_a_split_is_of_the_default_record_if_none_is_named(terminal):
    assert "has no games yet" in terminal.refusal("compare", "--by", "half")
    save(terminal, "WLWWLL")
    assert terminal.json("compare", "--by", "half") == terminal.json(
        "compare", "main", "--by", "half"
    )
    for words in [], ["--b", "main"]:
        assert "nothing to compare" in terminal.refusal("compare", *words)


def test_too_few_games_are_not_compared_with_a_blank(terminal):
    save(terminal, "WWL", date=[f"2025-03-07 20:{minute}0" for minute in range(3)])
    assert "fewer than two groups" in terminal.refusal("compare", "main", "--by", "previous")


@pytest.mark.parametrize("by", ["previous", "hour", "weekday", "game of session"])
def test_games_with_no_date(terminal, by):
    save(terminal, "WWLWL")
    assert "A game counts if" in terminal.refusal("compare", "main", "--by", by)
    terminal.json("record", "add", "5-3", "--record", "totals")
    assert "A game counts if" in terminal.refusal("compare", "totals", "--by", by)


async def test_habits_are_offered_for_a_dated_record(chat):
    await chat.slash("record add", result="win")
    assert "previous" in await chat.suggestions("compare", "by")
    chat.speak("ja")
    assert await chat.suggestions("compare", "by", "曜") == ["曜日"]
