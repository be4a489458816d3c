"""A record's games as columns, which cross to a worker far more cheaply than `Game`s do."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from core.clock import Clock
from core.games.packing import from_iso
from core.models import Game, Result
from core.parsing.text import fold


class Field(StrEnum):
    """A column that any record may have. Those from a file go by their headers."""

    SIDE = "side"
    HALF = "half"
    SEASON = "season"
    MONTH = "month"
    TAG = "tag"
    OPPONENT = "opponent"
    DATE = "date"
    RATING = "rating"
    OPPONENT_RATING = "opponent_rating"
    RATING_GAP = "rating_gap"
    RESULT = "result"


FIELDS = frozenset(Field)
LABELS = Field.SIDE, Field.SEASON, Field.TAG, Field.OPPONENT
EARLIER, LATER = "earlier", "later"
RESULT_WORDS = {result.value: result.name.lower() for result in Result}


def imported_names(headers: Iterable[str]) -> dict[str, str]:
    """The name of each imported column: its header, lengthened if a field has taken that."""
    taken: set[str] = {*FIELDS}
    names = {}
    for header in headers:
        name = header
        while fold(name) in taken:
            name += "_"
        taken.add(fold(name))
        names[header] = name
    return names


@dataclass(frozen=True)
class GameColumns:
    """Each column has one value a game, oldest first. Typed games have only their results."""

    results: str
    labels: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    ratings: Sequence[float | None] = ()
    opponent_ratings: Sequence[float | None] = ()
    played: Sequence[str | int | None] = ()  # a local time in ISO form, or a Unix time
    clock: Clock = field(default_factory=Clock)
    extras: Sequence[str | None] = ()  # JSON lists, left for the worker to parse
    extra_names: Sequence[Sequence[str]] = ()  # of the cells in each of those lists

    def cells(self, names: Sequence[str]) -> dict[str, Sequence[str]]:
        """These columns as a table would hold them, with blanks for what is missing."""
        imported = self._imported([name for name in names if name not in FIELDS])
        return {name: imported[name] if name in imported else self._field(name) for name in names}

    def rated(self, rows: Iterable[int]) -> Iterator[Game]:
        """The results and ratings of those games whose opponent has a rating."""
        for row in rows if self.opponent_ratings else ():
            if (against := self.opponent_ratings[row]) is not None:
                result = Result(self.results[row])
                yield Game(result, rating=self.ratings[row], opponent_rating=against)

    def _field(self, name: str) -> list[str]:
        match name:
            case Field.RESULT:
                return [RESULT_WORDS[letter] for letter in self.results]
            case Field.HALF:
                earlier = len(self.results) // 2
                return [EARLIER] * earlier + [LATER] * (len(self.results) - earlier)
            case Field.DATE:
                return self._days()
            case Field.MONTH:
                return [day.rpartition("-")[0] for day in self._days()]
            case Field.RATING:
                return _written(self.ratings)
            case Field.OPPONENT_RATING:
                return _written(self.opponent_ratings)
            case Field.RATING_GAP:
                pairs = zip(self.ratings, self.opponent_ratings, strict=True)
                return _written(None if a is None or b is None else a - b for a, b in pairs)
            case _:
                return [label or "" for label in self.labels[name]]

    def _days(self) -> list[str]:
        def day(played: str | int) -> str:
            moment = from_iso(played) if isinstance(played, str) else self.clock.local(played)
            return self.clock.day_of(moment).isoformat()

        return ["" if played is None else day(played) for played in self.played]

    def _imported(self, names: Sequence[str]) -> dict[str, list[str]]:
        columns = {name: [""] * len(self.results) for name in names}
        seen: dict[str, str] = {}  # so that equal cells share their memory
        for row, packed in enumerate(self.extras if names else ()):
            for name, cell in zip(self.extra_names[row], json.loads(packed or "[]"), strict=False):
                if cell and name in columns:
                    columns[name][row] = seen.setdefault(cell, cell)
        return columns


def _written(numbers: Iterable[float | None]) -> list[str]:
    return ["" if number is None else f"{number:.10g}" for number in numbers]
