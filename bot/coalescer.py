"""Turns a burst of changes into a few runs of work, for Discord's messages and the web's pages."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.turns import wait_at_most
from core.errors import ShoritsuError

T = TypeVar("T")

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
_MOST_CRASHES = 3  # in a row. Then the items are dropped, or one of them could block all the rest


@dataclass
class _Burst(Generic[T]):
    items: list[T] = field(default_factory=list)
    urgent: asyncio.Event = field(default_factory=asyncio.Event)


class Coalescer(Generic[T]):
    """Calls `work` at once for a first item, then once for all that came while it ran or rested.

    Each key has its own task, so its runs never overlap and it holds no other key up. A run that
    fails is tried again, with whatever has come since.
    """

    def __init__(self, work: Callable[[list[T]], Awaitable[None]], rest_seconds: float = 0) -> None:
        self._work, self._rest_seconds = work, rest_seconds
        self._bursts: dict[Hashable, _Burst[T]] = {}
        self.tasks: dict[Hashable, asyncio.Task[None]] = {}

    def add(self, item: T, key: Hashable = None, *, urgent: bool = False) -> None:
        """An `urgent` item cuts the rest short."""
        burst = self._bursts.setdefault(key, _Burst())
        burst.items.append(item)
        if urgent:
            burst.urgent.set()
        if key not in self.tasks:
            self.tasks[key] = asyncio.create_task(self._serve(key, burst))

    def cancel(self, key: Hashable = None) -> None:
        if self._bursts.pop(key, None):
            self.tasks.pop(key).cancel()

    async def _serve(self, key: Hashable, burst: _Burst[T]) -> None:
        crashes = 0
        while burst.items:
            items, burst.items = burst.items, []
            burst.urgent.clear()
            rested_at = time.monotonic() + self._rest_seconds
            try:
                await self._work(items)
                crashes = 0
            except Exception as error:
                outage = isinstance(error, ShoritsuError)  # which was logged where it was met
                crashes = 0 if outage else crashes + 1
                if not outage:
                    log.exception("Could not bring a message or a page into step")
                if crashes < _MOST_CRASHES:
                    burst.items[:0] = items
                rested_at = time.monotonic() + RETRY_SECONDS
            await wait_at_most(rested_at - time.monotonic(), burst.urgent)
        del self._bursts[key], self.tasks[key]
