import asyncio

import pytest

from bot import coalescer
from bot.coalescer import Coalescer
from core.errors import DatabaseLockedError

FOR_EVER = 3_600


class Work:
    """Each run raises the next of `errors`, or else waits until it is let through."""

    def __init__(self, *errors):
        self.runs, self.may_end, self._errors = asyncio.Queue(), asyncio.Event(), list(errors)

    async def __call__(self, items):
        self.runs.put_nowait(items)
        if self._errors:
            raise self._errors.pop(0)
        await self.may_end.wait()


@pytest.fixture(autouse=True)
def no_back_off(monkeypatch):
    monkeypatch.setattr(coalescer, "RETRY_SECONDS", 0)


async def test_what_comes_during_a_run_shares_the_next_and_holds_no_other_key_up():
    bursts = Coalescer(work := Work())
    bursts.add(1)
    assert await work.runs.get() == [1]
    bursts.add(2)
    bursts.add(3)
    bursts.add(4, key="other")
    assert await work.runs.get() == [4]
    work.may_end.set()
    assert await work.runs.get() == [2, 3]
    await asyncio.gather(*bursts.tasks.values())
    assert not bursts.tasks


async def test_only_an_urgent_item_cuts_the_rest_short():
    bursts = Coalescer(work := Work(), FOR_EVER)
    work.may_end.set()
    bursts.add(1)
    assert await work.runs.get() == [1]
    bursts.add(2)
    for _ in range(10):
        await asyncio.sleep(0)
    bursts.add(3, urgent=True)
    assert await work.runs.get() == [2, 3]
    bursts.cancel()
    bursts.add(4)
    assert await work.runs.get() == [4]
    bursts.cancel()


@pytest.mark.parametrize(("error", "runs"), [(DatabaseLockedError(), 11), (KeyError(), 3)])
async def test_an_outage_is_outlasted_and_a_bug_is_given_up_on(error, runs):
    bursts = Coalescer(work := Work(*[error] * 10))
    work.may_end.set()
    bursts.add(1)
    await asyncio.gather(*bursts.tasks.values())
    assert work.runs.qsize() == runs
