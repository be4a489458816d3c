"""A game, and many games by column. Both serve one player's log and a league's results."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, Self, TypeVar

import numpy as np

from core.clock import Clock
from core.games.details import (
    BUILT_IN,
    CALENDAR,
    RATINGS,
    SEATS,
    TEAMS,
    Details,
    Field,
    for_the_other,
    header_for,
    numbers_of,
)
from core.models import OPPOSITE, History, Result, Tally
from core.parsing.cells import Cells, Codes, Flags
from core.parsing.names import Namesakes
from core.stats.arrays import Floats

T = TypeVar("T")

EARLIER, LATER = "earlier", "later"
RESULT_WORDS = {result.value: result.name.lower() for result in Result}


@dataclass(frozen=True, slots=True)
class Game:
    result: Result | None  # None only in a file, for a game that was not finished
    played: date | None = None  # a `datetime` if the time is known; a naive one is the user's
    details: Details = field(default_factory=dict)
    identity: str | None = None  # the same in every export of this game, if its source tells
    place: int = field(default=0, compare=False)  # its row or its number in a file, from 1
    row: int | None = field(default=None, compare=False)  # a checksum of that row's cells

    __iter__ = None  # or Python would count through `__getitem__` for ever

    def __getitem__(self, name: str) -> str:
        return self.details.get(name, "")

    @property
    def players(self) -> tuple[str, str]:
        return self[Field.PLAYER], self[Field.OPPONENT]

    @property
    def teams(self) -> tuple[list[str], list[str]]:
        own, other = ([self[seat] for seat in team if self[seat]] for team in TEAMS)
        return own, other

    @property
    def extras(self) -> Details:
        """The details that are not built in, by header."""
        return {header_for(name): self[name] for name in self.details if name not in BUILT_IN}

    def with_details(self, changes: Mapping[str, str]) -> Self:
        """A blank clears a detail."""
        return replace(self, details=changed(self.details, changes))

    def turned(self) -> Self:
        """As the opponent saw it."""
        details = {for_the_other(name): value for name, value in self.details.items()}
        result, row = self.result and OPPOSITE[self.result], self.row and -self.row
        return replace(self, result=result, details=details, row=row)


@dataclass(frozen=True)
class CarriedTotals:
    """Games that are known only by their totals."""

    tally: Tally
    details: Details = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """What one act added to a record."""

    id: int
    results: History
    details: Details = field(default_factory=dict)
    source: str | None = None  # the name of the file, for an import


class ActKind(StrEnum):
    ADD = auto()
    IMPORT = auto()
    EDIT = auto()
    REMOVE = auto()
    START_SEASON = auto()
    REMOVE_SEASON = auto()
    LINK = auto()
    VOID = auto()  # of all of one reporter's matches
    RETIRE = auto()
    RETURN = auto()
    HIDE_GUESTS = auto()
    LIST_GUESTS = auto()


@dataclass(frozen=True)
class Act:
    """One change to a record's games, which an undo reverses and a redo brings back."""

    id: int | None  # None for an entry that the journal does not have
    kind: ActKind
    games: int = 0  # that it changed or removed, besides what it added
    about: str = ""  # a season, a player, or the two names that were linked
    entry: Entry | None = None  # what it added, unless it is undone
    cards: Sequence[int] = ()  # the live cards that undoing it took a game off

    @property
    def is_bulk(self) -> bool:
        added = self.entry.results.tally.games if self.entry else 0
        return self.games + added > 1 or self.kind not in (
            ActKind.ADD,
            ActKind.EDIT,
            ActKind.REMOVE,
        )


class Trace(NamedTuple):
    """How a game was first read, by which it is known again. `identity` makes and compares them."""

    fingerprint: str
    row: int | None
    facts: bytes


@dataclass(frozen=True)
class Games:
    """Oldest first. A column that was not asked for is absent, or empty."""

    results: str = ""
    details: Mapping[str, Cells] = field(default_factory=dict)
    played: Sequence[str | int | None] = ()  # a stated date or time in ISO form, or a Unix time
    totals: Sequence[CarriedTotals] = ()
    clock: Clock = field(default_factory=Clock)
    traces: Sequence[Trace] = ()
    ids: Sequence[int] = ()  # in the store
    namesakes: Namesakes | None = None  # of all the games that these were chosen from

    @classmethod
    def of(cls, games: Sequence[Game], totals: Sequence[CarriedTotals] = ()) -> Self:
        names = {name: None for game in games for name in game.details}
        return cls(
            "".join([game.result or "" for game in games]),
            {name: Cells.of([game.details.get(name, "") for game in games]) for name in names},
            [game.played.isoformat() if game.played else None for game in games],
            totals,
        )

    def __len__(self) -> int:
        return len(self.results)

    def __iter__(self) -> Iterator[Game]:
        names, blanks = list(self.details), [None] * len(self)
        for result, played, trace, *values in zip(
            self.results,
            self.played or blanks,
            self.traces or blanks,
            *self.details.values(),
            strict=True,
        ):
            details = {name: value for name, value in zip(names, values, strict=True) if value}
            yield Game(Result(result), self._moment(played), details, trace and trace.fingerprint)

    @property
    def history(self) -> History:
        return History(sum((each.tally for each in self.totals), Tally()), self.results)

    @cached_property
    def who(self) -> Namesakes:
        return Namesakes.of(self.meetings()) if self.namesakes is None else self.namesakes

    def meetings(self) -> set[tuple[str, str]]:
        """Each two names that were in a game together."""
        seats = (self.details[seat] for seat in SEATS if seat in self.details)
        return {pair for two in combinations(seats, 2) for pair in zip(*two, strict=True)}

    def take(self, rows: Codes) -> Self:
        """These games, without the totals."""
        places = rows.tolist()

        def some(column: Sequence[T]) -> list[T]:
            return [column[place] for place in places] if column else []

        return type(self)(
            "".join(some(self.results)),
            {name: cells.take(rows) for name, cells in self.details.items()},
            some(self.played),
            clock=self.clock,
            traces=some(self.traces),
            ids=some(self.ids),
            namesakes=self.namesakes,
        )

    def turned(self, rows: Flags) -> Self:
        """With these games told from the opponent's view."""
        names = dict.fromkeys([*self.details, *map(for_the_other, self.details)])
        results = Cells.of(self.results)
        opposites = results.map(lambda one: OPPOSITE[Result(one)])
        turned = self.exchanged(rows, {name: for_the_other(name) for name in names})
        return replace(turned, results="".join(results.where(rows, opposites)))

    def exchanged(self, rows: Flags, sources: Mapping[str, str]) -> Self:
        """In these games, each named detail takes its value from another."""
        taken = {
            name: self.column(name).where(rows, self.column(source))
            for name, source in sources.items()
        }
        return replace(self, details={**self.details, **taken})

    def renamed(self, new_name: Callable[[str], str]) -> Self:
        """With its players' new names, except in a game where that would put one in two seats."""
        seats = {seat: cells.map(new_name) for seat, cells in self.details.items() if seat in SEATS}
        names = ([*filter(None, game)] for game in zip(*seats.values(), strict=True))
        twice = np.array([len(set(game)) < len(game) for game in names], np.bool_)
        kept = {seat: cells.where(twice, self.details[seat]) for seat, cells in seats.items()}
        return replace(self, details={**self.details, **kept})

    def column(self, name: str) -> Cells:
        """A detail or a field, as a table would hold it, with blanks for what is missing."""
        if name in self.details:
            return self.details[name]
        if name in CALENDAR and self.played:
            return self._days().map(lambda day: day and _span_of(day, name))
        match name:
            case Field.RESULT:
                return Cells.of(self.results).map(RESULT_WORDS.__getitem__)
            case Field.HALF:
                return Cells.of([EARLIER] * (half := len(self) // 2) + [LATER] * (len(self) - half))
            case Field.RATING_GAP:
                own, other = map(self.numbers, RATINGS)
                return Cells.of(
                    ["" if math.isnan(gap) else f"{gap:.10g}" for gap in (own - other).tolist()]
                )
            case _:
                return Cells.of([""] * len(self))

    def numbers(self, name: str) -> Floats:
        """NaN for what is missing."""
        cells = self.column(name)
        return np.array(numbers_of(name, cells.texts), np.float64)[cells.codes]

    def instants(self) -> Floats:
        """Each game's Unix time, or NaN."""
        stated = {one for one in self.played if isinstance(one, str)}
        read = {text: self.clock.instant(from_iso(text)) for text in stated}
        times = [read[one] if isinstance(one, str) else one for one in self.played]
        return np.array(times or [None] * len(self), np.float64)

    def _moment(self, played: str | int | None) -> date | None:
        if played is None:
            return None
        return from_iso(played) if isinstance(played, str) else self.clock.local(played)

    def _days(self) -> Cells:
        moments = {played: self._moment(played) for played in set(self.played)}
        days = {key: at and self.clock.day_of(at).isoformat() for key, at in moments.items()}
        return Cells.of([days[played] or "" for played in self.played])


def changed(details: Details, changes: Mapping[str, str]) -> Details:
    return {name: value for name, value in {**details, **changes}.items() if value}


def from_iso(text: str) -> date:
    return (datetime if "T" in text else date).fromisoformat(text)


def _span_of(day: str, unit: str) -> str:
    if unit == Field.WEEK:  # it goes by its Monday
        return (from_iso(day) - timedelta(from_iso(day).weekday())).isoformat()
    return day.rpartition("-")[0] if unit == Field.MONTH else day
