"""The real `shoritsu run` process, against a stand-in for Discord on loopback."""

import asyncio
import sys

import pytest

from tests.support.stand_in import APPLICATION_ID, PATIENCE_SECONDS, TOKEN, StandIn

PLAYER = 2**62


@pytest.fixture
async def discord():
    async with StandIn().serving() as stand_in:
        yield stand_in


async def log_of(process):
    """The workers share the pipe, so this returns only once they have gone too."""
    output, _ = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
    return output.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_records_and_buttons_survive_a_restart(discord):
    async with discord.bot_process() as process:
        estimate = await discord.slash(PLAYER, "rate", wins=28, name="藤井")
        assert estimate.title == "93.8% to win the next game"
        assert estimate.files[0].startswith(b"\x89PNG")
        card = await discord.slash(PLAYER, "record add", result="WWL")
        process.kill()
        first_log = await log_of(process)

    async with discord.bot_process() as process:
        assert "62.5%" in (await discord.press(PLAYER, card, "Win")).title
        redrawn = await discord.press(PLAYER, estimate, "β = 10")
        assert redrawn.title == "79.2% to win the next game"
        assert redrawn.body["embeds"][0]["author"]["name"] == "藤井"
        process.terminate()
        second_log = await log_of(process)
        assert process.returncode == 0

    assert f"oauth2/authorize?client_id={APPLICATION_ID}" in first_log
    assert TOKEN not in first_log + second_log
    assert "Traceback" not in first_log + second_log
    assert len(discord.syncs) == 2
    assert {"rate", "streak", "record", "help"} <= {command["name"] for command in discord.syncs[0]}


@pytest.mark.parametrize("token", ["wrong", "ここにトークン"])
async def test_a_rejected_token_is_explained(discord, token):
    async with discord.bot_process(token) as process:
        log = await log_of(process)
    assert process.returncode == 2
    assert "Discord rejected DISCORD_TOKEN" in log
    assert "Traceback" not in log
