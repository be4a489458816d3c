"""Starting, stopping and being killed."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import is_gone, workers_of
from tests.support.stand_in import answer_to, eventually
from tests.support.stand_in.api import TOKEN
from tests.support.stand_in.gateway import APPLICATION_ID

PLAYER = 2**62
MANY_GAMES = b"opponent,result\n" + b"".join(b"rival %d,win\n" % n for n in range(60_000))


async def wins_of(discord, user_id):
    found = re.search(r"At ([\d,]+)–", (await discord.slash(user_id, "record settings")).text)
    return int(found[1].replace(",", "")) if found else 0


@pytest.mark.slow
async def test_records_and_buttons_survive_a_restart(discord):
    async with discord.bot(SHORITSU_LOG_LEVEL="DEBUG") as first:
        estimate = await discord.slash(PLAYER, "rate", wins=28, name="藤井")
        assert estimate.title == "93.8% to win the next game"
        assert estimate.files[0].startswith(b"\x89PNG")
        card = await discord.slash(PLAYER, "record add", result="WWL", opponent="Aki")
        workers = workers_of(first)
        first.process.kill()
        await eventually(lambda: all(map(is_gone, workers)))
        log = first.log

    async with discord.bot():
        assert "62.5%" in (await discord.press(PLAYER, card, "Win")).title
        redrawn = await discord.press(PLAYER, estimate, "β = 10")
        assert redrawn.title == "79.2% to win the next game"
        assert redrawn.body["embeds"][0]["author"]["name"] == "藤井"

    assert re.search(rf"oauth2/authorize\?client_id={APPLICATION_ID}\S*&permissions=50176", log)
    assert not [
        secret for secret in (TOKEN, "secret-", "Aki", "藤井", "Traceback") if secret in log
    ]
    assert len(discord.api.syncs) == 2


@pytest.mark.parametrize("token", ["wrong", "ここにトークン"])
@pytest.mark.slow
async def test_a_rejected_token_is_explained(discord, token):
    async with discord.bot(DISCORD_TOKEN=token) as bot:
        assert await bot.ended() == 2
        assert "Discord rejected DISCORD_TOKEN" in bot.log
        assert "Traceback" not in bot.log


@pytest.mark.slow
async def test_a_kill_during_writes_loses_no_confirmed_game(discord):
    async with discord.bot() as bot:
        adds = {n: await discord.send_slash(n, "record add", result="WWW") for n in range(1, 101)}
        await answer_to(adds[5])
        bot.process.kill()
    async with discord.bot():
        for user_id, add in adds.items():
            assert await wins_of(discord, user_id) in ((3,) if add.answer.done() else (0, 3))


@pytest.mark.slow
async def test_a_kill_during_an_import_leaves_all_of_it_or_none(discord):
    async with discord.bot() as bot:
        preview = await discord.slash(PLAYER, "record import", file=MANY_GAMES)
        log_size = Path("test.db-wal").stat
        before = log_size().st_size
        confirming = await discord.send_press(PLAYER, preview, "Import")
        await eventually(lambda: log_size().st_size > before + 2**20)
        bot.process.kill()
        assert not confirming.answer.done()
    async with discord.bot():
        assert await wins_of(discord, PLAYER) == 0
        assert "60,000–0" in (await discord.press(PLAYER, preview, "Import")).text


@pytest.mark.slow
async def test_sigterm_finishes_what_is_in_flight_and_leaves_no_worker(discord):
    async with discord.bot() as bot:
        upload = await discord.send_slash(PLAYER, "record import", file=MANY_GAMES)
        rates = [await discord.send_slash(n, "rate", wins=n) for n in range(1, 21)]
        await discord.slash(PLAYER, "help")
        await eventually(lambda: len(workers_of(bot)) == 2)
        workers = workers_of(bot)
        for process in (bot.process, *workers):  # as systemd does
            process.send_signal(signal.SIGTERM)
        await eventually(lambda: "Stopping" in bot.log)
        assert "restarting" in (await discord.slash(PLAYER, "record add", result="W")).text

        assert await bot.ended() == 0
        assert all(map(is_gone, workers))
        assert "Traceback" not in bot.log
    assert all(message.files for message in await asyncio.gather(*map(answer_to, rates)))
    assert "60,000 games" in (await answer_to(upload)).title


@pytest.mark.slow
async def test_ctrl_c_finishes_a_reply_with_no_signal_handlers_on_the_loop(discord, script):
    as_on_windows = script("import asyncio; del asyncio.SelectorEventLoop.add_signal_handler")
    async with discord.bot(as_on_windows) as bot:
        await discord.ready()
        [worker] = workers_of(bot)
        worker.suspend()
        rate = await discord.send_slash(PLAYER, "rate", wins=28)
        await eventually(lambda: rate.acknowledged_at)
        bot.process.send_signal(signal.SIGINT)
        await eventually(lambda: "Stopping" in bot.log or bot.process.returncode is not None)
        worker.resume()
        assert await bot.ended() == 0
    assert rate.original.files


def test_a_closed_pipe_prints_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-c", "import bot.cli; raise SystemExit(bot.cli.main())", "help"]
    outcome = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (outcome.returncode, outcome.stderr) == (141, b"")
