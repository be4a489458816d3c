"""Whatever fails, a confirmed game is stored once and the user is told the truth."""

import asyncio
import sqlite3
from contextlib import closing
from copy import copy

import pytest

from core.models import Caller
from tests.support.processes import is_gone, workers_of
from tests.support.stand_in import PATIENCE_SECONDS, answer_to, completed, eventually, told_by
from tests.support.stand_in.faults import failure, hang, lost_answer, no_failure

PLAYER = 1

pytestmark = pytest.mark.slow
each_route = pytest.mark.parametrize("seconds", [PATIENCE_SECONDS, 0], ids=["at once", "deferred"])


def stored_games():
    with closing(sqlite3.connect("test.db")) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0]


async def add_a_win(discord, **options):
    return await discord.slash(PLAYER, "record add", result="W", **options)


async def test_a_worker_that_dies_or_hangs_is_replaced(discord, impatient):
    async with discord.bot(impatient) as bot:
        await discord.ready()
        [idle] = workers_of(bot)
        idle.kill()
        assert (await discord.slash(PLAYER, "rate", wins=1)).files

        [busy] = workers_of(bot)
        busy.suspend()
        rate = await discord.send_slash(PLAYER, "rate", wins=2)
        await eventually(lambda: rate.acknowledged_at)
        busy.kill()
        assert (await completed(rate)).files

        [hung] = workers_of(bot)
        hung.suspend()
        text_alone = await discord.slash(PLAYER, "rate", wins=3)
        assert text_alone.title == "71.4% to win the next game"
        assert "could not be drawn" in text_alone.text
        assert (await discord.slash(PLAYER, "rate", wins=3)).files
        assert is_gone(hung)


@each_route
async def test_the_gateway_drops_and_delivers_twice(discord, deferring_after, seconds):
    async with discord.bot():
        first = await discord.send_slash(PLAYER, "record add", result="W")
        await discord.deliver(first)
        await answer_to(first)
        shard = discord.gateway.shards[0]
        await shard.drop()
        assert "At 2–0," in (await add_a_win(discord)).text  # sent while the bot was away
        assert (shard.resumes, len(discord.api.syncs)) == (1, 1)

    async with discord.bot(deferring_after(seconds)):  # this one has only the database to go by
        await discord.ready()
        first.acknowledged_at, first.answer = None, asyncio.Future()
        await discord.deliver(first)
        assert "carried out once" in (await answer_to(first)).text
    assert stored_games() == 2


@each_route
async def test_discord_refuses_a_reply(discord, deferring_after, seconds):
    async with discord.bot(deferring_after(seconds)):
        for wins, status in enumerate([429, 502], 1):
            discord.fail_next(failure(status))
            assert f"At {wins}–0," in (await add_a_win(discord)).text
        discord.fail_next(failure(502))
        assert (await discord.slash(PLAYER, "rate", wins=3)).files[0].startswith(b"\x89PNG")

        discord.fail_next(failure(400))
        assert "went through" in (await add_a_win(discord)).text

        discord.fail_next(*(failure(404, 10062) for _ in range(3)))  # unknown interaction
        await discord.send_slash(PLAYER, "record add", result="W", private=True)
        told = await asyncio.wait_for(discord.api.direct_messages.get(), PATIENCE_SECONDS)
        assert "went through" in told.text

        discord.fail_next(failure(400))
        unseen = await discord.slash(PLAYER, "record import", file=b"result\nwin")
        assert "Nothing was changed" in unseen.text

        expired = await discord.slash(PLAYER, "record import", file=b"")
        assert expired.private
        assert "could not be downloaded" in expired.text
    assert stored_games() == 4


async def test_a_reply_follows_a_failed_deferral_or_a_refused_token(discord, deferring_after):
    async with discord.bot(deferring_after(0)):
        for wins, fault in enumerate([failure(400), lost_answer], 1):
            discord.fail_next(deferrals=[fault])
            adding = await discord.send_slash(PLAYER, "record add", result="W")
            assert f"At {wins}–0," in (await answer_to(adding)).text
            assert not adding.faults.deferrals

        discord.fail_next(failure(401, 50027))  # the placeholder is filled by its channel
        adding = await discord.send_slash(PLAYER, "record add", result="W")
        await eventually(lambda: adding.original and "At 3–0," in adding.original.text)
    assert stored_games() == 3


async def test_a_placeholder_that_cannot_be_removed_is_no_failure(discord, deferring_after):
    async with discord.bot(deferring_after(0)) as bot:
        discord.fail_next(no_failure, no_failure, failure(400))
        rate = await discord.send_slash(PLAYER, "rate", record="missing")
        await eventually(lambda: not rate.faults.replies)
        bot.process.terminate()  # lets it finish whatever else it would send
        await bot.ended()
    [told] = [one for one in discord.api.messages.values() if one is not rate.original]
    assert "missing" in told.text


async def test_a_card_outlives_a_lost_answer_and_a_hung_edit(discord, impatient):
    async with discord.bot(impatient):
        await discord.ready()
        discord.fail_next(lost_answer)
        card = await discord.slash(PLAYER, "live start")
        await eventually(lambda: card.edits)
        await discord.slash(PLAYER, "live score", result="win")
        await eventually(lambda: "This session: 1–0" in card.text)
        assert card.files[0].startswith(b"\x89PNG")

        discord.fail_next(hang)
        await discord.press(PLAYER, card, "Loss")
        assert "This session: 1–1" in card.text


async def test_a_card_whose_edit_was_lost_is_put_right_by_the_next_press(discord):
    async with discord.bot():
        card = await discord.slash(PLAYER, "live start")
        stale = copy(card)
        await discord.press(PLAYER, card, "Win")
        await eventually(lambda: "This session: 1–0" in card.text)  # an older edit may come first
    card.body = stale.body  # once the bot has stopped, or its late picture would put it right
    async with discord.bot():
        assert "not counted" in (await told_by(await discord.send_press(PLAYER, stale, "Win"))).text
        await eventually(lambda: "This session: 1–0" in card.text)


async def test_a_locked_database_and_a_newer_one(discord, impatient):
    async with discord.bot(impatient):
        await add_a_win(discord)
        with closing(sqlite3.connect("test.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            refusal = await add_a_win(discord)
            assert refusal.private
            assert "locked" in refusal.text
            assert "At 1–0," in (await discord.slash(PLAYER, "rate")).text
            other.execute("ROLLBACK")
            assert "At 2–0," in (await add_a_win(discord)).text

            other.execute("UPDATE alembic_version SET version_num = '9999'")
            assert "newer release" in (await add_a_win(discord)).text
    async with discord.bot() as bot:
        assert await bot.ended() == 2
        assert "newer release" in bot.log
    assert stored_games() == 2


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count=1", "disk is full"), ("query_only=ON", "read-only")]
)
async def test_a_full_or_read_only_database(discord, database, script, pragma, cause):
    """The pragmas raise SQLite's own errors, where filling a disk or locking out root cannot."""
    database.write(Caller(PLAYER), lambda store: store.records.create("main"))
    limited = script(f"import core.store.engines as e; e._SQLITE_PRAGMAS += ({pragma!r},)")
    async with discord.bot(limited) as bot:
        refusal = await discord.slash(PLAYER, "record add", result="W" * 5_000, tag="private")
        assert cause in refusal.text
        assert "Nothing was changed" in refusal.text
        assert "main: 0–0" in (await discord.slash(PLAYER, "record list")).text
        assert "private" not in bot.log
    assert stored_games() == 0


async def test_a_bug_is_logged_without_the_text_that_caused_it(discord, script):
    broken = script(
        "import commands.record.adding as c; c.read_line = lambda _, text, *__: int(text)"
    )
    async with discord.bot(broken) as bot:
        refusal = await discord.slash(PLAYER, "record add", result="something personal")
        assert "Nothing was changed" in refusal.text
        assert "ValueError" in bot.log
        assert "personal" not in bot.log


async def test_one_users_flood_is_turned_away_and_others_are_not(discord):
    async with discord.bot():
        for _ in range(10):
            assert "downloaded" in (await discord.slash(PLAYER, "record import", file=b"")).text
        assert "Try again in" in (await discord.slash(PLAYER, "record import", file=b"")).text
        flood = [await discord.send_slash(2, "help") for _ in range(125)]
        refused = [
            one
            for one in await asyncio.gather(*map(answer_to, flood))
            if "Try again in" in one.text
        ]
        assert [one.private for one in refused] == [True] * 5
        assert "Saved" in (await add_a_win(discord)).text
