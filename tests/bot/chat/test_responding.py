"""What happens when a reply is slow, or fails."""

import asyncio
import os
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import replace
from unittest.mock import AsyncMock

import psutil
import pytest
from discord.app_commands import CommandNotFound

from bot.chat import responding
from bot.workers import LONG, Workers
from tests.support.chat import answer_to, text_of
from tests.support.processes import is_gone
from tests.support.stand_in import eventually
from tests.support.turns import start


@pytest.fixture
def slow(chat, monkeypatch):
    """Make every use of the backend outlast the time allowed for a direct reply."""
    monkeypatch.setattr(responding, "DEFER_AFTER_SECONDS", 0.01)

    def delayed(call):
        async def later(*arguments, **options):
            await asyncio.sleep(0.05)
            return await call(*arguments, **options)

        return later

    for name in ("read", "write", "run"):
        monkeypatch.setattr(chat.backend, name, delayed(getattr(chat.backend, name)))


async def fail(*_arguments, **_options):
    raise RuntimeError("an internal detail")


async def test_a_quick_reply_is_not_deferred(chat):
    assert not (await chat.player.slash(chat.channel, "help")).deferred


@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("private", [False, True])
async def test_a_slow_reply_is_deferred_then_edited_in(chat, private):
    result = await chat.player.slash(chat.channel, "rate", wins=28, private=private)
    [callback] = [entry for entry in chat.env.http_requests if "callback" in entry.path]
    assert (callback.json["type"], result.followups) == (5, [])
    assert result.response.ephemeral == private
    assert len(result.response.attachments) == 1

    await chat.press(result.response, "β = 10")
    assert "79.2%" in result.response.embeds[0].title
    assert len(result.response.attachments) == 1


@pytest.mark.usefixtures("slow")
async def test_a_slow_error_is_still_private(chat):
    error = await chat.slash("rate", record="no such record")
    assert error.ephemeral
    assert chat.channel.history(viewer=chat.stranger) == []


@pytest.mark.usefixtures("slow")
async def test_a_slow_refusal_leaves_the_pressed_message_alone(chat):
    card = await chat.slash("record add", result="W")
    await chat.slash("record undo")
    assert (await chat.press(card, "Undo")).ephemeral
    assert "Saved" in text_of(card)


async def test_a_bug_is_logged_and_answered_privately(chat, monkeypatch, caplog):
    monkeypatch.setattr(chat.backend, "read", fail)
    error = await chat.slash("rate")
    assert error.ephemeral
    assert "Something went wrong" in error.content
    assert "an internal detail" not in error.content
    assert "an internal detail" in caplog.text


async def test_the_text_goes_out_when_the_picture_cannot(chat, monkeypatch):
    message = await chat.slash("rate", wins=28)
    monkeypatch.setattr(chat.backend, "run", fail)
    await chat.press(message, "β = 10")
    assert "79.2%" in text_of(message)
    assert "could not be drawn" in text_of(message)
    assert message.attachments == []


async def test_a_command_that_the_bot_no_longer_has(chat):
    chat.expected_errors = [CommandNotFound]
    chat.env.bot.tree.remove_command("streak")
    result = await chat.player.slash(chat.channel, "streak", length=3)
    assert "out-of-date" in answer_to(result).content


async def test_the_pool_outlives_a_job_that_kills_its_worker():
    with closing(Workers(1, LONG)) as workers:
        with pytest.raises(BrokenProcessPool):
            await workers.run(os._exit, 1)
        assert await workers.run(os.getpid) != os.getpid()


async def test_an_idle_worker_is_let_go():
    with closing(Workers(1, replace(LONG, idle_seconds=0))) as workers:
        process = psutil.Process(await workers.run(os.getpid))
        await eventually(lambda: is_gone(process))
        assert await workers.run(os.getpid) != process.pid


async def test_a_full_queue_is_refused():
    with closing(Workers(1, replace(LONG, most_users=3))) as workers:
        jobs = [start(n, workers.run(abs, -n)) for n in range(4)]
        *done, refusal = await asyncio.gather(*jobs, return_exceptions=True)
        assert (done, refusal.facts) == ([0, 1, 2], {"seconds": 30})


async def test_only_an_animation_is_drawn_as_slow_work(chat, monkeypatch):
    compute = AsyncMock(wraps=chat.backend.run)
    monkeypatch.setattr(chat.backend, "run", compute)
    for animate in (True, False):
        await chat.slash("streak", length=2, animate=animate)
        assert bool(compute.call_args.kwargs["size"]) == animate


async def test_identical_requests_share_one_drawing(chat, monkeypatch):
    compute = AsyncMock(wraps=chat.backend.run)
    monkeypatch.setattr(chat.backend, "run", compute)
    options = [{"wins": 28}, {"record": "28-0"}, {"wins": 28, "name": "Fujii"}]
    messages = [await chat.slash("rate", **each) for each in options]
    first, same, other = [await message.attachments[0].read() for message in messages]
    assert first == same != other
    assert compute.call_count == 2
