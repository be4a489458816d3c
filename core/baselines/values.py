"""Decides from a sample whether a column's distinct texts are numbers or dates, and reads them.

The few texts that are neither become NaN.
"""

import re
from collections.abc import Callable, Sequence

import numpy as np

from core.baselines.results import Strays
from core.parsing.cells import Cells, is_missing
from core.parsing.dates import AmbiguousDateError, DateOrder, could_be_date, dates_in
from core.parsing.numbers import amount, numbers_in
from core.stats.arrays import Floats

_SAMPLE = 200
_READABLE_SHARE = 0.9
_STRAY_WORDS = 2  # such as "unknown", which do not stop a column of numbers being one
_TIME_OF_DAY = re.compile(r"(?<![\d:])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?")


def read_numbers(texts: Sequence[str], header: str = "") -> Floats | None:
    if not _nearly_all(texts, lambda text: amount(text) is not None):
        return None
    return np.array(numbers_in(texts, header), np.float64)


def read_days(texts: Sequence[str], order: DateOrder | None = None) -> Floats | None:
    """Ordinals, as from `date.toordinal`. `order` is only for a column that would be refused."""
    if not _nearly_all(texts, could_be_date):
        return None
    try:
        return _days(texts, None)
    except AmbiguousDateError:
        if order is None or not _nearly_all(texts, lambda text: could_be_date(text, order)):
            raise
        return _days(texts, order)


def find_strays(cells: Cells, readings: Floats) -> Strays | None:
    """The cells that are not blank, yet whose text has no reading."""
    unread = np.flatnonzero(np.isnan(readings)).tolist()
    codes = [code for code in unread if not is_missing(cells.texts[code])]
    rows = cells.codes[np.isin(cells.codes, codes)]
    return Strays(len(rows), cells.texts[rows[0]]) if len(rows) else None


def _days(texts: Sequence[str], order: DateOrder | None) -> Floats:
    # With every clock at midnight, a day is parsed once however many timestamps fall on it.
    lines = "\n".join([text.replace("\n", " ") for text in texts])
    days = Cells.of(_TIME_OF_DAY.sub("00:00", lines).split("\n"))
    found, _ = dates_in([text if could_be_date(text, order) else "" for text in days.texts], order)
    return np.array([day and day.toordinal() for day in found], np.float64)[days.codes]


def _nearly_all(texts: Sequence[str], readable: Callable[[str], bool]) -> bool:
    sample = [text for text in texts[:: len(texts) // _SAMPLE + 1] if not is_missing(text)]
    read = sum(map(readable, sample))
    strays = len(sample) - read
    return read > strays and (strays <= _STRAY_WORDS or read >= _READABLE_SHARE * len(sample))
