"""Syncs while the bot runs. All that it goes by is stored, so a restart loses nothing."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.syncing.fetching import Fetcher
from bot.syncing.syncer import Syncer
from bot.turns import on_behalf_of, wait_at_most
from commands.kit import Backend
from core.accounts.model import Account, Want
from core.clock import unix_now
from core.models import NOBODY, Change
from core.store.transaction import Store

log = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 2  # in the database, for syncs that are due
PATIENCE_SECONDS = 3  # of a reply, which then shows the progress so far

_REST_AFTER_AN_ERROR_SECONDS = 30


class BackgroundSyncing:
    goes_on_alone = True

    def __init__(self, backend: Backend, fetcher: Fetcher) -> None:
        self._backend = backend
        self._syncer = Syncer(backend, fetcher)
        self.look_up = self._syncer.look_up
        self._look_now = asyncio.Event()
        # Each by its record's id:
        self._stale: set[int] = set()
        self._under_way: dict[int, asyncio.Task[None]] = {}
        self._stopped: WeakValueDictionary[int, asyncio.Event] = WeakValueDictionary()

    async def sync(self, account: Account) -> None:
        stopped = self._stopped.setdefault(account.record_id, asyncio.Event())
        self._look_now.set()
        await wait_at_most(PATIENCE_SECONDS, stopped)

    def hear(self, changes: set[Change]) -> None:
        if stale := {change.id for change in changes if change.of == "stale"}:
            self._stale |= stale
            self._look_now.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        looking = asyncio.create_task(self._keep_up())
        try:
            yield
        finally:
            tasks = [looking, *self._under_way.values()]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _keep_up(self) -> None:
        while True:
            self._look_now.clear()
            try:
                await self._start_what_is_due()
            except Exception:  # the next look will try again
                log.exception("Could not look for syncs that are due")
                await asyncio.sleep(_REST_AFTER_AN_ERROR_SECONDS)
            await wait_at_most(LOOK_EVERY_SECONDS, self._look_now)

    async def _start_what_is_due(self) -> None:
        used, self._stale = self._stale, set()

        def read(store: Store) -> tuple[list[Account], ...]:
            return store.accounts.among(used), store.accounts.to_poll(), store.accounts.due()

        stale, polled, due = await self._backend.read(NOBODY, read)
        for accounts, wanted in ((stale, Want.EVERYTHING), (polled, Want.LATEST)):
            for account in accounts:
                await self._syncer.refresh(account, wanted)
        for account in (*stale, *polled, *due):
            if account.record_id not in self._under_way:
                with on_behalf_of(account.owner.id):
                    task = asyncio.create_task(self._go_on(account.record_id))
                self._under_way[account.record_id] = task

    async def _go_on(self, record_id: int) -> None:
        try:
            account = await self._syncer.current(record_id)
            while account and account.can_go_on(unix_now()):
                account = await self._syncer.step(account)
        except Exception:  # it is still due, and must not be asked for again at once
            log.exception("Could not sync record %s", record_id)
            await asyncio.sleep(_REST_AFTER_AN_ERROR_SECONDS)
        finally:
            del self._under_way[record_id]
            if stopped := self._stopped.pop(record_id, None):
                stopped.set()
