import asyncio
import random

import pytest

from bot import turns
from bot.turns import Turns
from tests.support.refusals import refused
from tests.support.turns import settle, start


class Queue:
    """A job is named by its user's letter and a number, and runs until it is ended."""

    def __init__(self, *arguments):
        self.turns, self.started, self.running, self.tasks = Turns(*arguments), [], {}, {}

    async def add(self, names, **options):
        for name in names.split():
            self.tasks[name] = start(ord(name[0]), self._run(name, options))
        await settle()

    async def end(self, name):
        self.running[name].set()
        await settle()

    async def end_all(self):
        while self.running:
            await self.end(next(iter(self.running)))

    async def _run(self, name, options):
        async with self.turns.turn(**options):
            self.started.append(name)
            self.running[name] = asyncio.Event()
            try:
                await self.running[name].wait()
            finally:
                del self.running[name]


async def test_users_take_turns():
    queue = Queue(1)
    await queue.add("a1 a2 a3 a4 b1 b2 c1")
    await queue.end_all()
    assert " ".join(queue.started) == "a1 b1 c1 a2 b2 a3 a4"


async def test_one_user_never_holds_a_second_slot():
    queue = Queue(2)
    await queue.add("a1 a2 a3 b1")
    assert queue.started == ["a1", "b1"]


async def test_slow_jobs_leave_a_slot_for_quick_ones():
    queue = Queue(2)
    await queue.add("a1 b1 c1", slow=True)
    await queue.add("d1 b2")
    await queue.end("d1")
    assert queue.started == ["a1", "d1", "b2"]
    await queue.end_all()
    assert sorted(queue.started[3:]) == ["b1", "c1"]


async def test_a_job_that_waits_for_a_thing_holds_no_slot():
    queue = Queue(2)
    await queue.add("a1 b1 c1", sole_use_of="one server")
    await queue.add("d1", sole_use_of="another")
    assert queue.started == ["a1", "d1"]


async def test_a_queue_is_filled_by_users_and_not_by_one_users_jobs():
    queue = Queue(1, 2)
    await queue.add("a1 a2 a3 a4 b1 c1 b2")
    with refused("too much to do"):
        await queue.tasks["c1"]
    await queue.end_all()
    assert sorted(queue.started) == ["a1", "a2", "a3", "a4", "b1", "b2"]


async def test_a_wait_that_runs_out_says_that_the_bot_is_busy(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 0)
    queue = Queue(1)
    await queue.add("a1 b1")
    with refused("too much to do"):
        await queue.tasks["b1"]
    await queue.end_all()
    assert queue.started == ["a1"]


@pytest.mark.parametrize("seed", range(5))
async def test_no_slot_is_lost_whatever_ends_or_is_cancelled(seed):
    pick, queue = random.Random(seed), Queue(3, 4)
    for number in range(200):
        options = {"slow": pick.random() < 0.3, "sole_use_of": pick.choice([None, 1, 2])}
        await queue.add(f"{pick.choice('abcd')}{number}", **options)
        assert len({name[0] for name in queue.running}) == len(queue.running) <= 3
        if pick.random() < 0.6:
            pick.choice([*queue.running.values()]).set()  # and before that is noticed:
        pick.choice([*queue.tasks.values()][-5:]).cancel()
        await settle()
    await queue.end_all()
    assert all(task.done() for task in queue.tasks.values())
    await queue.add("w1 x1 y1 z1")
    assert list(queue.running) == ["w1", "x1", "y1"]
    await queue.end_all()
