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
from operator import attrgetter
from typing import Any, Self

import orjson

from core.games.identity import fingerprint
from core.models import CarriedTotals, Details, Game, Tally

_AT_ONCE = 2_000  # bounds the memory that storing a batch takes
_AS_THEY_ARE = "played", "opponent", "side", "tag", "season", "rating", "opponent_rating"


@dataclass(frozen=True)
class Batch:
    """Gzipped JSON lines: a summary, then the games' columns, a few thousand games a line."""

    packed: bytes

    @classmethod
    def of(cls, games: Sequence[Game], totals: Sequence[CarriedTotals] = ()) -> Self:
        columns = list({header: None for game in games for header in game.extras})
        starts = range(0, len(games), _AT_ONCE)
        summary = {
            "columns": columns,
            "sequence": "".join(game.result for game in games),
            "fingerprints": " ".join(map(fingerprint, games)),
            "first_played": next((game.played.isoformat() for game in games if game.played), None),
            "totals": [astuple(carried) for carried in totals],
        }
        lines = chain([summary], (_by_column(games[at : at + _AT_ONCE], columns) for at in starts))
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

    def parts(self) -> Iterator[dict[str, list[Any]]]:
        """The games by column. `played` is in ISO form, and `extras` is a JSON list."""
        sequence, fingerprints = self.sequence, self.fingerprints
        for number, line in enumerate(islice(self._lines(), 1, None)):
            span = slice(number * _AT_ONCE, (number + 1) * _AT_ONCE)
            yield orjson.loads(line) | {
                "result": [*sequence[span]],
                "fingerprint": fingerprints[span],
            }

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


def _by_column(games: Sequence[Game], headers: list[str]) -> dict[str, list[Any]]:
    def cells(game: Game) -> str:
        return orjson.dumps([game.extras.get(header, "") for header in headers]).decode()

    return {name: list(map(attrgetter(name), games)) for name in _AS_THEY_ARE} | {
        "extras": [cells(game) if game.extras else None for game in games]
    }
