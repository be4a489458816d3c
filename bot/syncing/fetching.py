"""Sends one request to a game site, at the address that the operator set and no other."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from importlib.metadata import version

import aiohttp

from bot.settings import Settings
from core.accounts.model import Answer, Fault, GameSite, Request, SiteError
from core.parsing.text import tidy

USUAL_WAIT_SECONDS = 60  # after a 429. Lichess and lishogi ask for no less
MAX_ANSWER_BYTES = 50 * 2**20  # a month of 12,000 games on Chess.com
# Lishogi may be silent for 70 s between keep-alives.
TIMEOUT = aiohttp.ClientTimeout(total=180, connect=10, sock_read=80)

_LONGEST_WAIT_SECONDS = 86_400
_BROKEN = aiohttp.ClientError, TimeoutError, OSError
_PRODUCT = f"Shoritsu/{version('shoritsu')}"


@dataclass(frozen=True)
class Fetcher:
    addresses: Mapping[GameSite, str]
    contact: str | None = None
    lichess_token: str | None = field(default=None, repr=False)

    async def fetch(self, site: GameSite, request: Request) -> Answer:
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
                    return Answer(b"", unchanged=True)
                if response.status != HTTPStatus.OK:
                    raise _refusal(site, response)
                return await _as_much_as_comes(response)
        except _BROKEN:
            raise SiteError(Fault.OUTAGE) from None

    def _headers(self, site: GameSite, request: Request) -> dict[str, str]:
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


async def _as_much_as_comes(response: aiohttp.ClientResponse) -> Answer:
    body = bytearray()
    try:
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > MAX_ANSWER_BYTES:
                raise SiteError(Fault.CHANGED_FORMAT)
    except _BROKEN:
        return Answer(bytes(body), whole=False)
    etag = response.headers.get("ETag", "")
    return Answer(bytes(body), etag=etag if etag.isascii() and etag.isprintable() else None)


def _refusal(site: GameSite, response: aiohttp.ClientResponse) -> SiteError:
    status, told = response.status, _seconds_in(response.headers.get("Retry-After", ""))
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        exact = told and site is GameSite.CHESSCOM
        return SiteError(Fault.TOLD_TO_WAIT, told if exact else max(told, USUAL_WAIT_SECONDS))
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
        return SiteError(Fault.OUTAGE, told)
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return SiteError(Fault.REFUSED)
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
