"""A cup is a tournament, of any format, that a server's league is playing. It stores no result."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from core.models import Record, Result, Tally


class Entrant(NamedTuple):
    team: tuple[str, ...]  # as in a match: mentions or guests' names
    rating: float | None = None  # if one was typed, which then stands for the league's
    tally: Tally | None = None  # likewise


class RulingKind(StrEnum):
    FORFEIT = auto()  # by the first, to the second
    DOUBLE_FORFEIT = auto()
    WITHDRAWAL = auto()
    FRIENDLY = auto()  # a match is no part of it
    FIXTURE = auto()  # a match is, though it came before its fixture was due


class Ruling(NamedTuple):
    """A manager's word. It is stored, by position."""

    kind: str
    first: int
    second: int
    number: int = 0  # of the match that it is about
    after: int = 0  # the id of the latest match when it was made


class CountedMatch(NamedTuple):
    id: int
    number: int
    entry_id: int
    teams: Sequence[Sequence[str]]
    result: Result


@dataclass(frozen=True)
class Cup:
    id: int
    league: Record
    rules: Sequence[Any]  # a `Tournament`'s format, points, first_to and bracket
    entrants: Sequence[Entrant]
    since: int | None  # the id of the latest match at its start. None while members are joining
    rulings: Sequence[Ruling]
    history: Sequence[Any] | None  # a stamp of its results, and how they moved the odds
    language: str | None = None  # of its message

    @property
    def names(self) -> tuple[str, ...]:
        return tuple("/".join(one.team) for one in self.entrants)
