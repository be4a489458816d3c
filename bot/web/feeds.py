"""Keeps open pages in step with what the store announces.

All the pages that show the same thing share one read. Each is sent only the latest frame, by a
task of its own, so a slow page misses some frames and holds nobody up.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from bot.turns import Turns, on_behalf_of
from commands.kit import Backend
from core.errors import ShoritsuError, busy
from core.live.cards import UnknownLinkError
from core.models import NOBODY, Change
from core.store.transaction import Store

log = logging.getLogger(__name__)

MOST_PAGES = 800
REST_SECONDS = 0.2  # between one feed's reads, however fast its audience guesses
RETRY_SECONDS = 1

Read = Callable[[], Awaitable[str]]


@dataclass(eq=False)
class Page:
    feed: "Feed"
    news: asyncio.Event = field(default_factory=asyncio.Event)
    turned_out: bool = False


@dataclass(eq=False)
class Feed:
    read: Read
    frame: str | None = None
    revoked: bool = False
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    pages: set[Page] = field(default_factory=set)
    task: asyncio.Task[None] | None = None


class Feeds:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.turns = Turns(1)  # however many overlays there are, they take one database thread
        self._feeds: dict[tuple[int, Hashable], Feed] = {}
        self._pages: dict[int, list[Page]] = {}  # by overlay, oldest first
        self._unread: set[Change] = set()
        self._heard = asyncio.Event()

    def hear(self, changes: set[Change]) -> None:
        if self._feeds:
            self._unread |= changes
            self._heard.set()

    async def keep_up(self) -> None:
        while True:
            await self._heard.wait()
            self._heard.clear()
            changes, self._unread = self._unread, set()
            try:
                affected = await self._backend.read(NOBODY, partial(_affected_by, changes))
            except Exception as error:
                await _back_off(error)
                self.hear(changes)
                continue
            for overlay_id in affected:
                for page in self._pages.get(overlay_id, ()):
                    page.feed.stale.set()

    @asynccontextmanager
    async def following(self, overlay_id: int, what: Hashable, read: Read) -> AsyncIterator[Page]:
        self._make_room(overlay_id)
        feed = self._feeds.setdefault((overlay_id, what), Feed(read))
        if feed.task is None:
            with on_behalf_of(overlay_id):  # so that viewers never use up the host's own turns
                feed.task = asyncio.create_task(self._keep_fresh(feed))
        page = Page(feed)
        page.news.set()
        feed.pages.add(page)
        self._pages.setdefault(overlay_id, []).append(page)
        try:
            yield page
        finally:
            if not page.turned_out:
                self._forget(overlay_id, page)
            feed.pages.remove(page)
            if not feed.pages:
                self._feeds.pop((overlay_id, what))
                feed.task.cancel()

    def _make_room(self, overlay_id: int) -> None:
        """Once it is full, whoever has the most pages gives way to anyone who has fewer."""
        if sum(map(len, self._pages.values())) < MOST_PAGES:
            return
        most = max(self._pages, key=lambda one: len(self._pages[one]))
        if len(self._pages[most]) <= len(self._pages.get(overlay_id, ())) + 1:
            raise busy(30)
        self._forget(most, page := self._pages[most][-1])
        page.turned_out = True
        page.news.set()

    def _forget(self, overlay_id: int, page: Page) -> None:
        self._pages[overlay_id].remove(page)
        if not self._pages[overlay_id]:
            del self._pages[overlay_id]

    async def _keep_fresh(self, feed: Feed) -> None:
        while not feed.revoked:
            before = feed.frame
            try:
                async with self.turns.turn():
                    feed.stale.clear()
                    feed.frame = await feed.read()
            except UnknownLinkError:
                feed.revoked = True
            except Exception as error:
                await _back_off(error)
                continue
            if feed.revoked or feed.frame != before:
                for page in feed.pages:
                    page.news.set()
            await asyncio.sleep(REST_SECONDS)
            await feed.stale.wait()


def _affected_by(changes: set[Change], store: Store) -> set[int]:
    return store.overlays.affected_by(changes)


async def _back_off(error: Exception) -> None:
    if not isinstance(error, ShoritsuError):  # which is an outage, and logged where it was met
        log.error("Could not bring an overlay into step", exc_info=error)
    await asyncio.sleep(RETRY_SECONDS)
