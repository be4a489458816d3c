"""Sends a feed down a WebSocket. Unlike an event stream, one leaves OBS's six connections free."""

import asyncio
from contextlib import suppress

from aiohttp import WSCloseCode, web

from bot.turns import wait_at_most
from bot.web.feeds import Subscriber

QUIET_SECONDS = 20  # then an empty message shows the page that the line is alive
SEND_SECONDS = 10
LINK_GONE = 4404  # static/follow.js stops trying at this close code


async def send_feed(
    request: web.Request, page: Subscriber, stopping: asyncio.Event
) -> web.StreamResponse:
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


async def _send(socket: web.WebSocketResponse, page: Subscriber) -> None:
    sent = None
    while not (page.feed.revoked or page.evicted):
        page.news.clear()
        frame = page.feed.frame
        async with asyncio.timeout(SEND_SECONDS):
            await socket.send_str(frame if frame and frame != sent else "")
        sent = frame
        await wait_at_most(QUIET_SECONDS, page.news)
