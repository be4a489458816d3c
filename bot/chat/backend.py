"""Keeps the database and the processor-heavy work off the event loop."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.workers import Workers
from core.errors import database_busy
from core.models import Caller, Change
from core.store.database import Database
from core.store.transaction import Store

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_THREADS = 4
_LONGEST_QUEUE_SECONDS = 20


class PooledBackend:
    def __init__(self, database: Database, quick: Workers, long: Workers) -> None:
        self._database = database
        self._quick = quick
        self._long = long
        self._readers = ThreadPoolExecutor(_THREADS, "reader")
        # With one writer at a time, a queue is fairer than the database's sleep-and-retry.
        self._writers = ThreadPoolExecutor(1 if database.has_one_writer else _THREADS, "writer")
        self._places: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        return await _on(self._readers, _expiring(lambda: self._database.read(caller, work)))

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        transaction = _expiring(lambda: self._database.write(caller, work))
        # Writes from one place take turns anyway. Waiting here leaves the threads to other places.
        async with self._places.setdefault(caller.place_id, asyncio.Lock()):
            return await _on(self._writers, transaction)

    async def compute(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        return await self._quick.run(function, *arguments)

    async def crunch(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        return await self._long.run(function, *arguments)

    @contextmanager
    def announcing_to(self, listener: Callable[[set[Change]], None]) -> Iterator[None]:
        """`listener` hears of each commit's changes on the running event loop."""
        loop, context = asyncio.get_running_loop(), copy_context()

        def relay(changes: set[Change]) -> None:
            loop.call_soon_threadsafe(listener, changes, context=context)

        self._database.listeners.append(relay)
        try:
            yield
        finally:
            self._database.listeners.remove(relay)

    def close(self) -> None:
        """Wait for the transactions that have begun."""
        self._writers.shutdown(cancel_futures=True)
        self._readers.shutdown(cancel_futures=True)


async def _on(threads: ThreadPoolExecutor, transaction: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, transaction)


def _expiring(transaction: Callable[[], T]) -> Callable[[], T]:
    deadline = time.monotonic() + _LONGEST_QUEUE_SECONDS

    def unless_too_late() -> T:
        # Behind a stuck lock, each in the queue would otherwise wait out its own time-out.
        if time.monotonic() > deadline:
            raise database_busy()
        return transaction()

    return unless_too_late
