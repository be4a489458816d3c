"""Tells which games in a file a record already has.

Two real games may look exactly alike, so a fingerprint is not unique, and what counts is how
many times each one occurs.
"""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from hashlib import blake2b
from operator import eq

from core.models import CarriedTotals, Game
from core.parsing.text import fold

# The first letter also stops a spreadsheet from taking a fingerprint for a number.
UNDATED = "u"
FINGERPRINT = re.compile("[gu][0-9a-f]{16}")

_SAME_LIST = 0.9  # of its rows; the rest may have been corrected since


def fingerprint(game: Game) -> str:
    """Stored with each game, so what goes into it can never change."""
    if game.identity:
        known = FINGERPRINT.fullmatch(game.identity)
        return game.identity if known else _digest("g", fold(game.identity))
    text = "\n".join(map(_folded, (game.result, game.opponent, game.side, game.tag)))
    if game.played is None:
        return _digest(UNDATED, text)
    return _digest("g", f"{_to_the_minute(game.played).lower()}\n{text}")


def new_among_totals(
    known: Sequence[CarriedTotals], found: Sequence[CarriedTotals]
) -> list[CarriedTotals]:
    return list((Counter(found) - Counter(known)).elements())


def find_repeats(known: Sequence[Sequence[str]], found: Sequence[str]) -> list[bool]:
    """For each fingerprint in `found`, whether it is among the `known` ones of each entry."""
    unmatched = Counter(mark for entry in known for mark in entry)
    undated_lists = [[mark for mark in entry if mark[0] == UNDATED] for entry in known]
    undated = iter(
        _continuing(
            [marks for marks in undated_lists if marks],
            [mark for mark in found if mark[0] == UNDATED],
        )
    )
    repeats = []
    for mark in found:
        repeats.append(next(undated) if mark[0] == UNDATED else unmatched[mark] > 0)
        unmatched[mark] -= 1
    return repeats


def _continuing(known: list[list[str]], found: list[str]) -> list[bool]:
    """Every undated win looks the same, so a list repeats an earlier one only row for row."""
    earlier = [mark for entry in known for mark in entry]
    best, start = [False] * len(found), 0
    for entry in known:
        rows = earlier[start : start + len(found)]
        start += len(entry)
        padding = [False] * (len(found) - len(rows))
        grown_below = [*map(eq, rows, found), *padding]
        grown_above = [*padding, *map(eq, rows, found[len(padding) :])]
        for matches in (grown_below, grown_above):
            if sum(matches) >= _SAME_LIST * len(rows) and sum(matches) > sum(best):
                best = matches
    return best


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
