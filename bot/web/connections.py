"""Bounds the connections, which aiohttp does not, so that the bot never runs out of files."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

MOST_CONNECTIONS = 900  # a process may usually open 1,024 files
REQUEST_SECONDS = 30  # from connecting to the end of the answer


class Connections:
    """A connection carries one request, and has a deadline unless it becomes a WebSocket."""

    def __init__(self) -> None:
        self._arrived_at: dict[asyncio.Transport, float] = {}  # oldest first
        self._sockets = 0

    def protocol(self, handler: Callable[[], asyncio.Protocol]) -> asyncio.Protocol:
        def arrive(transport: asyncio.Transport) -> None:
            self._make_room()
            self._arrived_at[transport] = time.monotonic()
            transport.set_protocol(protocol := handler())
            protocol.connection_made(transport)

        return _Arrival(arrive)

    @contextmanager
    def as_a_socket(self, transport: asyncio.Transport) -> Iterator[None]:
        self._arrived_at.pop(transport, None)
        self._sockets += 1
        try:
            yield
        finally:
            self._sockets -= 1
            self._arrived_at[transport] = time.monotonic()

    async def enforce_deadlines(self) -> None:
        while True:
            await asyncio.sleep(REQUEST_SECONDS / 10)
            for transport, arrived_at in list(self._arrived_at.items()):
                if arrived_at < time.monotonic() - REQUEST_SECONDS:
                    self._drop(transport)

    def _make_room(self) -> None:
        """The one that has dawdled longest gives way."""
        if self._is_full():
            for transport in [one for one in self._arrived_at if _has_gone(one)]:
                del self._arrived_at[transport]
        if self._is_full() and self._arrived_at:
            self._drop(next(iter(self._arrived_at)))

    def _is_full(self) -> bool:
        return len(self._arrived_at) + self._sockets >= MOST_CONNECTIONS

    def _drop(self, transport: asyncio.Transport) -> None:
        del self._arrived_at[transport]
        if not _has_gone(transport):
            transport.abort()


def _has_gone(transport: asyncio.Transport) -> bool:
    return transport.is_closing() and not transport.get_write_buffer_size()


class _Arrival(asyncio.Protocol):
    def __init__(self, arrive: Callable[[asyncio.Transport], None]) -> None:
        self._arrive = arrive

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._arrive(cast(asyncio.Transport, transport))
