"""Reads a cell as a count of games, or as a whole tally."""

import re
from contextlib import suppress

from core.errors import ShoritsuError
from core.limits import MAX_COUNT
from core.models import Tally
from core.parsing.notation import parse_results
from core.parsing.numbers import COMMA, POINT, number
from core.parsing.text import fold

_UNIT = re.compile(
    r"(?:勝|敗|分け?|引き?分け?|試合|局|戦|回|[wld]|wins?|loss(?:es)?|draws?|games?)$"
)
_LONGEST_TALLY = 60


def count_in(cell: str) -> int | None:
    """A count is whole, so 1.250 can only be in thousands. 1.000 could be either, and is none."""
    text = _UNIT.sub("", fold(cell)).rstrip()
    if text.endswith(".000") and number(text, POINT) is not None:
        return None
    for count in (number(text, POINT), number(text, COMMA)):
        if count is not None and count.is_integer():
            return int(count) if 0 <= count <= MAX_COUNT else None
    return None


def tally_in(cell: str) -> Tally | None:
    """Such as `12-3` or `12勝3敗`."""
    with suppress(ShoritsuError):
        if len(cell) <= _LONGEST_TALLY and not (history := parse_results(cell)).sequence:
            return history.carried
    return None
