"""Pages through an account on Chess.com, which files games under the month that they ended in."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field

from core.accounts.finished import (
    PGN_RESULTS,
    Finished,
    Sifter,
    from_pgn,
    in_order,
    pgn_tags,
    seat_of,
    seen_by,
    utc_tags,
)
from core.accounts.model import Cursor, Fault, GamesPage, Profile, SiteAnswer, SiteRequest, Want
from core.limits import MAX_NAME_LENGTH
from core.models import Result
from core.parsing.text import tidy

_LIST = "archives"  # of the months
_MONTH = re.compile(r"/([0-9]{4}/[0-9]{2})/?\Z")
_MONTHS_STILL_OPEN = 2  # a month's last games may be listed after the next one's first
_OWN_TAGS = re.compile(r'^\[(?!White |Black )\w+ "[^"\n]*"\]$', re.MULTILINE)
_AGAINST_A_BOT = re.compile(r'^\[Event "Play vs (?:Coach|Bot)"\]', re.MULTILINE)
_DRAWS = {"agreed", "repetition", "stalemate", "insufficient", "50move", "timevsinsufficient"}


class _Cursor(Sifter, BaseModel):
    unread: list[str] = []  # as their addresses end: 2025/03
    open: dict[str, str | None] = {}  # the latest months, each with its ETag
    expected: int = 0  # months in the history, until that has been read


class _Archives(BaseModel):
    archives: list[str]

    def months(self) -> list[str]:
        """Newest first. The addresses themselves are never requested."""
        found = [_MONTH.search(address) for address in self.archives]
        if not all(found):
            raise ValueError("an archive is not a month's")
        return sorted({month[1] for month in found if month}, reverse=True)


class _Player(BaseModel):
    username: Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
    result: str
    rating: int | None = None


class _Listed(BaseModel):
    url: str
    end_time: Annotated[int, Field(gt=10**9, lt=10**10)]
    white: _Player
    black: _Player
    pgn: str | None = None
    time_control: str | None = None
    rules: str = "chess"
    rated: bool | None = None

    def finished(self, username: str) -> Finished | None:
        if _AGAINST_A_BOT.search(self.pgn or ""):
            return None
        white, black = self.white, self.black
        seat = seat_of(username, [white.username, black.username])
        # These come last, and so stand. The PGN keeps the names that the players had then.
        tags = {
            "Site": "Chess.com",
            "White": white.username,
            "Black": black.username,
            "Result": PGN_RESULTS[self._result()],
            "WhiteElo": white.rating,
            "BlackElo": black.rating,
            "TimeControl": self.time_control,
            "Link": self.url,
        }
        own = _OWN_TAGS.findall(self.pgn or "")
        if not own:
            tags["Variant"] = None if self.rules == "chess" else self.rules.capitalize()
            tags |= utc_tags(datetime.fromtimestamp(self.end_time, UTC))
        game = from_pgn("\n".join([*own, pgn_tags(tags)]))
        game = replace(game, played=game.played or datetime.fromtimestamp(self.end_time, UTC))
        game = seen_by(game, first_player=seat == 0, address=tidy(self.url), rated=self.rated)
        return Finished(game, self.end_time)

    def _result(self) -> Result:
        results = self.white.result, self.black.result
        if results.count("win") == 1:
            return Result.WIN if results[0] == "win" else Result.LOSS
        if results[0] != results[1] and not _DRAWS.issuperset(results):
            raise ValueError("it should have a winner")
        return Result.DRAW


class _Month(BaseModel):
    games: list[dict[str, Any]]


class ChessCom:
    def look_up(self, username: str) -> SiteRequest:
        return SiteRequest(_path(username, _LIST))

    def profile(self, username: str, answer: SiteAnswer) -> Profile:
        months = _Archives.model_validate_json(answer.body).months()
        return Profile(username, _Cursor(expected=len(months)).model_dump())

    def plan(self, cursor: Cursor, wanted: Want) -> Cursor:  # noqa: ARG002  (it is never polled)
        at = _Cursor.model_validate(cursor)
        at.unread = list(dict.fromkeys([_LIST, *at.unread]))
        return at.model_dump()

    def request(self, username: str, cursor: Cursor) -> SiteRequest:
        at = _Cursor.model_validate(cursor)
        return SiteRequest(_path(username, at.unread[0]), etag=at.open.get(at.unread[0]))

    def read(self, username: str, cursor: Cursor, answer: SiteAnswer) -> GamesPage:
        if not answer.whole:
            return GamesPage(cursor, True, fault=Fault.CUT_SHORT)
        at, finished = _Cursor.model_validate(cursor), []
        part = at.unread.pop(0)
        try:
            if part == _LIST:
                _add_months(at, _Archives.model_validate_json(answer.body).months())
            elif not answer.unchanged:
                month = _Month.model_validate_json(answer.body)
                finished = at.sift(
                    month.games, "url", lambda one: _Listed.model_validate(one).finished(username)
                )
                if part in at.open:
                    at.open[part] = answer.etag
        except ValueError:
            return GamesPage(cursor, True, fault=Fault.CHANGED_FORMAT)
        at.expected = max(at.expected, len(at.unread)) if at.expected and at.unread else 0
        progress = 1 - len(at.unread) / at.expected if at.expected else None
        return GamesPage(at.model_dump(), bool(at.unread), *in_order(finished), progress)


def _add_months(at: _Cursor, months: list[str]) -> None:
    due = [month for month in months if month >= min(at.open, default="")]
    at.unread = sorted({*at.unread, *due}, reverse=True)
    if months:
        at.open = {month: at.open.get(month) for month in months[:_MONTHS_STILL_OPEN]}


def _path(username: str, part: str) -> str:
    return f"/pub/player/{username.lower()}/games/{part}"
