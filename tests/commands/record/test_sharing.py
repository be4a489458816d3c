"""Tries every command, button and autocomplete as a stranger, and from another server."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from commands.registry import all_commands
from tests.support.chat import buttons_of, text_of
from tests.support.samples import GAMES_CSV

FILE = ("games.csv", GAMES_CSV)
READS = {
    "rate": {},
    "streak": {},
    "matchups": {},
    "predict": {},
    "baseline": {},
    "record show": {},
    "record history": {},
    "record season": {},
    "record settings": {},
}
LEAGUE_READS = {
    "leaderboard": [{}, {"graded": "all"}, {"method": "form"}],
    "versus": [{"a": "secret", "b": "Bo"}],
    "compare": [{"a": "secret", "b": "Bo"}],
    "tournament": [{"players": "secret, Bo"}],
}
WRITES = [
    ("record add", {"result": "L"}),
    ("log", {}),
    ("log", {"details": "deck=mine", "result": "L"}),
    ("record undo", {}),
    ("record import", {"file": FILE}),
    ("record export", {}),
    ("record link", {"unlink": True}),
    ("record link", {"remove": True}),
    ("record edit", {"number": 1, "result": "L"}),
    ("record edit", {"where": "secret", "tag": "mine"}),
    ("record remove", {"number": 1}),
    ("record rename", {"name": "mine"}),
    ("record delete", {}),
    ("record default", {}),
    ("record settings", {"beta": 9}),
    ("record season", {"name": "new"}),
    ("record season", {"name": "old", "remove": True}),
    ("record share", {}),
    ("record unshare", {}),
    ("record unshare", {"everywhere": True}),
]


def dump():
    with closing(sqlite3.connect("test.db")) as connection:
        # Whoever may read a record keeps what is behind their own reply's Details button.
        return [line for line in connection.iterdump() if "VALUES('d-" not in line]


def on_disk():
    return b"".join(path.read_bytes() for path in Path().glob("test.db*"))


def refused(message):
    return message.ephemeral and not message.embeds


async def set_up(chat, kind):
    """A record called chess, and the names by which someone else might reach for it."""
    await chat.slash("record create", name="chess", server=kind == "server's")
    await chat.slash("record season", name="old", record="chess")
    await chat.slash("record add", result="5-5", record="chess")
    await chat.slash("record add", result="WWL" * 4, record="chess", opponent="secret")
    if kind == "server's":
        return ["chess (server)"]
    if kind != "private":
        await chat.slash("record share", record="chess")
    if kind == "unshared":
        await chat.slash("record unshare", record="chess")
    return ["chess (@player)", chat.player.mention]


def test_no_command_is_left_out():
    takers = {
        one.name for one in all_commands() if "record" in (option.name for option in one.options)
    }
    tried_elsewhere = "live start", "match", "club enter", "club link", "club history", "club void"
    assert takers <= {*READS, *dict(WRITES), *LEAGUE_READS, *tried_elsewhere}


@pytest.mark.slow
@pytest.mark.parametrize("place", ["here", "elsewhere"])
@pytest.mark.parametrize("kind", ["private", "shared", "unshared", "server's"])
async def test_what_a_stranger_can_do(chat, kind, place):
    names = await set_up(chat, kind)
    asked = [("record add", {"result": "W"}), ("record history", {}), ("record delete", {})]
    asked += [("record edit", {"where": "secret", "tag": "x" * 60})]
    asked += [("record remove", {"number": n}) for n in (0, 1)] + [
        ("record import", {"file": FILE})
    ]
    cards = [await chat.slash(name, record="chess", private=False, **rest) for name, rest in asked]
    before, readable = dump(), kind in ("shared", "server's") and place == "here"
    if place == "elsewhere":
        chat.elsewhere()

    for record in names:
        for command, options in READS.items():
            reply = await chat.slash(command, by=chat.stranger, record=record, **options)
            assert refused(reply) != readable, command
        for opponent in ("secret", "3-1"):
            reply = await chat.slash("versus", by=chat.stranger, a=record, b=opponent)
            assert refused(reply) != readable
        for command, options in WRITES:
            assert refused(await chat.slash(command, by=chat.stranger, record=record, **options))
    for card in cards:
        for label in [one["label"] for one in buttons_of(card) if one["label"] != "Details"]:
            reply = await chat.press(card, label, by=chat.stranger)
            allowed = "Cancelled" in text_of(reply) or (readable and label == "Older")
            assert reply.ephemeral
            assert refused(reply) != allowed, label
    for command in all_commands():
        if "record" in command.suggesters:
            offered = await chat.suggestions(command.name, "record", by=chat.stranger)
            assert offered in ([[], names[:1]] if readable else [[]])
    assert ("chess" in text_of(await chat.slash("record list", by=chat.stranger))) == readable
    assert dump() == before


@pytest.mark.parametrize("place", ["here", "elsewhere"])
@pytest.mark.parametrize("kind", ["private", "shared", "unshared"])
async def test_what_a_stranger_can_learn_of_a_league(chat, kind, place):
    await chat.slash("record create", name="club", league=True)
    await chat.slash("record add", result="WWL", record="club", player="secret", opponent="Bo")
    if kind != "private":
        await chat.slash("record share", record="club")
    board = await chat.slash("leaderboard", record="club", method="form")  # so its fit is stored
    if kind == "unshared":
        await chat.slash("record unshare", record="club")
    readable = kind == "shared" and place == "here"
    if place == "elsewhere":
        chat.elsewhere()

    for command, ways in LEAGUE_READS.items():
        for options in ways:
            reply = await chat.slash(command, by=chat.stranger, record="club (@player)", **options)
            assert refused(reply) != readable, (command, options)
        reply = await chat.slash(command, by=chat.stranger, **ways[-1])
        # A tournament takes names that nobody knows, and says so.
        assert (refused(reply) or "rest on nothing" in text_of(reply)) != readable, command
    # Details are part of the reply, for whoever can see it, and read no record.
    for label in {button["label"] for button in buttons_of(board)} - {"Details"}:
        assert refused(await chat.press(board, label, by=chat.stranger)) != readable
    for command, option in [("leaderboard", "player"), ("versus", "a"), ("versus", "b")]:
        assert ("secret" in await chat.suggestions(command, option, by=chat.stranger)) == readable

    await chat.press(await chat.slash("forget"), "Erase everything")
    assert not [line for line in dump() if line.startswith('INSERT INTO "fits"')]


async def test_a_shared_record_is_offered_and_found_by_name_or_mention(chat):
    await set_up(chat, "shared")
    await chat.slash("record add", result="LLL", record="hidden")
    assert await chat.suggestions("rate", "record", by=chat.stranger) == ["chess (@player)"]
    assert await chat.suggestions("record add", "record", by=chat.stranger) == []
    for record in ["Chess", "@player", f"{chat.player.mention} chess"]:
        assert "At 13–9," in text_of(await chat.slash("rate", by=chat.stranger, record=record))
    assert refused(await chat.slash("rate", by=chat.stranger, record="hidden (@player)"))


async def test_ones_own_record_comes_before_a_shared_one_of_the_same_name(chat):
    await set_up(chat, "shared")
    await chat.slash("record add", by=chat.stranger, result="L", record="chess")
    assert "At 0–1," in text_of(await chat.slash("rate", by=chat.stranger, record="chess"))
    assert "At 13–9," in text_of(await chat.slash("rate", record="chess"))


async def test_a_manager_edits_the_servers_records_and_nobody_elses(chat):
    await set_up(chat, "server's")
    card = await chat.slash("record add", by=chat.manager, result="W", record="chess")
    assert "At 14–9," in text_of(card)
    await chat.slash("record add", result="W")
    await chat.slash("record share")
    assert refused(await chat.slash("record undo", by=chat.manager, record="main (@player)"))
    assert "no longer" in text_of(
        await chat.slash("record unshare", by=chat.manager, record="main (@player)")
    )
    chat.elsewhere()
    for member in (chat.manager, chat.player):
        assert refused(await chat.press(card, "Win", by=member))


async def test_forget_erases_one_user_and_leaves_no_trace_on_disk(chat):
    await chat.slash("record add", by=chat.stranger, result="WW")
    await chat.slash("record create", name="team", server=True)
    await set_up(chat, "shared")
    await chat.slash("record default", record="chess")
    await chat.slash("settings", timezone="Reykjavik")
    await chat.slash("record import", file=("waiting.csv", GAMES_CSV))
    question = await chat.slash("forget")
    assert str(chat.player.id) in str(dump())

    assert "Erased" in text_of(await chat.press(question, "Erase everything"))
    assert str(chat.player.id) not in str(dump())
    for trace in [b"chess", b"secret", b"Reykjavik", b"waiting", b"player"]:
        assert trace not in on_disk().replace(b"player TEXT", b"")  # a column's name
    listing = text_of(await chat.slash("record list", by=chat.stranger))
    assert "**main**: 2–0" in listing
    assert "team (server)" in listing
