"""The one kind of queue. Users take turns in it, and nobody can hold more than one of its slots."""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from core.errors import busy
from core.models import NOBODY

RETRY_SECONDS = 30
LONGEST_WAIT_SECONDS = 300  # Discord stops taking a reply after 15 minutes

_asker = ContextVar("asker", default=NOBODY.user_id)


@contextmanager
def on_behalf_of(asker: int) -> Iterator[None]:
    """What is queued in here, and by tasks that start in here, takes the turns of this id."""
    token = _asker.set(asker)
    try:
        yield
    finally:
        _asker.reset(token)


def current_asker() -> int:
    return _asker.get()


async def wait_at_most(seconds: float, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


@dataclass(eq=False)
class _Job:
    asker: int
    slow: bool
    sole_use_of: Hashable
    may_start: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Each asker's jobs run one at a time, and after each the asker goes to the back.

    So however much one user asks for, another waits for one of their jobs at most, and for none
    if there is a second slot.
    """

    def __init__(self, slots: int, most_askers: int | None = None) -> None:
        self._slots = slots
        self._slow_slots = max(slots - 1, 1)
        self._most_askers = most_askers
        self._waiting: dict[int, list[_Job]] = {}  # in order of turn
        self._running: dict[int, _Job] = {}

    @asynccontextmanager
    async def turn(
        self, *, slow: bool = False, sole_use_of: Hashable = None
    ) -> AsyncIterator[None]:
        """`slow` jobs leave a slot for quick ones. Two that name one thing never run together."""
        job = _Job(_asker.get(), slow, sole_use_of)
        if job.asker not in self._waiting and len(self._waiting) == self._most_askers:
            raise busy(RETRY_SECONDS)
        self._waiting.setdefault(job.asker, []).append(job)
        try:
            if self._can_start(job):
                self._start(job)
            else:
                await _wait_for(job)
            yield
        finally:
            self._finish(job)

    def _can_start(self, job: _Job) -> bool:
        running = self._running.values()
        return not (
            len(running) == self._slots
            or job.asker in self._running
            or (job.sole_use_of and any(job.sole_use_of == one.sole_use_of for one in running))
            or (job.slow and sum(one.slow for one in running) == self._slow_slots)
        )

    def _start(self, job: _Job) -> None:
        self._waiting[job.asker].remove(job)
        self._running[job.asker] = job
        job.may_start.set()

    def _finish(self, job: _Job) -> None:
        theirs = self._waiting.pop(job.asker)
        if job.may_start.is_set():
            del self._running[job.asker]
        else:
            theirs.remove(job)
        if theirs or job.asker in self._running:
            self._waiting[job.asker] = theirs
        for jobs in self._waiting.values():
            if len(self._running) == self._slots:
                break
            if ready := next(filter(self._can_start, jobs), None):
                self._start(ready)


async def _wait_for(job: _Job) -> None:
    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            await job.may_start.wait()
    except TimeoutError:
        raise busy(RETRY_SECONDS) from None
