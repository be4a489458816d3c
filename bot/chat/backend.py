"""Keeps the database and the processor-heavy work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bot.workers import Workers
from core.models import Caller
from core.store.database import Database
from core.store.transaction import Store

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_READER_THREADS = 4


class PooledBackend:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._readers = ThreadPoolExecutor(_READER_THREADS, "reader")
        # SQLite takes one writer at a time, and a queue is fairer than its sleep-and-retry.
        self._writer = ThreadPoolExecutor(1, "writer")

    async def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._readers, self._database.read, caller, work)

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._writer, self._database.write, caller, work)

    async def compute(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        return await self._workers.run(function, *arguments)

    def close(self) -> None:
        """Wait for the transactions that have been asked for."""
        self._writer.shutdown()
        self._readers.shutdown()
