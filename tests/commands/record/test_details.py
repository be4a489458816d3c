"""Any detail can be logged, filtered, split and corrected. The tallies are counted by eye."""

from pathlib import Path

import pytest

from commands.registry import all_commands
from tests.support.chat import buttons_of, shown_by, text_of

LOG = """date,opponent,先後,result,deck,coin,Opp Rating
2025-03-01,藤井聡太 七段,先,W,ユベル,heads,1400
2025-03-01,藤井 聡太,後,L,ゆべる,tails,1500
2025-03-02,Ann,先,W,Ember,heads,1600
2025-03-03,Ben,後,W,Ember,tails,
2025-03-10,"Carlsen, Magnus",先,L,Embr,tails,2800
2025-03-11,Ann,後,L,,Ann,1550
"""


def tally(output):
    return output["wins"], output["losses"]


@pytest.fixture
def log(terminal):
    Path("log.csv").write_text(LOG, "utf-8")
    terminal.json("record", "import", "log.csv", "--yes")
    more = ["--side", "先攻", "--opponent", "藤井聡太 竜王", "--details", "Deck=Ember、コイン＝表"]
    terminal.json("record", "add", "win", *more)


@pytest.mark.each_database
@pytest.mark.usefixtures("log")
def test_where(terminal):
    expected = {
        "deck=Ember, side=first": (2, 0),
        "ｄｅｃｋ＝ember、手番：sente": (2, 0),
        "opponent=Ann|Ben": (2, 1),
        "opponent=Ann、Ben": (2, 1),
        "deck!=Ember": (1, 3),
        "deck=-": (0, 1),
        "opponent rating>=1500": (1, 3),
        "相手レート≧1,500, opponent_rating<2000": (1, 2),
        "ゆべる": (1, 1),
        "対戦相手=藤井聡太": (2, 1),
        "Carlsen, Magnus": (0, 1),
        "result=負け, side=後手": (0, 2),
    }
    assert {where: tally(terminal.json("rate", "--where", where)) for where in expected} == expected
    assert tally(terminal.json("rate", "--where", "side=second", "--period", "last 2")) == (1, 1)


@pytest.mark.usefixtures("log")
@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("dek=Ember", "Perhaps one of: “deck”"),
        ("deck=Emer", "Perhaps one of: “Ember”, “Embr”"),
        ("tailz", "Perhaps one of: “tails”"),
        ("Ann", "“opponent=Ann”, “coin=Ann”"),
        ("deck>3", "compares a detail's numbers"),
        ("date>=2025", "Give days in --period"),
        ("deck=Embr, side=second", "no games that fit (deck=Embr, side=後)"),
    ],
)
def test_what_cannot_be_found_is_explained(terminal, where, words):
    assert words in terminal.refusal("rate", "--where", where)


@pytest.mark.usefixtures("log")
def test_every_reader_takes_where_and_states_it(terminal):
    terminal.json("record", "add", "WLWLWLWLWL", "--details", "deck=Ember, coin=heads")
    readers = [
        "rate",
        "streak",
        "predict",
        "baseline",
        "compare main 5-5",
        "compare main --by side",
    ]
    readers += ["record show", "record history", "record export", "live start --record main"]
    for words in readers:
        assert "main" in (label := terminal.text(*words.split(), "--where", "ember").split("\n")[0])
        assert "deck=Ember" in label, words
    with_period = {one.name for one in all_commands() if "period" in one.suggesters}
    assert with_period <= {one.name for one in all_commands() if "where" in one.suggesters}
    assert "no details" in terminal.refusal("rate", "28", "0", "--where", "deck=Ember")

    terminal.json("live", "score", "loss")
    assert tally(terminal.json("rate", "--where", "deck=Ember")) == (8, 6)


@pytest.mark.usefixtures("log")
def test_splits_know_one_spelling(terminal):
    def groups(by):
        return [
            (one["name"], *tally(one))
            for one in terminal.json("compare", "main", "--by", by)["groups"]
        ]

    assert groups("side") == [("先", 3, 1), ("後", 1, 2)]
    assert groups("opponent")[0] == ("藤井聡太 七段", 2, 1)
    assert groups("deck、手番")[:2] == [(["Ember", "先"], 2, 0), (["Ember", "後"], 1, 0)]
    assert groups("week")[:3] == [("2025-02-24", 2, 1), ("2025-03-03", 1, 0), ("2025-03-10", 0, 2)]
    assert groups("日")[:2] == [("2025-03-01", 1, 1), ("2025-03-02", 1, 0)]


def test_a_leaderboard_knows_one_person(terminal):
    Path("a.csv").write_text(
        "winner,loser\n藤井聡太 七段,森\n藤井 聡太,森\n森,藤井聡太 竜王\n", "utf-8"
    )
    assert [*map(tally, terminal.json("leaderboard", "--file", "a.csv")["ranking"])] == [
        (2, 1),
        (1, 2),
    ]


def test_totals_have_details_too(terminal):
    terminal.json("record", "add", "10-5", "--details", "deck=Ember")
    terminal.json("record", "add", "L", "--details", "deck=Tide, opening=Sicilian, Najdorf")
    assert tally(terminal.json("rate", "--where", "ember")) == (10, 5)
    assert (
        terminal.json("record", "history")["games"][0]["columns"]["opening"] == "Sicilian, Najdorf"
    )


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ("Ember", "Write a name, =, then its value"),
        ("deck=a, Deck=b", "twice"),
        ("side=first", "twice"),
        ("date=today", "can't be called"),
        ("rating=high", "as a rating"),
        ("note=" + "x" * 201, "too long"),
    ],
)
def test_details_that_cannot_be_saved(terminal, details, words):
    assert words in terminal.refusal("record", "add", "W", "--side", "w", "--details", details)
    assert terminal.json("record", "list")["records"] == []


@pytest.mark.each_database
@pytest.mark.usefixtures("log")
def test_many_corrections_at_once(terminal):
    merge = ["record", "edit", "--where", "deck=Embr|-", "--details", "deck=Ember, coin=-"]
    assert terminal.json(*merge)["edited"] == 0
    assert terminal.json(*merge, "--yes")["edited"] == 2
    assert tally(terminal.json("rate", "--where", "deck=Ember")) == (3, 2)
    assert tally(terminal.json("rate", "--where", "coin=-")) == (0, 2)
    assert "No game's" in terminal.refusal("rate", "--where", "deck=Embr")
    again = terminal.json("record", "import", "log.csv")
    assert (again["new"], again["to_update"]) == (0, 0)


async def test_a_confirmation_covers_only_the_games_that_it_counted(chat):
    await chat.slash("record add", result="WW", details="deck=Embr")
    question = await chat.slash("record edit", where="Embr", details="deck=" + "炎" * 30)
    await chat.slash("record add", result="L", details="deck=Embr")
    await chat.restart()
    assert "Change 3 games (2–1)?" in text_of(await chat.press(question, "Change them"))
    assert "At 2–1" in text_of(await chat.slash("rate", where="deck=Embr"))
    await chat.press(question, "Change them")
    assert "At 2–1" in text_of(await chat.slash("rate", where="炎" * 30))


@pytest.mark.parametrize("deck", ["Ember", "スネークアイ" * 10])
async def test_buttons_keep_the_filter_after_a_restart(chat, deck):
    await chat.slash("record add", result="W" * 11, details=f"deck={deck}")
    await chat.slash("record add", result="L" * 30, details="deck=Tide")
    await chat.slash("record share")
    history, rate, board = [
        await chat.slash(name, where=f"deck={deck}")
        for name in ("record history", "rate", "leaderboard")
    ]
    await chat.restart()
    older = text_of(await chat.press(history, "Older"))
    assert ("#1**: W" in older, ": L" in older, "deck=" + deck[:9] in older) == (
        True,
        False,
        True,
    )
    assert "deck=" + deck[:9] in text_of(await chat.press(rate, "β = 10"))
    assert "11–0" in shown_by(board)


async def test_autocomplete_offers_recent_values(chat):
    await chat.slash("record add", result="W", opponent="Ann", side="先", details="deck=ユベル")
    await chat.slash(
        "record add", result="L", opponent="Ben, Jr", side="first", details="deck=Tide, coin=heads"
    )

    async def offered(option, typed="", command="record add"):
        return await chat.suggestions(command, option, typed)

    assert await offered("opponent") == ["Ben, Jr", "Ann"]
    assert await offered("side") == ["first"]
    assert await offered("details") == [
        "deck=Tide, coin=heads",
        "deck=Tide",
        "coin=heads",
        "deck=ユベル",
    ]
    assert await offered("details", "coin=heads, ゆべ") == ["coin=heads, deck=ユベル"]
    assert await offered("where", "side=先, opponent=Ann|b", "rate") == [
        'side=先, opponent=Ann|"Ben, Jr"'
    ]
    assert "side, deck" in await offered("by", "side, d", "compare")
    assert await chat.suggestions("rate", "where", by=chat.stranger) == []


async def test_a_first_record_can_be_made_the_default(chat):
    card = await chat.slash("record add", result="WWL", record="ladder")
    assert "someone else's" in (await chat.press(card, "Make it my default", chat.stranger)).content
    await chat.press(card, "Make it my default")
    assert "At 2–1" in text_of(await chat.slash("rate"))
    later = await chat.slash("record add", result="W", record="other")
    assert [button["label"] for button in buttons_of(later)] == ["Win", "Loss", "Undo"]
