"""The marks by which a game is known again. They are stored, so their recipes never change.

A fingerprint is a digest of the game's own id, if its source gives one, and otherwise of its
date, result, opponent, side and tag. Its facts are checksums of each name and value that was read.
"""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache
from hashlib import blake2b
from zlib import crc32

from core.games.details import PARTNERS, Field
from core.games.model import Game, Games, Trace
from core.parsing.cells import Cells
from core.parsing.names import name_key, person_key, side_key
from core.parsing.text import fold

# The first letter also stops a spreadsheet from taking a fingerprint for a number.
UNDATED = "u"
FINGERPRINT = re.compile("[gu][0-9a-f]{16}")
IN_A_FINGERPRINT = Field.OPPONENT, Field.SIDE, Field.TAG

_MINUTE_LENGTH = len("2025-01-31T23:59")
_folded = lru_cache(maxsize=2**14)(fold)  # sides and opponents come again and again
_FACT = struct.Struct(">II")
_DECIMAL = re.compile(r"[-+]?\d{1,15}(?:\.\d+)?")
_DATE_OR_TIME = re.compile(r"\d{1,4}(?:[-/.:T ]\d{1,6})+Z?")


def traced(games: Sequence[Game]) -> Games:
    """The games by column, with their traces."""
    played, rows = [game.played for game in games], [game.row for game in games]
    return with_traces(Games.of(games), played, rows, [game.identity for game in games])


def with_traces(
    columns: Games,
    played: Iterable[date | None],
    row_marks: Iterable[int | None],
    identities: Iterable[str | None],
) -> Games:
    """As `traced`, for games that are by column already."""
    minutes = list(map(_to_the_minute, played, columns.played))
    results = Cells.of(columns.results.lower())
    facts: dict[str, Iterable[bytes]] = {
        Field.RESULT: results.spread(_packed(Field.RESULT, results.texts)),
        Field.DATE: _packed(Field.DATE, minutes),
    }
    for name, cells in columns.details.items():
        facts[name] = cells.spread(_packed(name, map(_however_saved, cells.texts)))
    rows = zip(*(facts[name] for name in sorted(facts, key=name_mark)), strict=True)
    marks = map(_fingerprint, identities, minutes, _descriptions(columns))
    return replace(columns, traces=list(map(Trace, marks, row_marks, map(b"".join, rows))))


def fingerprint(game: Game) -> str:
    return traced([game]).traces[0].fingerprint


def row_mark(cells: Iterable[str]) -> int:
    """A checksum of a table's row, whatever its columns are taken to mean."""
    digest = blake2b("\t".join(filter(None, cells)).encode(), digest_size=7).digest()
    return int.from_bytes(digest)


def facts_of(trace: Trace) -> dict[int, int]:
    """The checksum of each value, by its `name_mark`."""
    return dict(_FACT.iter_unpack(trace.facts))


@lru_cache(maxsize=1024)
def name_mark(name: str) -> int:
    return crc32(name_key(name).encode())


def drop_spellings() -> None:
    """Empty the caches that an import needs. Each typed name would otherwise stay in them."""
    for cache in (_folded, _however_saved, person_key):
        cache.cache_clear()


def _packed(name: str, values: Iterable[str]) -> list[bytes]:
    mark = name_mark(name)
    return [_FACT.pack(mark, crc32(value.encode())) if value else b"" for value in values]


@lru_cache(maxsize=2**14)
def _however_saved(value: str) -> str:
    """A value in a form that survives a spreadsheet's respelling of numbers and dates."""
    if _DECIMAL.fullmatch(value):
        return f"{float(value):.15g}"
    if _DATE_OR_TIME.fullmatch(value):
        parts = [int(digits) for digits in re.findall(r"\d+", value)]
        return str([*sorted(parts[:3]), *parts[3:5]] if max(parts[:3]) > 999 else parts)
    return side_key(person_key(value))


def _descriptions(games: Games) -> Iterator[str]:
    """Each game's result and labels, and in a league its players, a line for each."""

    def lines(name: str, blank: str) -> Iterator[str]:
        cells = games.column(name)
        return cells.spread([f"\n{_folded(text)}" if text else blank for text in cells.texts])

    columns = [games.results.lower(), *(lines(name, "\n") for name in IN_A_FINGERPRINT)]
    if Field.PLAYER in games.details:
        seats = zip(*(lines(seat, "") for seat in (Field.PLAYER, *PARTNERS)), strict=True)
        columns.append(player and player + "".join(partners) for player, *partners in seats)
    return map("".join, zip(*columns, strict=True))


def _fingerprint(identity: str | None, minute: str, description: str) -> str:
    if identity:
        return identity if FINGERPRINT.fullmatch(identity) else _digest("g", fold(identity))
    if not minute:
        return _digest(UNDATED, description)
    return _digest("g", f"{minute.lower()}\n{description}")


def _to_the_minute(played: date | None, in_iso: object) -> str:
    """When it was played, less the seconds, which a spreadsheet drops as it saves a file again."""
    if isinstance(played, datetime) and played.tzinfo:
        return played.astimezone(UTC).isoformat(timespec="minutes")
    return str(in_iso or "")[:_MINUTE_LENGTH]


def _digest(letter: str, text: str) -> str:
    return letter + blake2b(text.encode(), digest_size=8).hexdigest()
