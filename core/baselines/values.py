"""Reads a column's distinct texts as numbers or as dates, in one convention throughout.

A sample decides whether the column is of that kind, and which convention it follows. Texts that
still cannot be read become NaN.
"""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from core.errors import ShoritsuError
from core.parsing.cells import Cells, is_missing
from core.parsing.dates import DateOrder, parse_date
from core.stats.arrays import Floats

_SAMPLE = 200
_READABLE_SHARE = 0.9
_STRAY_WORDS = 2  # such as "unknown", which do not stop a column of numbers being one

_DECORATION = " '’$¥€£円"  # digit grouping and currency
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?")


def _number_pattern(thousands: str, point: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{2,3}})*[{thousands}]\d{{3}}|\d+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?")


# By thousands separator. Text that fits both, such as 1,234, is read in the first.
_NUMBER_PATTERNS = {",": _number_pattern(",", "."), ".": _number_pattern(".", ",")}


def read_numbers(texts: Sequence[str]) -> Floats | None:
    sample = _undecorated(_sample(texts)).split("\n")
    fits = {
        thousands: sum(bool(pattern.fullmatch(text)) for text in sample)
        for thousands, pattern in _NUMBER_PATTERNS.items()
    }
    thousands = max(fits, key=fits.__getitem__)
    if not _enough(fits[thousands], len(sample)):
        return None
    plain = _undecorated(texts).replace(thousands, "").replace(",", ".")
    numbers = np.fromiter(map(_number, plain.split("\n")), np.float64)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def read_days(texts: Sequence[str]) -> Floats | None:
    """Ordinals, as from `date.toordinal`."""
    sample = _sample(texts)
    fits = {order: sum(not math.isnan(_day(text, order)) for text in sample) for order in DateOrder}
    order = max(fits, key=fits.__getitem__)
    if not _enough(fits[order], len(sample)):
        return None
    # With every clock at midnight, a day is parsed once however many timestamps fall on it.
    days = Cells.of(_CLOCK.sub("00:00", _lines(texts)).split("\n"))
    return np.array([_day(text, order) for text in days.texts])[days.codes]


def _sample(texts: Sequence[str]) -> list[str]:
    return [text for text in texts[:: len(texts) // _SAMPLE + 1] if not is_missing(text)]


def _enough(readable: int, tried: int) -> bool:
    strays = tried - readable
    return readable > strays and (strays <= _STRAY_WORDS or readable >= _READABLE_SHARE * tried)


def _lines(texts: Sequence[str]) -> str:
    """One string, since a method call on it is far quicker than a call on each text."""
    return "\n".join([text.replace("\n", " ") for text in texts])


def _undecorated(texts: Sequence[str]) -> str:
    lines = unicodedata.normalize("NFKC", _lines(texts))
    for mark in _DECORATION + "\t\r":
        lines = lines.replace(mark, "")
    return lines.replace("−", "-").replace("%", "e-2")


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _day(text: str, order: DateOrder) -> float:
    try:
        return parse_date(text, order).toordinal()
    except ShoritsuError:
        return math.nan
