"""One request at a time to a site: users take turns here, and processes in the database."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from bot.turns import Turns
from commands.kit import Backend
from core.accounts.model import GameSite, SiteError
from core.errors import ShoritsuError
from core.models import NOBODY
from core.store.owners.accounts import HOLD_SECONDS, SiteTurns

T = TypeVar("T")

_ASK_EVERY_SECONDS = 0.25


class Lane:
    def __init__(self, backend: Backend, site: GameSite) -> None:
        self._backend, self._site = backend, site
        self._turns = Turns(1)
        self._process = secrets.randbits(62) + 1

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Raises `SiteError` for as long as one that was raised in here said to wait."""
        site, process, quiet_for = self._site, self._process, 0
        async with self._turns.turn():
            while not await self._write(lambda turns: turns.take(site, process)):  # noqa: ASYNC110
                await asyncio.sleep(_ASK_EVERY_SECONDS)
            holding = asyncio.create_task(self._hold())
            try:
                yield
            except SiteError as error:
                quiet_for = error.wait
                raise
            finally:
                holding.cancel()
                await self._write(lambda turns: turns.give_back(site, process, quiet_for))

    async def _hold(self) -> None:
        while True:
            await asyncio.sleep(HOLD_SECONDS / 4)
            with suppress(ShoritsuError):  # the next try is still in time
                await self._write(lambda turns: turns.renew(self._site, self._process))

    async def _write(self, work: Callable[[SiteTurns], T]) -> T:
        return await self._backend.write(NOBODY, lambda store: work(store.site_turns))
