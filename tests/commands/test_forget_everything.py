"""/forget leaves the user's id and name nowhere in the database.

A new table fails this until a `@feature` fills it. Use the feature there as `it.leaver`, and as
someone else who names `it.leaver`. Every table and column is then searched.
"""

import gzip
import zlib
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import pytest
import sqlalchemy as sa
from discord import Permissions

from bot.settings import load_settings
from bot.syncing.fetching import fetcher_for
from core.models import Caller
from tests.support.chat import Chat, text_of
from tests.support.club import Club, labels_of, refused
from tests.support.workbooks import book_of, saved

NAME = "zelda_quill"
FEATURES = []
feature = FEATURES.append


@dataclass
class Scene:
    chat: Chat
    club: Club
    sites: object
    leaver: object

    @property
    def mention(self):
        return self.leaver.mention

    async def run(self, by, command, /, then=None, **options):
        """A command that must succeed, and then perhaps one of its buttons."""
        reply = await self.chat.slash(command, by=by, **options)
        assert not refused(reply), reply.content
        assert then in (None, *labels_of(reply)), text_of(reply)
        return await self.chat.press(reply, then, by=by) if then else reply


@feature
async def records(it):
    me = it.leaver
    await it.run(me, "settings", timezone="Tokyo")
    for result in ("12-3", "WWL"):
        await it.run(me, "record add", result=result, record="chess", details="deck=Ember")
    await it.run(me, "record default", record="chess")
    await it.run(me, "record season", name="spring")
    await it.run(me, "record share", record="chess")
    await it.run(me, "record create", name="team", server=True)
    await it.run(me, "log", result="W", details="deck=Tide")
    await it.run(me, "streak")
    await it.run(it.chat.stranger, "streak", record=f"chess (@{NAME})")


@feature
async def being_named_in_records(it):
    host, who = it.chat.player, it.mention
    await it.run(host, "record add", result="WWL", opponent=who, tag=f"cup of {who}")
    await it.run(host, "record add", result="4-1", opponent=who.replace("@", "@!"))
    await it.run(host, "record add", result="L", opponent="Anonymous 1")
    await it.run(host, "record add", result="D", opponent=who)
    await it.run(host, "record remove", "Remove", number=5)
    await it.run(host, "record season", name=f"with {who}")
    await it.run(host, "record create", name=f"against {it.leaver.id}")
    await it.run(host, "log", result="W", details=f"coach={who}")
    await it.run(host, "record edit", where=f"opponent={who}", details=f"note={who} {'x' * 80}")
    await it.run(host, "matchups", rows="opponent", columns="tag")
    await it.run(
        it.leaver, "record add", result="W", record="team", details=f"by {it.leaver.id}=yes"
    )


@feature
async def files(it):
    rows = [["result", "opponent"], ["W", it.mention], ["L", "Ann"]]
    text = "\n".join(map(",".join, rows))
    log = f"{it.leaver.id}.csv", text.encode()
    for by in (it.leaver, it.chat.stranger):
        options = {"file": log, "record": "log", "columns": f"result=result, skip={it.mention}"}
        await it.run(by, "record import", "Import", **options)
        await it.run(by, "record remove", "Remove", number=1, record="log")
        await it.run(by, "record import", "Import", file=log, record="copy")
        await it.run(by, "record import", file=log, record="waiting")
        unclear = [["result", "opponent"], ["W", it.mention], ["N", "Ann"], ["L", "Ben"]]
        in_utf16 = "\n".join(map(",".join, unclear)).encode("utf-16")
        for content in (saved(book_of(Log=unclear)), in_utf16):
            await it.run(by, "record import", file=("unclear", content))


@feature
async def club(it):
    await it.club.counted(opponent=it.leaver)
    await it.club.report("loss", by=it.leaver)
    await it.club.report("win", by=it.leaver, opponent=it.club.partner)
    await it.club.manage("correct", number=1, result="loss")
    await it.run(
        it.chat.manager, "record add", result="W", record="club", player="Zed", opponent="Ann"
    )
    await it.run(it.chat.manager, "club link", "Link them", name="Zed", member=it.leaver)
    await it.run(it.leaver, "leaderboard", pin=True)
    await it.run(it.chat.manager, "leaderboard", retire=it.mention)
    await it.run(it.chat.stranger, "versus", a=it.mention, b=it.club.rival.mention)


@feature
async def tournaments(it):
    manager = it.chat.manager
    card = await it.run(
        it.leaver, "tournament", "Start", players=f"{it.mention}, Bo {it.leaver.id}"
    )
    panel = await it.chat.press(card, "Fixtures and forfeits", by=manager)
    await it.chat.pick(panel, f"@{NAME} withdraws", menu=1, by=manager)
    await it.run(it.leaver, "record create", name="open", server=True, league=True)
    joining = await it.run(manager, "tournament", join=True, record="open")
    await it.chat.press(joining, "Join", by=it.leaver)
    await it.run(it.chat.stranger, "tournament", players=f"{it.mention}, Cy, Di")


@feature
async def live_cards(it):
    chat = it.chat
    ended = await it.run(chat.manager, "live start", name=it.mention)
    await chat.press(ended, "Guess win", by=it.leaver)
    await chat.press(ended, "Win", by=chat.manager)
    await it.run(chat.manager, "live end")
    await it.run(it.leaver, "live start", record="chess")
    await it.run(it.leaver, "live overlay")
    await it.run(chat.player, "live start", record="main", where=f"opponent={it.mention}")
    await it.run(chat.player, "live cohost", member=it.leaver)
    await it.run(it.club.rival, "live start", name=it.club.rival.mention, opponent=it.mention)
    await it.run(it.club.partner, "live start", name=it.mention, record=f"chess (@{NAME})")
    await it.run(it.club.rival2, "record add", result="WWL")
    await it.run(it.club.rival2, "live start", record="main", opponent=f"chess (@{NAME})")
    await it.run(it.club.rival2, "live score", result="win")


@feature
async def questions(it):
    asked = {it.leaver: "Rain?", it.chat.player: f"Will {it.mention} ({it.leaver.id}) win?"}
    for number, (by, question) in enumerate(asked.items(), 1):
        await it.run(by, "forecast", question=question)
        for guesser in (it.leaver, it.chat.stranger):
            await it.run(guesser, "forecast", number=number, answer="70%")
        await it.run(by, "forecast", number=number, result="yes")
    await it.run(it.chat.stranger, "forecast")


@feature
async def linked_accounts(it):
    for site in it.sites.all:
        site.history(NAME, "WWL")
    async with it.chat.backend.linking_through(fetcher_for(load_settings())):
        await it.run(it.leaver, "record link", site="lichess", username=NAME, record="blitz")


@feature
async def upkeep(it):
    await it.chat.env.bot.upkeep.do_a_round()


def every_value(database):
    """By table and column, as the database itself lists them."""
    with database.snapshot() as connection:
        (found := sa.MetaData()).reflect(connection)
        return {
            (table.name, column.name): connection.scalars(sa.select(column)).all()
            for table in found.tables.values()
            for column in table.columns
        }


def unpacked(value):
    if not isinstance(value, bytes):
        yield str(value).lower().encode()
        return
    yield value.replace(b"\0", b"").lower()
    for unpack in (zlib.decompress, gzip.decompress):
        with suppress(zlib.error, OSError, EOFError):
            yield from unpacked(unpack(value)) if value else ()
    with suppress(BadZipFile), ZipFile(BytesIO(value)) as archive:
        for name in archive.namelist():
            yield from unpacked(archive.read(name))


def naming(database, member):
    words = str(member.id).encode(), NAME.encode()
    return {
        ".".join(place)
        for place, values in every_value(database).items()
        if any(word in text for one in values for text in unpacked(one) for word in words)
    }


def tallies(database, chat, members):
    def read(store):
        return [store.results.tally(one) for one in store.records.visible() if not one.share]

    callers = (Caller(one.id, server_id=chat.guild.id) for one in members)
    return [sorted(map(str, database.read(caller, read))) for caller in callers]


@pytest.mark.slow
@pytest.mark.each_database
async def test_nothing_names_a_user_who_used_everything(chat, database, sites):
    members = Club(chat)
    role = chat.guild.create_role("owners", permissions=Permissions(manage_guild=True))
    leaver = chat.guild.add_member(chat.env.create_user(NAME), roles=[role])
    it = Scene(chat, members, sites, leaver)
    for use in FEATURES:
        await use(it)
    assert not {table for (table, _), values in every_value(database).items() if not values}
    packed = {"act_steps.packed", "fits.packed", "previews.batch", "uploads.content"}
    assert naming(database, it.leaver) > packed
    others = chat.player, chat.stranger, members.rival2
    before = tallies(database, chat, others)

    assert "Erased" in text_of(await it.run(it.leaver, "forget", "Erase everything"))
    assert naming(database, it.leaver) == set()
    assert tallies(database, chat, others) == before


async def forget(chat, member):
    await chat.press(await chat.slash("forget", by=member), "Erase everything", by=member)


@pytest.mark.each_database
async def test_another_hosts_games_card_and_undo_go_on_under_an_anonymous_name(chat):
    for member, results in ((chat.manager, "LL"), (chat.stranger, "WWWL")):
        await chat.slash("record add", result=results, opponent=member.mention)
    await chat.press(await chat.slash("record remove", number=6), "Remove")
    card = await chat.slash("live start", record="main", where=f"opponent={chat.stranger.mention}")
    await forget(chat, chat.manager)
    await forget(chat, chat.stranger)
    assert "stranger" not in text_of(card) + text_of(await chat.slash("live show"))

    await chat.slash("record undo")
    await chat.slash("live score", result="win")
    assert "At 0–2" in text_of(await chat.slash("rate", where="opponent=Anonymous 1"))
    assert "At 4–1" in text_of(await chat.slash("rate", where="opponent=Anonymous 2"))


async def test_text_that_only_looks_like_them_stays(chat):
    longer = f"<@{chat.stranger.id}1>"
    await chat.slash("record add", result="W", opponent="stranger", tag=longer)
    waiting = await chat.slash("record import", file=("log.csv", b"result\nW\nL"))
    await forget(chat, chat.stranger)
    assert "At 1–0" in text_of(await chat.slash("rate", where=f"opponent=stranger, tag={longer}"))
    assert "Saved" in text_of(await chat.press(waiting, "Import"))
