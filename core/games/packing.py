"""A file's games, packed into bytes.

Unpickling 100,000 games from a worker would stall the event loop, and a preview has to keep its
games until it is confirmed, perhaps after a restart. One block of bytes serves both: gzipped
JSON lines, each with the columns of a few thousand games.
"""

import gzip
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from datetime import date
from io import BytesIO
from itertools import chain, repeat, takewhile
from operator import indexOf
from typing import Any, TypeVar

import numpy as np
import orjson

from core.errors import ShoritsuError
from core.games.identity import traced, with_traces
from core.games.model import CarriedTotals, Game, Games, Trace, from_iso
from core.games.repeats import totals_key
from core.limits import CELLS_AT_ONCE, GAMES_AT_ONCE, MAX_PACKED_BYTES
from core.models import History, Result, Tally
from core.parsing.cells import Cells

T = TypeVar("T", Game, CarriedTotals)

_NOTE, _COMPRESSION = "note", 3
_NOTE_LINE = b'{"note"'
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

    @property
    def settings(self) -> dict[str, Any]:
        """Those of the record that it was exported from."""
        return note_in(self.batch, "settings") or {}

    @property
    def lines(self) -> list[int]:
        """Each game's place in the file, unless they run in order."""
        return note_in(self.batch, "lines") or []

    def with_settings(self, settings: Mapping[str, Any]) -> "Import":
        return (
            replace(self, batch=with_note(self.batch, settings, "settings")) if settings else self
        )


@dataclass(frozen=True)
class GameRows(Sequence[Game]):
    """A table's games, still by column. Most logs are packed without a `Game` being made."""

    results: Sequence[Result | None]
    played: Sequence[date | None]
    details: Mapping[str, Sequence[str]]
    places: Sequence[int]
    marks: Sequence[int]

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[one] for one in range(len(self))[at]]
        details = {name: cells[at] for name, cells in self.details.items() if cells[at]}
        return Game(
            self.results[at], self.played[at], details, None, self.places[at], self.marks[at]
        )

    def traced(self, span: slice) -> Games:
        filled = {name: some for name, cells in self.details.items() if any(some := cells[span])}
        # A record lists its details in the order that they first have a value.
        names = sorted(filled, key=lambda name: indexOf(map(bool, filled[name]), True))
        columns = Games(
            "".join([result or "" for result in self.results[span]]),
            {name: Cells.of(filled[name]) for name in names},
            [played.isoformat() if played else None for played in self.played[span]],
        )
        return with_traces(columns, self.played[span], self.marks[span], repeat(None))

    def spans(self) -> Iterator[slice]:
        """Runs of rows that are no larger than those of `_in_parts`."""
        start, most = 0, min(GAMES_AT_ONCE, CELLS_AT_ONCE // (len(self.details) or 1))
        while start < len(self):
            size, columns = most, self.details.values()
            while (
                sum(len("".join(one[start : start + size])) for one in columns)
                > _CHARACTERS_AT_ONCE
            ):
                size //= 2
            yield slice(start, start := start + size)


@dataclass
class Contents:
    """What a preview and a plan need to know of some packed games, without their text."""

    results: str = ""
    dates: list[str] = field(default_factory=list)  # in ISO form, of the games that have one
    names: set[str] = field(default_factory=set)  # of details
    details_held: list[int] = field(default_factory=list)  # by each game
    facts_bytes: list[int] = field(default_factory=list)  # in each game's trace
    tallies: list[Tally] = field(default_factory=list)  # of the carried totals
    totals_keys: list[int] = field(default_factory=list)
    last: Game | None = None

    def add(self, part: Games) -> None:
        self.results += part.results
        self.dates += map(str, filter(None, part.played))
        self.names.update(part.details)
        held = (np.array(list(map(bool, one.texts)))[one.codes] for one in part.details.values())
        self.details_held += sum(held, np.zeros(len(part), np.int64)).tolist()
        self.facts_bytes += (len(trace.facts) for trace in part.traces)
        self.tallies += (totals.tally for totals in part.totals)
        self.totals_keys += map(totals_key, part.totals)
        self.last = next(iter(part.take(np.array([-1])))) if part else self.last

    @property
    def history(self) -> History:
        return History(sum(self.tallies, Tally()), self.results)

    @property
    def span(self) -> list[date]:
        """When the first and the last dated games were played, if any has a date."""
        return list(map(from_iso, self.dates[:1] + self.dates[-1:]))


def pack(
    games: Iterable[Game],
    totals: Iterable[CarriedTotals] = (),
    watch: Callable[[Games], None] = lambda _part: None,
) -> bytes:
    """Games as one block of bytes. `watch` sees each part, and `totals` is read after `games`."""
    parts = (
        map(games.traced, games.spans())
        if isinstance(games, GameRows)
        else map(traced, _in_parts(games))
    )
    packed = BytesIO()
    with gzip.open(packed, "wb", _COMPRESSION) as file:
        for part in chain(parts, (Games(totals=one) for one in _in_parts(totals))):
            watch(part)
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
    lines = _lines_out_of_order(games)
    return with_note(packed.getvalue(), lines, "lines") if lines else packed.getvalue()


def unpack(packed: bytes) -> Iterator[Games]:
    with gzip.open(BytesIO(packed)) as lines:
        for part in map(orjson.loads, lines):
            if _NOTE in part:
                continue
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


def with_note(packed: bytes, note: object, about: str | None = None) -> bytes:
    """The games with something to keep beside them, on a line that `unpack` passes over."""
    line = orjson.dumps({_NOTE: note, "about": about}, option=_NUMPY_AND_FIELDS) + b"\n"
    return gzip.compress(line, _COMPRESSION) + packed


def note_in(packed: bytes, about: str | None = None) -> Any:
    """What `with_note` added, or None."""
    with gzip.open(BytesIO(packed)) as lines:
        notes = map(orjson.loads, takewhile(lambda line: line.startswith(_NOTE_LINE), lines))
        return next((one[_NOTE] for one in notes if one.get("about") == about), None)


def _lines_out_of_order(games: Iterable[Game]) -> list[int]:
    listed = games if isinstance(games, list) else []
    lines = list(games.places) if isinstance(games, GameRows) else [one.place for one in listed]
    return [] if sorted(lines) in (lines, lines[::-1]) else lines


def _in_parts(rows: Iterable[T]) -> Iterator[list[T]]:
    """Runs of rows that the main process can hold, however wide or wordy they are."""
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
