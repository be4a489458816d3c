"""A file's games, packed into bytes.

Unpickling 100,000 objects from a worker would stall the event loop, and a preview has to keep
its games until it is confirmed, perhaps after a restart. One block of bytes serves both.
"""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from datetime import date, datetime
from functools import cached_property
from io import BufferedWriter, BytesIO
from itertools import chain, islice
from typing import Any, Self

import orjson

from core.models import CarriedTotals, Details, Game, Result, Tally
from core.repeats import fingerprint


@dataclass(frozen=True)
class Batch:
    """Gzipped JSON lines: a summary, then a list of values for each game."""

    packed: bytes

    @classmethod
    def of(cls, games: Sequence[Game], totals: Sequence[CarriedTotals] = ()) -> Self:
        columns = list({header: None for game in games for header in game.extras})
        summary = {
            "columns": columns,
            "sequence": "".join(game.result for game in games),
            "fingerprints": " ".join(map(fingerprint, games)),
            "first_played": next((game.played.isoformat() for game in games if game.played), None),
            "totals": [astuple(carried) for carried in totals],
        }
        lines = chain([summary], (_values(game, columns) for game in games))
        packed = BytesIO()
        with BufferedWriter(gzip.open(packed, "wb", compresslevel=1)) as file:
            file.writelines(orjson.dumps(line) + b"\n" for line in lines)
        return cls(packed.getvalue())

    @property
    def columns(self) -> list[str]:
        """The headers in the games' `extras`."""
        return list(self._summary["columns"])

    @property
    def sequence(self) -> str:
        return str(self._summary["sequence"])

    @property
    def fingerprints(self) -> list[str]:
        return str(self._summary["fingerprints"]).split()

    @property
    def first_played(self) -> date | None:
        first = self._summary["first_played"]
        return from_iso(first) if first else None

    @property
    def totals(self) -> list[CarriedTotals]:
        return [
            CarriedTotals(Tally(*counts), Details(*details))
            for counts, details in self._summary["totals"]
        ]

    def games(self) -> Iterator[Game]:
        """Each has its fingerprint as its `identity`."""
        columns = self.columns
        rows = map(orjson.loads, islice(self._lines(), 1, None))
        for letter, mark, row in zip(self.sequence, self.fingerprints, rows, strict=True):
            played, opponent, side, tag, season, rating, opponent_rating, cells = row
            yield Game(
                Result(letter),
                from_iso(played) if played else None,
                opponent,
                side,
                tag,
                season,
                rating,
                opponent_rating,
                by_header(columns, cells),
                mark,
            )

    @cached_property
    def _summary(self) -> Any:
        return orjson.loads(next(self._lines()))

    def _lines(self) -> Iterator[str]:
        with gzip.open(BytesIO(self.packed), "rt", encoding="utf-8", newline="\n") as lines:
            yield from lines


@dataclass(frozen=True)
class Preview:
    """A batch that is waiting to be confirmed."""

    record_id: int | None  # None for a record that is yet to be made
    record_name: str
    source: str
    keep_repeats: bool
    batch: Batch


def from_iso(text: str) -> date:
    return (datetime if "T" in text else date).fromisoformat(text)


def by_header(columns: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    return {header: cell for header, cell in zip(columns, cells, strict=True) if cell}


def _values(game: Game, columns: list[str]) -> list[object]:
    played = game.played.isoformat() if game.played else None
    details = game.opponent, game.side, game.tag, game.season, game.rating, game.opponent_rating
    return [played, *details, [game.extras.get(header, "") for header in columns]]
