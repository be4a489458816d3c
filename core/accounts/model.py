"""A record's link to an account: its username, what passes to and from its site, and faults."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import Any, NamedTuple, Protocol, TypeAlias
from unicodedata import normalize

from core.errors import N_, ShoritsuError, Verbatim
from core.games.model import Games
from core.models import Caller, Owner
from core.parsing.text import tidy

Cursor: TypeAlias = dict[str, Any]  # how far a sync has come. It is stored, so its keys are fixed

# It becomes part of an address, so it can hold nothing that means something there.
_USERNAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{1,29}")
_PROFILE = re.compile(
    r"(?:https?://)?(?:www\.)?(?:(lichess|lishogi)\.org/@|(chess\.com)/(?:[a-z-]{2,5}/)?member)"
    r"/([^/?#]+).*",
    re.IGNORECASE | re.ASCII,
)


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

    @property
    def skipped(self) -> int:
        """Games that could not be read, or that are not this account's."""
        return int(self.cursor.get("skipped", 0))

    def is_the_same_as(self, other: "Account") -> bool:
        return (self.site, self.username) == (other.site, other.username)

    def can_go_on(self, now: int) -> bool:
        return self.syncing and self.retry_at <= now


class Profile(NamedTuple):
    username: str  # as the site spells it
    cursor: Cursor


@dataclass(frozen=True)
class SiteRequest:
    path: str  # under the site's configured address
    query: Mapping[str, str | int] = field(default_factory=dict)
    accept: str = "application/json"
    etag: str | None = None


@dataclass(frozen=True)
class SiteAnswer:
    body: bytes
    whole: bool = True
    etag: str | None = None
    unchanged: bool = False  # since the request's `etag`


@dataclass(frozen=True)
class GamesPage:
    """What one answer held. Its games are good even if a fault came after them."""

    cursor: Cursor
    more: bool
    games: Games = field(default_factory=Games)  # in the order that they ended
    ended_at: Sequence[int] = ()
    progress: float | None = None
    fault: Fault | None = None


class Api(Protocol):
    """One site's ways. A sync is `plan`, then `request` and `read` for as long as there is more."""

    def look_up(self, username: str) -> SiteRequest: ...

    def profile(self, username: str, answer: SiteAnswer) -> Profile: ...

    def plan(self, cursor: Cursor, wanted: Want) -> Cursor: ...

    def request(self, username: str, cursor: Cursor) -> SiteRequest: ...

    def read(self, username: str, cursor: Cursor, answer: SiteAnswer) -> GamesPage: ...


_TRY_LATER = N_("Nothing is lost. Try {command[record link]} again later.")
_WORDING = {
    Fault.UNKNOWN_USER: (
        N_("{site} has no open account called {name}."),
        N_("Check the spelling and the site. It may have been closed or renamed."),
    ),
    Fault.REFUSED: (
        N_("{site} turned my request away."),
        N_("Nothing is lost. Ask whoever runs me to check SHORITSU_CONTACT."),
    ),
    Fault.TOLD_TO_WAIT: (
        N_("{site} has asked me to slow down."),
        N_("Nothing is lost. Try {command[record link]} again in {seconds:,} s."),
    ),
    Fault.OUTAGE: (N_("{site} is not answering."), _TRY_LATER),
    Fault.CUT_SHORT: (N_("The answer from {site} broke off partway."), _TRY_LATER),
    Fault.CHANGED_FORMAT: (
        N_("{site} answered in a form that I can't read, so it may have changed."),
        N_(
            "Nothing is lost. Ask whoever runs me to upgrade Shoritsu. "
            "Meanwhile, {command[record import]} takes the site's files."
        ),
    ),
    Fault.NO_ROOM: (
        N_("There is no room for more games from {site}."),
        N_(
            "Make room with {command[record export]} and {command[record delete]}, or link a new "
            "record. {command[record link]} then goes on from here."
        ),
    ),
    Fault.NOT_SAVED: (N_("I could not save the games from {site}."), _TRY_LATER),
}


def site_problem(fault: Fault, site: GameSite, username: str, seconds: int) -> ShoritsuError:
    facts = {"site": Verbatim(site.label), "name": username, "seconds": max(seconds, 1)}
    return ShoritsuError(*_WORDING[fault], **facts)


def linking_is_off() -> ShoritsuError:
    return ShoritsuError(
        "Whoever runs me has turned off links to game sites.",
        "Download your games from the site, and use {command[record import]}.",
    )


def read_account(site: GameSite | None, typed: str) -> tuple[GameSite, str]:
    """The address of a profile tells the site too. It is read, and never requested."""
    username = normalize("NFKC", tidy(typed)).removeprefix("@")
    if profile := _PROFILE.fullmatch(username):
        its_site, username = GameSite((profile[1] or profile[2]).lower()), profile[3]
        if site not in (None, its_site):
            raise ShoritsuError(
                "That profile is on {site}, which is not the site that you chose.",
                "Change {option[site]}, or give the username alone.",
                site=Verbatim(its_site.label),
            )
        site = its_site
    if not _USERNAME.fullmatch(username):
        raise ShoritsuError(
            "{name} can't be a username.",
            "Give it as your profile shows it: 2 to 30 letters, digits, hyphens or underscores.",
            name=tidy(typed),
        )
    if site is None:
        raise ShoritsuError(
            "I can't tell which site {name} plays on.",
            "Choose lichess, lishogi or chess.com in {option[site]}.",
            name=username,
        )
    return site, username
