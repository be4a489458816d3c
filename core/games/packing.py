"""A file's games, packed into bytes.

Unpickling 100,000 games from a worker would stall the event loop, and a preview has to keep its
games until it is confirmed, perhaps after a restart. One block of bytes serves both: gzipped
JSON lines, each with the columns of a few thousand games.
"""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from io import BytesIO

import numpy as np
import orjson

from core.games.identity import traced
from core.games.model import CarriedTotals, Game, Games, Trace
from core.limits import GAMES_AT_ONCE
from core.models import Tally
from core.parsing.cells import Cells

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


def pack(games: Sequence[Game], totals: Sequence[CarriedTotals] = ()) -> bytes:
    packed = BytesIO()
    with gzip.open(packed, "wb", compresslevel=1) as file:
        for start in range(0, max(len(games), len(totals)), GAMES_AT_ONCE):
            span = slice(start, start + GAMES_AT_ONCE)
            part = traced(games[span])
            line = {
                "results": part.results,
                "details": {name: [one.texts, one.codes] for name, one in part.details.items()},
                "played": part.played,
                "totals": [[astuple(each.tally), each.details] for each in totals[span]],
                "traces": [[mark, row, facts.hex()] for mark, row, facts in part.traces],
            }
            file.write(orjson.dumps(line, option=_NUMPY_AND_FIELDS) + b"\n")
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
