"""A sync across restarts, expired tokens and shards."""

import asyncio

import pytest

from tests.support.stand_in import answer_to, eventually

pytestmark = [pytest.mark.slow, pytest.mark.each_database]

PLAYER, OTHER = 2**62, 2**61


@pytest.fixture
def brisk(script):
    return script(
        "import core.store.owners.accounts as turns; turns.HOLD_SECONDS = 4\n"
        "import bot.chat.client as client; client.TURN_SECONDS = 1\n"
        "import bot.syncing.syncer as background\n"
        "background.PATIENCE_SECONDS = background.LOOK_EVERY_SECONDS = 0.1\n"
    )


async def test_a_first_sync_goes_on_after_its_token_expires_and_the_bot_is_killed(
    discord, sites, brisk
):
    sites.lichess.history("Ann", "WWL" * 150)
    sites.lichess.allowed = 1
    async with discord.bot(brisk):
        await discord.ready()
        reply = await discord.slash(PLAYER, "record link", site="lichess", username="ann")
        await eventually(lambda: "100 games so far" in reply.text)
        discord.api.refuse_tokens()
        sites.lichess.allowed = 1
        await eventually(lambda: "199 games so far" in reply.text)
    asked, sites.lichess.allowed = len(sites.lichess.requests), None
    async with discord.bot(brisk) as running:
        await eventually(lambda: "Synced 450 games" in reply.text)
        assert "300–150" in reply.text
        assert all("until" in request.query for request in sites.lichess.requests[asked:])
        assert "Traceback" not in running.log


async def test_two_shards_store_each_game_once_and_never_ask_together(discord, sites, brisk):
    def shard(number):
        settings = {"SHORITSU_SHARD_COUNT": "2", "SHORITSU_SHARD_IDS": str(number)}
        return discord.bot(brisk, shard=number, **settings)

    async def link(user, number):
        options = {"site": "lishogi", "username": "ann", "shard": number}
        return await answer_to(await discord.send_slash(user, "record link", **options))

    async def tally_of(user):
        while "400–200" not in (await discord.slash(user, "rate", record="main")).text:  # noqa: ASYNC110
            await asyncio.sleep(1)

    sites.lishogi.history("Ann", "WWL" * 200)
    sites.lishogi.pause = 0.1
    async with shard(0) as first, shard(1) as second:
        await asyncio.gather(discord.ready(0), discord.ready(1))
        await asyncio.gather(link(PLAYER, 0), link(PLAYER, 1), link(OTHER, 1))
        await asyncio.wait_for(asyncio.gather(tally_of(PLAYER), tally_of(OTHER)), 60)
        await link(PLAYER, 1)
        await asyncio.wait_for(tally_of(PLAYER), 5)
        assert sites.lishogi.most_at_once == 1
        assert "Traceback" not in first.log + second.log
