"""Pages through an account on Lichess or lishogi.

Both list games newest first, by when they began. So the cursor is the spans of time that are yet
to be read, and those that held an unfinished game, which are read again until it has ended.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
from pydantic import BaseModel

from core.accounts.finished import Finished, Sifter, in_order
from core.accounts.lila_games import Listed, Placed
from core.accounts.model import (
    Cursor,
    Fault,
    GameSite,
    GamesPage,
    Profile,
    SiteAnswer,
    SiteError,
    SiteRequest,
    Want,
)
from core.clock import unix_now

GAMES_A_PAGE = 100  # five seconds of the site's time, after which it is someone else's turn

_OVERLAP = 15 * 60_000  # for a game that is listed a little late
_EARLIEST = 1_356_998_400_070  # that Lichess takes as a bound
_NEIGHBOURS = 20  # unfinished games with fewer between them share a request


class _Span(NamedTuple):
    """In Unix milliseconds, without its ends."""

    since: int
    until: int | None  # None for the latest games

    def holds(self, other: "_Span") -> bool:
        reaches = self.until is None or (other.until is not None and other.until <= self.until)
        return self.since <= other.since and reaches


class _Cursor(Sifter, BaseModel):
    unread: list[_Span] = []
    unfinished: list[_Span] = []
    newest: int = 0
    expected: int = 0  # games in the history, until that has been read
    seen: int = 0


class _Counts(BaseModel):
    all: int = 0


class _User(BaseModel):
    id: str
    username: str = ""
    disabled: bool = False
    closed: bool = False
    count: _Counts = _Counts()


@dataclass(frozen=True)
class Lila:
    site: GameSite

    def look_up(self, username: str) -> SiteRequest:
        return SiteRequest(f"/api/user/{username}")

    def profile(self, username: str, answer: SiteAnswer) -> Profile:
        user = _User.model_validate_json(answer.body)
        if user.disabled or user.closed:
            raise SiteError(Fault.UNKNOWN_USER)
        # It will be part of an address, so only its capitals are taken from the answer.
        same = user.username.isascii() and user.username.lower() == username.lower()
        cursor = _Cursor(expected=user.count.all).model_dump(mode="json")
        return Profile(user.username if same else username, cursor)

    def plan(self, cursor: Cursor, wanted: Want) -> Cursor:
        at = _Cursor.model_validate(cursor)
        latest = _Span(max(at.newest - _OVERLAP, 0), None)
        older = [span for span in at.unfinished if not latest.holds(span)]
        if wanted is Want.EVERYTHING:
            spans = [latest, *older, *at.unread]
        else:  # behind the rest, which a poll at every turn would otherwise never let through
            spans = [*at.unread, latest] if at.unread else [latest, *older[:1]]
        at.unread = list(dict.fromkeys(spans))
        return at.model_dump(mode="json")

    def request(self, username: str, cursor: Cursor) -> SiteRequest:
        span = _Cursor.model_validate(cursor).unread[0]
        query: dict[str, str | int] = {"max": GAMES_A_PAGE, "ongoing": "true"}
        if self.site is GameSite.LICHESS:
            query |= {"moves": "false", "opening": "true"}
        if span.since >= _EARLIEST:
            query["since"] = span.since
        if span.until:
            query["until"] = max(span.until, _EARLIEST)
        return SiteRequest(f"/api/games/user/{username}", query, "application/x-ndjson")

    def read(self, username: str, cursor: Cursor, answer: SiteAnswer) -> GamesPage:
        def finished(fields: object) -> Finished | None:
            return Listed.model_validate(fields).finished(self.site, username)

        lines: list[dict[str, Any]] = []
        listed: list[Placed] = []
        fault = None if answer.whole else Fault.CUT_SHORT
        try:
            for fields in _games_in(answer.body):
                lines.append(fields)
                with suppress(ValueError):  # it is skipped below
                    listed.append(Placed.model_validate(fields))
        except SiteError as error:
            fault = error.fault
        at, began = _Cursor.model_validate(cursor), [one.created_at for one in listed]
        if began != sorted(began, reverse=True):  # then nothing tells what has been passed over
            return GamesPage(cursor, True, fault=Fault.CHANGED_FORMAT)
        try:
            games, ended_at = in_order(at.sift(lines, "id", finished))
        except ValueError:
            return GamesPage(cursor, True, fault=Fault.CHANGED_FORMAT)
        at = _after(at, listed, whole=fault is None)
        progress = at.seen / max(at.expected, at.seen + 1) if at.expected else None
        return GamesPage(
            at.model_dump(mode="json"), bool(at.unread), games, ended_at, progress, fault
        )


def _games_in(body: bytes) -> Iterator[dict[str, Any]]:
    lines = body.split(b"\n")
    for number, line in enumerate(lines, 1):
        try:
            fields = orjson.loads(line.strip() or b"{}")
        except orjson.JSONDecodeError:
            cut = number == len(lines) and line.startswith(b"{")
            raise SiteError(Fault.CUT_SHORT if cut else Fault.CHANGED_FORMAT) from None
        if isinstance(fields, dict) and "id" in fields:
            yield fields
        elif fields != {}:  # which only keeps the connection alive
            raise SiteError(Fault.CHANGED_FORMAT)


def _after(at: _Cursor, listed: Sequence[Placed], *, whole: bool) -> _Cursor:
    """Whatever is left of a span goes to the back, so that spans take turns."""
    span, *later = at.unread
    rest = _rest_of(span, listed, at.newest, whole=whole)
    if rest == span:
        return at
    read = _Span(listed[-1].created_at - 1, span.until) if rest else span
    at.unread = [*later, rest] if rest else later
    kept = [one for one in at.unfinished if not read.holds(one)]
    at.unfinished = kept + [
        new for new in _unfinished_among(listed) if not any(one.holds(new) for one in kept)
    ]
    at.seen += sum(span.until is not None or one.created_at > at.newest for one in listed)
    if listed:  # a date in the future must not hide the games before it
        at.newest = max(at.newest, min(listed[0].created_at, 1000 * unix_now()))
    if not at.unread:
        at.expected = at.seen = 0
    return at


def _rest_of(span: _Span, listed: Sequence[Placed], newest: int, *, whole: bool) -> _Span | None:
    """A stream can end early with no sign of it, so a short page alone is not taken for the end."""
    if not listed:
        return None if whole else span
    oldest = listed[-1].created_at
    rest = _Span(span.since, oldest + 1)  # another game may have begun in the same millisecond
    no_further = span.until is not None and oldest + 1 >= span.until
    if not whole:
        return span if no_further else rest
    if len(listed) >= GAMES_A_PAGE:
        if span.until and no_further:
            return _Span(span.since, oldest) if oldest < span.until else None
        return rest
    met_the_last_sync = span.until is None and oldest <= newest
    return None if no_further or met_the_last_sync or oldest <= span.since + 1 else rest


def _unfinished_among(listed: Sequence[Placed]) -> list[_Span]:
    spans: list[_Span] = []
    last = -_NEIGHBOURS
    for place, one in enumerate(listed):
        if one.unfinished:
            until = spans.pop().until if place - last < _NEIGHBOURS else one.created_at + 1
            spans.append(_Span(one.created_at - 1, until))
            last = place
    return spans
