"""Keeps open pages in step with what the store announces.

All the pages that show the same thing share one read. Each is sent only the latest frame, by a
task of its own, so a slow page misses some frames and holds nobody up.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import WSCloseCode, web

from bot.coalescer import Coalescer
from bot.turns import on_behalf_of, wait_at_most
from commands.kit import Backend
from core.errors import busy
from core.live.cards import UnknownLinkError
from core.models import NOBODY, Change

MOST_PAGES = 800
REST_SECONDS = 0.2  # between one feed's reads, however fast its audience guesses
QUIET_SECONDS = 20  # then an empty message shows the page that the line is alive
SEND_SECONDS = 10
LINK_GONE = 4404  # static/follow.js stops trying at this close code

Read = Callable[[], Awaitable[str]]


@dataclass(eq=False)
class Subscriber:
    """An open page."""

    feed: "Feed"
    news: asyncio.Event = field(default_factory=asyncio.Event)
    evicted: bool = False


@dataclass(eq=False)
class Feed:
    read: Read
    frame: str | None = None
    revoked: bool = False
    pages: set[Subscriber] = field(default_factory=set)


class Feeds:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._feeds: dict[tuple[int, Hashable], Feed] = {}
        self._pages: dict[int, list[Subscriber]] = {}  # by overlay, oldest first
        self._changes, self._reads = (
            Coalescer(self._find_feeds),
            Coalescer(self._read, REST_SECONDS),
        )
        self.close = self._changes.cancel

    def hear(self, changes: set[Change]) -> None:
        if self._feeds:
            self._changes.add(changes)

    @contextmanager
    def following(self, overlay_id: int, what: Hashable, read: Read) -> Iterator[Subscriber]:
        self._make_room(overlay_id)
        feed = self._feeds.setdefault((overlay_id, what), Feed(read))
        if not feed.pages:
            self._refresh(overlay_id, feed)
        page = Subscriber(feed)
        feed.pages.add(page)
        self._pages.setdefault(overlay_id, []).append(page)
        try:
            yield page
        finally:
            if not page.evicted:
                self._forget(overlay_id, page)
            feed.pages.remove(page)
            if not feed.pages:
                self._reads.cancel(self._feeds.pop((overlay_id, what)))

    def _make_room(self, overlay_id: int) -> None:
        """Once it is full, whoever has the most pages gives way to anyone who has fewer."""
        if sum(map(len, self._pages.values())) < MOST_PAGES:
            return
        most = max(self._pages, key=lambda one: len(self._pages[one]))
        if len(self._pages[most]) <= len(self._pages.get(overlay_id, ())) + 1:
            raise busy(30)
        self._forget(most, page := self._pages[most][-1])
        page.evicted = True
        page.news.set()

    def _forget(self, overlay_id: int, page: Subscriber) -> None:
        self._pages[overlay_id].remove(page)
        if not self._pages[overlay_id]:
            del self._pages[overlay_id]

    async def _find_feeds(self, heard: list[set[Change]]) -> None:
        changes = set[Change]().union(*heard)
        changed = await self._backend.read(
            NOBODY, lambda store: store.overlays.affected_by(changes)
        )
        for overlay_id in changed:
            for feed in {page.feed for page in self._pages.get(overlay_id, ())}:
                self._refresh(overlay_id, feed)

    def _refresh(self, overlay_id: int, feed: Feed) -> None:
        with on_behalf_of(overlay_id):  # so that viewers never use up the host's own turns
            self._reads.add(feed, key=feed)

    async def _read(self, asked: list[Feed]) -> None:
        feed = asked[-1]
        before = feed.frame
        try:
            feed.frame = await feed.read()
        except UnknownLinkError:
            feed.revoked = True
        if feed.revoked or feed.frame != before:
            for page in feed.pages:
                page.news.set()


async def send_feed(
    request: web.Request, page: Subscriber, stopping: asyncio.Event
) -> web.StreamResponse:
    """Send frames by WebSocket, which unlike an event stream leaves OBS's six connections free."""
    socket = web.WebSocketResponse(
        timeout=1, heartbeat=2 * QUIET_SECONDS, compress=False, max_msg_size=256
    )
    await socket.prepare(request)
    sending = asyncio.create_task(_send(socket, page))
    # A page has nothing to say, so any message ends this, as its leaving does.
    tasks = [sending, asyncio.create_task(socket.receive()), asyncio.create_task(stopping.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    with suppress(TimeoutError):
        async with asyncio.timeout(SEND_SECONDS):
            await socket.close(code=LINK_GONE if page.feed.revoked else WSCloseCode.GOING_AWAY)
    return socket


async def say_gone(request: web.Request) -> web.StreamResponse:
    """A page can't read a refused socket's status, so it would take a 404 for an outage."""
    socket = web.WebSocketResponse(timeout=1, compress=False, max_msg_size=256)
    await socket.prepare(request)
    await socket.close(code=LINK_GONE)
    return socket


async def _send(socket: web.WebSocketResponse, page: Subscriber) -> None:
    sent = None
    while not (page.feed.revoked or page.evicted):
        page.news.clear()
        frame = page.feed.frame
        async with asyncio.timeout(SEND_SECONDS):
            await socket.send_str(frame if frame and frame != sent else "")
        sent = frame
        await wait_at_most(QUIET_SECONDS, page.news)
