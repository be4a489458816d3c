"""Reads a cell as a count of games, or as a whole tally."""

import re
from contextlib import suppress

from core.errors import ShoritsuError
from core.limits import MAX_COUNT
from core.models import Tally
from core.notation import parse_results
from core.text import fold

# 1.234 is refused, as it may be a rate in the wrong column as well as a thousand and more.
_COUNT = re.compile(
    r"\+?(?P<digits>\d{1,9}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,2})(?:[.,]00?)?"
    r" ?(?:勝|敗|分け?|引き?分け?|試合|局|戦|回|[wld]|wins?|loss(?:es)?|draws?|games?)?"
)
_LONGEST_TALLY = 60


def count_in(cell: str) -> int | None:
    match = _COUNT.fullmatch(fold(cell))
    count = int(re.sub(r"\D", "", match["digits"])) if match else None
    return count if count is not None and count <= MAX_COUNT else None


def tally_in(cell: str) -> Tally | None:
    """Such as `12-3` or `12勝3敗`."""
    with suppress(ShoritsuError):
        if len(cell) <= _LONGEST_TALLY and not (history := parse_results(cell)).sequence:
            return history.carried
    return None
