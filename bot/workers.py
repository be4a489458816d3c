"""Warm processes for drawing, parsing and heavy maths. matplotlib is loaded only in them."""

import asyncio
import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

import psutil

from bot.turns import Turns
from core.errors import too_much_memory
from core.limits import MAX_WORKER_MEMORY
from core.plots.specs import Spec

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_SECONDS_TO_START = 60
_SECONDS_BETWEEN_LOOKS = 0.01  # in which a process can fill about 15 MB
_LEFT_OVER = 0.6  # of the limit. A worker that keeps more would leave its next job too little
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h


@dataclass(frozen=True)
class Workload:
    """A kind of work. Each has its own processes, so that quick jobs never wait for long ones."""

    prepare: Callable[[], None]
    seconds_allowed: float  # a job that takes longer is taken to have hung
    most_users: int | None = None  # with a job running or waiting
    idle_seconds: float | None = None  # after this, a worker stops and gives its memory back
    most_bytes: int | None = None  # resident. A job that takes its worker past this is refused


def draw(spec: Spec) -> bytes:
    from core.plots.render import render

    return render(spec)


def keep_freed_memory(most_bytes: int) -> None:
    """Have glibc keep this much for reuse, and give larger blocks back to the system."""
    if platform.libc_ver()[0] == "glibc":
        for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(setting, most_bytes)
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)  # or no thread can reuse what another has freed


def _load_plots() -> None:
    from core.plots.render import warm_up

    keep_freed_memory(2**24)  # or every picture pays page faults for its pixel buffers
    warm_up()
    gc.freeze()
    _lower_priority(5)  # in a crowd, the process that sends the text goes first


def _give_way() -> None:
    gc.set_threshold(50_000)  # at the usual 700, a fifth of a large import goes on collecting
    _lower_priority(10)


def _lower_priority(steps: int) -> None:
    if hasattr(os, "nice"):
        os.nice(steps)


QUICK = Workload(_load_plots, seconds_allowed=10)
LONG = Workload(
    _give_way, seconds_allowed=120, most_users=20, idle_seconds=15, most_bytes=MAX_WORKER_MEMORY
)


class _Worker:
    """One process to a pool, so that its death spoils no other job."""

    def __init__(self, workload: Workload) -> None:
        before = set(multiprocessing.active_children())
        # Forking a process that has threads can deadlock.
        self.pool = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _start, (workload,)
        )
        self.started = self.pool.submit(os.getpid)
        self._processes = set(multiprocessing.active_children()) - before
        self.dismissal: asyncio.TimerHandle | None = None

    def holds_more_than(self, most_bytes: float) -> bool:
        with suppress(psutil.NoSuchProcess):  # the pool reports that
            return bool(psutil.Process(self.started.result()).memory_info().rss > most_bytes)
        return False

    def stop(self, *, wait: bool = False) -> None:
        for process in self._processes:
            process.kill()  # it holds nothing that must be saved
        self.pool.shutdown(wait, cancel_futures=True)


class Workers:
    """Up to `count` processes. Each starts when it is first needed, and again if it is lost."""

    def __init__(self, count: int, workload: Workload = QUICK) -> None:
        self._count = count
        self._workload = workload
        self._turns = Turns(count, workload.most_users)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def warm_up(self) -> None:
        """Start every process now, so that the first reply does not wait for imports."""
        missing = self._count - len(self._idle) - len(self._busy)
        await asyncio.gather(
            *(self._run_on(_Worker(self._workload), os.getpid) for _ in range(missing))
        )

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts, slow: bool = False) -> T:
        async with self._turns.turn(slow=slow):
            with suppress(BrokenProcessPool):  # it may have died before this job, or of it
                worker = self._idle.pop() if self._idle else _Worker(self._workload)
                return await self._run_on(worker, function, *arguments)
            return await self._run_on(_Worker(self._workload), function, *arguments)

    def close(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.stop(wait=True)

    async def _run_on(self, worker: _Worker, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        self._busy.add(worker)
        if worker.dismissal:
            worker.dismissal.cancel()
        try:
            if not worker.started.done():
                await asyncio.wait_for(asyncio.wrap_future(worker.started), _SECONDS_TO_START)
            job = asyncio.wrap_future(worker.pool.submit(function, *arguments))
            return await asyncio.wait_for(self._watch(worker, job), self._workload.seconds_allowed)
        except (BrokenProcessPool, TimeoutError, MemoryError, asyncio.CancelledError) as error:
            self._busy.remove(worker)
            worker.stop()
            if isinstance(error, MemoryError):
                raise too_much_memory() from None
            raise
        finally:
            if worker in self._busy:
                self._busy.remove(worker)
                self._rest(worker)

    async def _watch(self, worker: _Worker, job: asyncio.Future[T]) -> T:
        """From outside, since a job in C code would not let a thread of its own process look."""
        try:
            while (most_bytes := self._workload.most_bytes) and not job.done():
                if worker.holds_more_than(most_bytes):
                    raise MemoryError
                await asyncio.wait([job], timeout=_SECONDS_BETWEEN_LOOKS)
            return await job
        finally:
            job.cancel()

    def _rest(self, worker: _Worker) -> None:
        if self._workload.most_bytes and worker.holds_more_than(
            _LEFT_OVER * self._workload.most_bytes
        ):
            worker.stop()
            return
        self._idle.append(worker)
        if self._workload.idle_seconds is not None:
            loop = asyncio.get_running_loop()
            worker.dismissal = loop.call_later(self._workload.idle_seconds, self._dismiss, worker)

    def _dismiss(self, worker: _Worker) -> None:
        self._idle.remove(worker)
        worker.stop()


def _start(workload: Workload) -> None:
    # Ctrl+C and systemd signal every process, but the parent needs these until it has finished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    workload.prepare()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
