"""Reads a cell as a count of games, or as a whole tally."""

import re
from contextlib import suppress

from core.errors import ShoritsuError
from core.limits import MAX_COUNT
from core.models import Tally
from core.parsing.notation import parse_results
from core.parsing.text import fold

# A count is whole, so 1.250 can only be in thousands. 1.000 could be either, and is refused.
_COUNT = re.compile(
    r"\+?(?!\d+\.000$)(?P<digits>\d{1,9}|[1-9]\d{0,2}(?:[., '’]\d{3}){1,2})(?:[.,]00?)?"
    r" ?(?:勝|敗|分け?|引き?分け?|試合|局|戦|回|[wld]|wins?|loss(?:es)?|draws?|games?)?"
)
_SCIENTIFIC = re.compile(r"\d(?:\.\d{1,15})?e\+?0?\d")
_LONGEST_TALLY = 60


def count_in(cell: str) -> int | None:
    text = fold(cell)
    if match := _COUNT.fullmatch(text):
        count = int(re.sub(r"\D", "", match["digits"]))
    elif _SCIENTIFIC.fullmatch(text) and float(text).is_integer():
        count = int(float(text))
    else:
        return None
    return count if count <= MAX_COUNT else None


def tally_in(cell: str) -> Tally | None:
    """Such as `12-3` or `12勝3敗`."""
    with suppress(ShoritsuError):
        if len(cell) <= _LONGEST_TALLY and not (history := parse_results(cell)).sequence:
            return history.carried
    return None
