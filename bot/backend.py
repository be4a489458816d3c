"""Keeps the database and the processor-heavy work off the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

from bot.inline import InlineBackend
from bot.syncing.fetching import Fetcher
from bot.syncing.syncer import BackgroundSyncing
from bot.turns import Turns
from bot.workers import Workers
from commands.kit import SMALL
from core.accounts.model import linking_is_off
from core.errors import DatabaseLockedError
from core.models import Caller, Change
from core.store.database import Database
from core.store.transaction import Store

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_THREADS = 5


class PooledBackend:
    def __init__(self, database: Database, quick: Workers, long: Workers) -> None:
        self._database = database
        self._quick = quick
        self._long = long
        self._threads = ThreadPoolExecutor(_THREADS, "database")
        # One queue for reads and writes, so that a user's reads can't slow their write, through
        # the GIL, while it holds the lock that others need.
        self._turns = Turns(_THREADS)
        self._times_locked_out = 0
        self._syncing: BackgroundSyncing | None = None

    async def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        async with self._turns.turn():
            return await self._on_a_thread(self._database.read, caller, work)

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        # Waiting here has an order, and no time-out. Waiting for the database's own lock has one.
        one_writer, locked_out_before = self._database.has_one_writer, self._times_locked_out
        lock = "database" if one_writer else caller.place_id
        async with self._turns.turn(slow=True, sole_use_of=lock):
            if one_writer and self._times_locked_out > locked_out_before:
                raise DatabaseLockedError  # or each in the queue would wait out the same lock
            try:
                return await self._on_a_thread(self._database.write, caller, work)
            except DatabaseLockedError:
                self._times_locked_out += 1
                raise

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts, size: int = 0) -> T:
        """A job of any size at all leaves a warm worker free for those that take a moment."""
        if size > SMALL:
            return await self._long.run(function, *arguments)
        return await self._quick.run(function, *arguments, slow=size > 0)

    def for_a_worker(self) -> InlineBackend:
        return InlineBackend(self._database.open_again)

    def syncing(self) -> BackgroundSyncing:
        if self._syncing is None:
            raise linking_is_off()
        return self._syncing

    @asynccontextmanager
    async def linking_through(self, fetcher: Fetcher | None) -> AsyncIterator[None]:
        """Meanwhile, records can be linked and are kept current, unless there is no `fetcher`."""
        if fetcher is None:
            yield
            return
        self._syncing = BackgroundSyncing(self, fetcher)
        with self.announcing_to(self._syncing.hear):
            async with self._syncing.running():
                yield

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
        self._threads.shutdown(cancel_futures=True)

    async def _on_a_thread(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)
