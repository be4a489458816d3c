"""Takes a sync forward, a request at a time. Its place is stored with each page of games."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.syncing.fetching import Fetcher
from bot.syncing.lane import Lane
from commands.kit import Backend
from core.accounts.chesscom import ChessCom
from core.accounts.errors import site_problem
from core.accounts.lila import Lila
from core.accounts.model import Account, Api, Fault, GameSite, Page, Profile, SiteError, Want
from core.clock import unix_now
from core.errors import NoRoomError, NotYourRecordError, ShoritsuError
from core.models import NOBODY, Record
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


class Syncer:
    def __init__(self, backend: Backend, fetcher: Fetcher) -> None:
        self._backend, self._fetcher = backend, fetcher
        self._lanes = {site: Lane(backend, site) for site in GameSite}

    async def look_up(self, site: GameSite, username: str) -> Profile:
        api = _APIS[site]
        try:
            async with asyncio.timeout(LOOK_UP_SECONDS), self._lanes[site].turn():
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
            async with self._lanes[account.site].turn():
                if planned := await self._write(account, partial(_plan, account)):
                    await self._store(planned, await self._next_page(planned))
        except SiteError as error:
            log.info("A sync with %s stopped: %s", account.site, error.fault)
            fault, wait = error.fault, error.wait and error.wait + 1
            await self._write(account, partial(_fail, account, fault, wait))
        return await self.current(account.record_id)

    async def current(self, record_id: int) -> Account | None:
        found = await self._backend.read(NOBODY, lambda store: store.accounts.among({record_id}))
        return found[0] if found else None

    async def _next_page(self, account: Account) -> Page:
        api, name, cursor = _APIS[account.site], account.username, account.cursor
        answer = await self._fetcher.fetch(account.site, api.request(name, cursor))
        try:
            return await self._backend.run(api.read, name, cursor, answer, size=len(answer.body))
        except ShoritsuError:  # the worker had no time or memory for it
            raise SiteError(Fault.NOT_SAVED) from None

    async def _store(self, account: Account, page: Page) -> None:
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
