"""Sends requests to a game site one at a time, at the address that the operator set."""

import asyncio
import math
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from importlib.metadata import version
from typing import TypeVar

import aiohttp

from bot.settings import Settings
from bot.turns import Turns
from commands.kit import Backend
from core.accounts.model import Fault, GameSite, SiteAnswer, SiteError, SiteRequest
from core.errors import ShoritsuError
from core.models import NOBODY
from core.parsing.text import tidy
from core.store.owners.accounts import HOLD_SECONDS, SiteTurns

T = TypeVar("T")

USUAL_WAIT_SECONDS = 60  # after a 429. Lichess and lishogi ask for no less
MAX_ANSWER_BYTES = 50 * 2**20  # a month of 12,000 games on Chess.com
# Lishogi may be silent for 70 s between keep-alives.
TIMEOUT = aiohttp.ClientTimeout(total=180, connect=10, sock_read=80)

_LONGEST_WAIT_SECONDS = 86_400
_BROKEN = aiohttp.ClientError, TimeoutError, OSError
_NO_SUCH_USER = re.compile(rb"User \S{1,50} not found")
_PRODUCT = f"Shoritsu/{version('shoritsu')}"
_ASK_EVERY_SECONDS = 0.25


@dataclass(frozen=True)
class Fetcher:
    addresses: Mapping[GameSite, str]
    contact: str | None = None
    lichess_token: str | None = field(default=None, repr=False)

    async def fetch(self, site: GameSite, request: SiteRequest) -> SiteAnswer:
        address = self.addresses[site].rstrip("/") + request.path
        try:
            async with (
                aiohttp.ClientSession(timeout=TIMEOUT) as session,
                session.get(
                    address,
                    params=request.query,
                    headers=self._headers(site, request),
                    allow_redirects=False,
                ) as response,
            ):
                if response.status == HTTPStatus.NOT_MODIFIED and request.etag:
                    return SiteAnswer(b"", unchanged=True)
                if response.status != HTTPStatus.OK:
                    raise await _refusal(site, response)
                return await _as_much_as_comes(response)
        except _BROKEN:
            raise SiteError(Fault.OUTAGE) from None

    def _headers(self, site: GameSite, request: SiteRequest) -> dict[str, str]:
        agent = f"{_PRODUCT} ({self.contact})" if self.contact else _PRODUCT
        headers = {"User-Agent": agent, "Accept": request.accept}
        if request.etag:
            headers["If-None-Match"] = request.etag
        if self.lichess_token and site is GameSite.LICHESS:
            headers["Authorization"] = f"Bearer {self.lichess_token}"
        return headers


def fetcher_for(settings: Settings) -> Fetcher | None:
    """None if linking is turned off."""
    addresses = {
        GameSite.LICHESS: str(settings.lichess_url),
        GameSite.LISHOGI: str(settings.lishogi_url),
        GameSite.CHESSCOM: str(settings.chesscom_url),
    }
    token = settings.lichess_token and tidy(settings.lichess_token.get_secret_value())
    return Fetcher(addresses, settings.contact, token or None) if settings.linking else None


async def _as_much_as_comes(response: aiohttp.ClientResponse) -> SiteAnswer:
    body = bytearray()
    try:
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > MAX_ANSWER_BYTES:
                raise SiteError(Fault.CHANGED_FORMAT)
    except _BROKEN:
        return SiteAnswer(bytes(body), whole=False)
    etag = response.headers.get("ETag", "")
    return SiteAnswer(bytes(body), etag=etag if etag.isascii() and etag.isprintable() else None)


async def _refusal(site: GameSite, response: aiohttp.ClientResponse) -> SiteError:
    status, told = response.status, _seconds_in(response.headers.get("Retry-After", ""))
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        exact = told and site is GameSite.CHESSCOM
        return SiteError(Fault.TOLD_TO_WAIT, told if exact else max(told, USUAL_WAIT_SECONDS))
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
        return SiteError(Fault.OUTAGE, told)
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return SiteError(Fault.REFUSED)
    if status == HTTPStatus.NOT_FOUND and site is GameSite.CHESSCOM:
        # Its internal errors have the same status and the same code, 0. Only the message differs.
        no_such_user = _NO_SUCH_USER.search((await _as_much_as_comes(response)).body)
        return SiteError(Fault.UNKNOWN_USER if no_such_user else Fault.OUTAGE)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        # Lichess shows its "not found" page to a client that it does not accept.
        blocked = site is GameSite.LICHESS and response.content_type == "text/html"
        return SiteError(Fault.REFUSED if blocked else Fault.UNKNOWN_USER)
    return SiteError(Fault.CHANGED_FORMAT)  # a redirect too, which is never followed


def _seconds_in(retry_after: str) -> int:
    """It is a number of seconds, or a date."""
    try:
        moment = parsedate_tz(retry_after)
        seconds = math.ceil(mktime_tz(moment) - time.time() if moment else float(retry_after))
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), _LONGEST_WAIT_SECONDS)


class SiteQueue:
    """Users take turns at a site here, and processes in the database."""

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
