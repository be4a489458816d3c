"""A record's link to an account, and what passes to and from its site."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import Any, NamedTuple, Protocol, TypeAlias

from core.games.model import Games
from core.models import Caller, Owner

Cursor: TypeAlias = dict[str, Any]  # how far a sync has come. It is stored, so its keys are fixed


class GameSite(StrEnum):
    LICHESS = "lichess"
    LISHOGI = "lishogi"
    CHESSCOM = "chess.com"

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def is_live(self) -> bool:
        """Chess.com may list a game only 12 hours later."""
        return self is not GameSite.CHESSCOM


class Want(IntEnum):
    NOTHING = 0
    LATEST = 1  # as few requests as will do, for a live card
    EVERYTHING = 2


class Fault(StrEnum):
    UNKNOWN_USER = auto()
    REFUSED = auto()
    TOLD_TO_WAIT = auto()
    OUTAGE = auto()
    CUT_SHORT = auto()
    CHANGED_FORMAT = auto()
    NO_ROOM = auto()
    NOT_SAVED = auto()

    @property
    def may_pass(self) -> bool:
        return self in (Fault.TOLD_TO_WAIT, Fault.OUTAGE, Fault.CUT_SHORT, Fault.NOT_SAVED)


class SiteError(Exception):
    def __init__(self, fault: Fault, wait: int = 0) -> None:
        super().__init__(fault, wait)
        self.fault = fault
        self.wait = wait  # seconds for which the site must be left alone


class Watcher(NamedTuple):
    """The message that shows a sync's progress."""

    message_id: int
    viewer: Caller
    language: str


@dataclass(frozen=True)
class Account:
    record_id: int
    owner: Owner  # the record's
    site: GameSite
    username: str
    cursor: Cursor
    wanted: Want  # and not yet part of the cursor
    syncing: bool
    added: int  # games, since someone last asked for a sync
    progress: float | None  # through its history, the first time
    asked_at: int
    awaited: bool  # someone asked for a sync, and it has not come to its end
    fault: Fault | None
    failures: int  # in a row
    retry_at: int
    watcher: Watcher | None

    def is_the_same_as(self, other: "Account") -> bool:
        return (self.site, self.username) == (other.site, other.username)

    def can_go_on(self, now: int) -> bool:
        return self.syncing and self.retry_at <= now


class Profile(NamedTuple):
    username: str  # as the site spells it
    cursor: Cursor


@dataclass(frozen=True)
class Request:
    path: str  # under the site's configured address
    query: Mapping[str, str | int] = field(default_factory=dict)
    accept: str = "application/json"
    etag: str | None = None


@dataclass(frozen=True)
class Answer:
    body: bytes
    whole: bool = True
    etag: str | None = None
    unchanged: bool = False  # since the request's `etag`


@dataclass(frozen=True)
class Page:
    """What one answer held. Its games are good even if a fault came after them."""

    cursor: Cursor
    more: bool
    games: Games = field(default_factory=Games)  # in the order that they ended
    ended_at: Sequence[int] = ()
    progress: float | None = None
    fault: Fault | None = None


class Api(Protocol):
    """One site's ways. A sync is `plan`, then `request` and `read` for as long as there is more."""

    def look_up(self, username: str) -> Request: ...

    def profile(self, username: str, answer: Answer) -> Profile: ...

    def plan(self, cursor: Cursor, wanted: Want) -> Cursor: ...

    def request(self, username: str, cursor: Cursor) -> Request: ...

    def read(self, username: str, cursor: Cursor, answer: Answer) -> Page: ...
