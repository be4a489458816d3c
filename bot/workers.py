"""Warm processes for drawing and heavy maths. matplotlib is loaded only in them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from core.plots.specs import Spec

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def draw(spec: Spec) -> bytes:
    from core.plots.render import render

    return render(spec)


class Workers:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = self._new_pool()

    async def warm_up(self) -> None:
        """Start every process now, so that the first reply does not wait for imports."""
        await asyncio.gather(*(self.run(os.getpid) for _ in range(self._count)))

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, function, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:  # one dead worker spoils a pool for good
                self._pool = self._new_pool()
            raise

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forking a process that has threads can deadlock.
        return ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl+C the parent closes the pool
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    from core.plots.render import warm_up

    warm_up()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
