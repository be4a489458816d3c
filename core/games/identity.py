"""The marks by which a game is known again. They are stored, so their recipes never change.

A fingerprint is a digest of the game's own id, if its source gives one, and otherwise of its
date, result, opponent, side and tag. Its facts are checksums of each name and value that was read.
"""

import re
import struct
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache
from hashlib import blake2b
from zlib import crc32

from core.games.details import PARTNERS, Field
from core.games.model import Game, Games, Trace
from core.parsing.names import name_key, person_key, side_key
from core.parsing.text import fold

# The first letter also stops a spreadsheet from taking a fingerprint for a number.
UNDATED = "u"
FINGERPRINT = re.compile("[gu][0-9a-f]{16}")
IN_A_FINGERPRINT = Field.OPPONENT, Field.SIDE, Field.TAG

_FACT = struct.Struct(">II")
_DECIMAL = re.compile(r"[-+]?\d{1,15}(?:\.\d+)?")
_DATE_OR_TIME = re.compile(r"\d{1,4}(?:[-/.:T ]\d{1,6})+Z?")


def traced(games: Sequence[Game]) -> Games:
    """The games by column, with their traces."""
    columns = Games.of(games)
    minutes = [_to_the_minute(game.played) if game.played else "" for game in games]
    results = {letter: _packed(Field.RESULT, letter.lower()) for letter in set(columns.results)}
    facts = {
        Field.RESULT.value: [results[letter] for letter in columns.results],
        Field.DATE.value: [_packed(Field.DATE, minute) for minute in minutes],
    }
    for name, cells in columns.details.items():
        each = [_packed(name, _however_saved(text)) for text in cells.texts]
        facts[name] = [each[code] for code in cells.codes.tolist()]
    rows = zip(*(facts[name] for name in sorted(facts, key=name_mark)), strict=True)
    traces = [
        Trace(fingerprint(game, minute), game.row, b"".join(row))
        for game, minute, row in zip(games, minutes, rows, strict=True)
    ]
    return replace(columns, traces=traces)


def fingerprint(game: Game, minute: str = "") -> str:
    """`minute` is when it was played, if that has been worked out already."""
    if game.identity:
        known = FINGERPRINT.fullmatch(game.identity)
        return game.identity if known else _digest("g", fold(game.identity))
    text = "\n".join(map(_folded, (game.result, *map(game.details.get, IN_A_FINGERPRINT))))
    if game[Field.PLAYER]:  # in a league
        text += "\n" + _folded(game[Field.PLAYER])
        text += "".join("\n" + _folded(game[seat]) for seat in PARTNERS if game[seat])
    if game.played is None:
        return _digest(UNDATED, text)
    return _digest("g", f"{(minute or _to_the_minute(game.played)).lower()}\n{text}")


def row_mark(cells: Iterable[str]) -> int:
    """The same for a table's row whatever its columns are taken to mean."""
    digest = blake2b("\t".join(filter(None, cells)).encode(), digest_size=7).digest()
    return int.from_bytes(digest)


def facts_of(trace: Trace) -> dict[int, int]:
    """The checksum of each value, by its `name_mark`."""
    return dict(_FACT.iter_unpack(trace.facts))


@lru_cache(maxsize=1024)
def name_mark(name: str) -> int:
    return crc32(name_key(name).encode())


def _packed(name: str, value: str) -> bytes:
    return _FACT.pack(name_mark(name), crc32(value.encode())) if value else b""


@lru_cache(maxsize=2**14)
def _however_saved(value: str) -> str:
    """A spreadsheet respells the numbers and dates in a file that it saves again."""
    if _DECIMAL.fullmatch(value):
        return f"{float(value):.15g}"
    if _DATE_OR_TIME.fullmatch(value):
        parts = [int(digits) for digits in re.findall(r"\d+", value)]
        return str([*sorted(parts[:3]), *parts[3:5]] if max(parts[:3]) > 999 else parts)
    return side_key(person_key(value))


def _to_the_minute(played: date) -> str:
    """A spreadsheet drops the seconds when it saves a file again."""
    if not isinstance(played, datetime):
        return played.isoformat()
    return (played.astimezone(UTC) if played.tzinfo else played).isoformat(timespec="minutes")


@lru_cache(maxsize=2**14)  # results, sides and opponents come again and again
def _folded(fact: str | None) -> str:
    return fold(fact) if fact else ""


def _digest(letter: str, text: str) -> str:
    return letter + blake2b(text.encode(), digest_size=8).hexdigest()
