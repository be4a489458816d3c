"""Takes syncs forward a request at a time, and keeps them going while the bot runs.

A sync's place is stored with each page of games, so a restart loses nothing.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.syncing.fetching import Fetcher, SiteQueue
from bot.turns import on_behalf_of, wait_at_most
from commands.kit import Backend
from core.accounts.chesscom import ChessCom
from core.accounts.lila import Lila
from core.accounts.model import (
    Account,
    Api,
    Fault,
    GameSite,
    GamesPage,
    Profile,
    SiteError,
    Want,
    site_problem,
)
from core.clock import unix_now
from core.errors import NoRoomError, NotYourRecordError, ShoritsuError
from core.models import NOBODY, Change, Record
from core.records import access
from core.store.transaction import Store

T = TypeVar("T")

log = logging.getLogger(__name__)

LOOK_UP_SECONDS = 45  # with the wait for a turn

_APIS: dict[GameSite, Api] = {
    GameSite.LICHESS: Lila(GameSite.LICHESS),
    GameSite.LISHOGI: Lila(GameSite.LISHOGI),
    GameSite.CHESSCOM: ChessCom(),
}

LOOK_EVERY_SECONDS = 2  # in the database, for syncs that are due
PATIENCE_SECONDS = 3  # of a reply, which then shows the progress so far

_REST_AFTER_AN_ERROR_SECONDS = 30


class Syncer:
    def __init__(self, backend: Backend, fetcher: Fetcher) -> None:
        self._backend, self._fetcher = backend, fetcher
        self._queues = {site: SiteQueue(backend, site) for site in GameSite}

    async def look_up(self, site: GameSite, username: str) -> Profile:
        api = _APIS[site]
        try:
            async with asyncio.timeout(LOOK_UP_SECONDS), self._queues[site].turn():
                answer = await self._fetcher.fetch(site, api.look_up(username))
            if not answer.whole:
                raise SiteError(Fault.CUT_SHORT)
            return api.profile(username, answer)
        except SiteError as error:
            fault, wait = error.fault, error.wait
        except TimeoutError:
            fault, wait = Fault.OUTAGE, 0
        except ValueError:
            fault, wait = Fault.CHANGED_FORMAT, 0
        raise site_problem(fault, site, username, wait)

    async def refresh(self, account: Account, wanted: Want) -> None:
        await self._write(account, lambda store, record: store.accounts.refresh(record, wanted))

    async def step(self, account: Account) -> Account | None:
        """Returns the account as it then is, or None if it has been unlinked."""
        try:
            async with self._queues[account.site].turn():
                if planned := await self._write(account, partial(_plan, account)):
                    await self._store(planned, await self._next_page(planned))
        except SiteError as error:
            log.info("A sync with %s stopped: %s", account.site, error.fault)
            fault, wait = error.fault, error.wait and error.wait + 1
            await self._write(account, partial(_fail, account, fault, wait))
        return await self.current(account.record_id)

    async def catch_up(self, account: Account | None) -> Account | None:
        """Take steps until there is no more to fetch, or the site says to wait."""
        while account and account.can_go_on(unix_now()):
            account = await self.step(account)
        return account

    async def current(self, record_id: int) -> Account | None:
        found = await self._backend.read(NOBODY, lambda store: store.accounts.among({record_id}))
        return found[0] if found else None

    async def _next_page(self, account: Account) -> GamesPage:
        api, name, cursor = _APIS[account.site], account.username, account.cursor
        answer = await self._fetcher.fetch(account.site, api.request(name, cursor))
        try:
            return await self._backend.run(api.read, name, cursor, answer, size=len(answer.body))
        except ShoritsuError:  # the worker had no time or memory for it
            raise SiteError(Fault.NOT_SAVED) from None

    async def _store(self, account: Account, page: GamesPage) -> None:
        try:
            await self._write(account, lambda store, it: store.synced.add(it, account, page))
        except NoRoomError:
            raise SiteError(Fault.NO_ROOM) from None
        except ShoritsuError:
            raise SiteError(Fault.NOT_SAVED) from None
        if page.fault:
            raise SiteError(page.fault)

    async def _write(self, account: Account, work: Callable[[Store, Record], T]) -> T | None:
        with suppress(NotYourRecordError):  # it has been deleted meanwhile
            return await self._backend.write(
                access.acting_for(account.owner),
                lambda store: work(store, store.records.by_id(account.record_id)),
            )
        return None


def _plan(known: Account, store: Store, record: Record) -> Account | None:
    """None if there is nothing to ask for, as when another process has been quicker."""
    account = store.accounts.of(record)
    if not (account and account.is_the_same_as(known) and account.can_go_on(unix_now())):
        return None
    if account.wanted:
        store.accounts.plan(record, _APIS[account.site].plan(account.cursor, account.wanted))
    return store.accounts.of(record)


def _fail(known: Account, fault: Fault, wait: int, store: Store, record: Record) -> None:
    account = store.accounts.of(record)
    if account and account.is_the_same_as(known) and account.can_go_on(unix_now()):
        store.accounts.fail(record, fault, wait)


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
            await self._syncer.catch_up(await self._syncer.current(record_id))
        except Exception:  # it is still due, and must not be asked for again at once
            log.exception("Could not sync record %s", record_id)
            await asyncio.sleep(_REST_AFTER_AN_ERROR_SECONDS)
        finally:
            del self._under_way[record_id]
            if stopped := self._stopped.pop(record_id, None):
                stopped.set()
