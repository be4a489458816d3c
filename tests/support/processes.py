import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


def workers_of(running):
    children = psutil.Process(running.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def peak_megabytes(pid):
    """Linux only. One that has gone counts as 0."""
    with suppress(FileNotFoundError, ProcessLookupError, IndexError):
        status = Path(f"/proc/{pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 10**6
    return 0


@dataclass
class Peaks:
    main: float = 0
    worker: float = 0


@asynccontextmanager
async def watching_memory(pid):
    """The most megabytes that a process, and any one of its children, has held."""
    peaks = Peaks()

    def look():
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        peaks.main = peak_megabytes(pid)
        peaks.worker = max([peaks.worker, *map(peak_megabytes, children)])

    async def keep_looking():
        while True:
            look()
            await asyncio.sleep(0.01)

    watcher = asyncio.create_task(keep_looking())
    try:
        yield peaks
        look()
    finally:
        watcher.cancel()
