"""A file's games, packed into bytes.

Unpickling 100,000 games from a worker would stall the event loop, and a preview has to keep its
games until it is confirmed, perhaps after a restart. One block of bytes serves both: gzipped
JSON lines, each with the columns of a few thousand games.
"""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from io import BytesIO
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import orjson

from core.errors import ShoritsuError
from core.games.identity import traced
from core.games.model import CarriedTotals, Game, Games, Trace
from core.limits import CELLS_AT_ONCE, GAMES_AT_ONCE, MAX_PACKED_BYTES
from core.models import Tally
from core.parsing.cells import Cells

T = TypeVar("T", Game, CarriedTotals)

_CHARACTERS_AT_ONCE = 1_000_000
_NUMPY_AND_FIELDS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS


@dataclass(frozen=True)
class Import:
    """A file that has been read, and where it is to go."""

    record_id: int | None  # None for a record that is yet to be made
    record_name: str
    source: str
    keep_repeats: bool
    batch: bytes  # from `pack`
    league: bool = False
    answers: Sequence[Any] | None = None  # how the user said to read it, for the record to remember


def pack(games: Iterable[Game], totals: Iterable[CarriedTotals] = ()) -> bytes:
    """`totals` is first looked at when `games` has run out."""
    packed = BytesIO()
    with gzip.open(packed, "wb", compresslevel=3) as file:
        parts = chain(
            map(traced, _in_parts(games)), (Games(totals=one) for one in _in_parts(totals))
        )
        for part in parts:
            line = {
                "results": part.results,
                "details": {name: [one.texts, one.codes] for name, one in part.details.items()},
                "played": part.played,
                "totals": [[astuple(each.tally), each.details] for each in part.totals],
                "traces": [[mark, row, facts.hex()] for mark, row, facts in part.traces],
            }
            file.write(orjson.dumps(line, option=_NUMPY_AND_FIELDS) + b"\n")
            if packed.tell() > MAX_PACKED_BYTES:
                raise ShoritsuError(
                    "That file holds more than I can take at once.",
                    "Import it in parts, or delete the columns that you don't need.",
                )
    return packed.getvalue()


def unpack(packed: bytes) -> Iterator[Games]:
    with gzip.open(BytesIO(packed)) as lines:
        for part in map(orjson.loads, lines):
            yield Games(
                part["results"],
                {
                    name: Cells(texts, np.array(codes, np.int64))
                    for name, (texts, codes) in part["details"].items()
                },
                part["played"],
                [CarriedTotals(Tally(*counts), details) for counts, details in part["totals"]],
                traces=[
                    Trace(mark, row, bytes.fromhex(facts)) for mark, row, facts in part["traces"]
                ],
            )


def _in_parts(rows: Iterable[T]) -> Iterator[list[T]]:
    """Each is small enough for the main process to hold, however wide or wordy its rows are."""
    part, characters, names = list[T](), 0, set[str]()
    for row in rows:
        part.append(row)
        characters += sum(map(len, row.details.values()))
        names.update(row.details)
        if (
            len(part) == GAMES_AT_ONCE
            or len(part) * len(names) >= CELLS_AT_ONCE
            or characters >= _CHARACTERS_AT_ONCE
        ):
            yield part
            part, characters, names = [], 0, set()
    if part:
        yield part
