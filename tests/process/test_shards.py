import asyncio

import pytest

from tests.support.stand_in import answer_to

PLAYER = 2**62


@pytest.mark.slow
@pytest.mark.each_database
async def test_two_shards_start_together_and_write_to_one_record(discord, script):
    discord.gateway.seconds_between_identifies = 1
    brief_turns = script("import bot.chat.client as i; i.TURN_SECONDS = 2")

    def shard(number):
        settings = {"SHORITSU_SHARD_COUNT": "2", "SHORITSU_SHARD_IDS": str(number)}
        return discord.bot(brief_turns, shard=number, **settings)

    async with shard(0) as first, shard(1) as second:
        await asyncio.gather(discord.ready(0), discord.ready(1))
        assert not discord.gateway.refused_identifies
        adds = [
            await discord.send_slash(PLAYER, "record add", shard=n % 2, result="WL")
            for n in range(80)
        ]
        replies = await asyncio.gather(*map(answer_to, adds))
        # No two replies show the same tally, so each write saw all of those before it.
        assert (
            len({one.body["embeds"][0]["description"].partition("At")[2] for one in replies}) == 80
        )

        for number in (0, 1):  # as when an old process and its replacement overlap
            once = await discord.send_slash(PLAYER, "record add", shard=number, result="D")
            await discord.deliver(once, shard=1 - number)
            await answer_to(once)
        for number in (0, 1):
            assert "At 80–80–2," in (await discord.slash(PLAYER, "rate", shard=number)).text
        assert "Traceback" not in first.log + second.log
    assert len(discord.api.syncs) == 1
