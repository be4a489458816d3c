"""Decides what kind of thing a column holds, and sorts its rows into levels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from core.baselines.results import Bin, Kind, Strays, Unusable
from core.baselines.values import find_strays, read_days, read_numbers
from core.parsing.cells import MISSING, Cells, Codes, Flags, Labels
from core.parsing.dates import AmbiguousDateError, DateOrder
from core.stats.arrays import Floats

_FEW_NUMBERS = 10
_NEARLY_ALL = 0.95
_ID_HEADER = re.compile(r"(?:(?i:(?:\b|_)(?:id|no|index|key))|(?<=[a-z])I[dD]|ID|番号)\.?$")
# Only a header can show that plain numbers are dates, as counts of days or of seconds.
_DATE_HEADER = re.compile(r"(?i)(?:\b|_)date(?:\b|_)|timestamp|タイムスタンプ|日付|日時|日$")


@dataclass(frozen=True)
class Categories:
    names: list[str]
    codes: Codes  # len(names) where missing
    ordered: bool
    kind: Kind = Kind.CATEGORY

    def levels(self, _training: Flags) -> tuple[Codes, Sequence[str | None]]:
        """Each row's level, and what each level stands for. The last is for missing values."""
        return self.codes, [*self.names, None]


@dataclass(frozen=True)
class Measurements:
    values: Floats  # distinct and rising
    codes: Codes  # len(values) where missing
    bins: int
    kind: Kind
    strays: Strays | None
    ordered: bool = True

    def levels(self, training: Flags) -> tuple[Codes, Sequence[Bin | None]]:
        """Bins that hold about equal numbers of the training rows. Equal values stay together."""
        count = len(self.values)
        running = np.cumsum(np.bincount(self.codes[training], minlength=count + 1)[:count])
        quotas = running[-1] * np.arange(1, self.bins) / self.bins
        # Each cut goes in whichever gap between values comes nearest to its quota.
        gaps = running[:-1]
        cuts = np.unique(np.searchsorted((gaps[:-1] + gaps[1:]) / 2, quotas))
        edges = np.r_[0, cuts + 1, count]
        level_of_value = np.repeat(np.arange(len(edges)), np.r_[np.diff(edges), 1])
        spans = map(self._span, self.values[edges[:-1]], self.values[edges[1:] - 1])
        return level_of_value[self.codes], [*spans, None]

    def _span(self, first: float, last: float) -> Bin:
        if self.kind is Kind.DATE:
            return Bin(date.fromordinal(int(first)), date.fromordinal(int(last)))
        return Bin(float(first), float(last))


Feature = Categories | Measurements


def read_feature(
    name: str, column: Sequence[str] | Cells, bins: int, order: DateOrder | None = None
) -> Feature | Unusable:
    cells = Cells.of(column)
    numbers = read_numbers(cells.texts, name)
    try:
        days = _days(name, cells.texts, numbers, order)
    except AmbiguousDateError:
        if len(Labels.of(cells).names) > 1:
            return Unusable.AMBIGUOUS_DATES
        days = None
    if days is not None:
        values, codes = _ranked(days, cells)
        if len(values) > 1:
            return Measurements(values, codes, bins, Kind.DATE, find_strays(cells, days))
    elif numbers is not None:
        values, codes = _ranked(numbers, cells)
        if len(values) < 2 or len(values) <= min(max(bins, _FEW_NUMBERS), len(cells) / 2):
            return _categories(name, Labels.of(cells))
        if _is_serial_number(name, values, int(np.count_nonzero(codes < len(values)))):
            return Unusable.IDENTIFIER
        return Measurements(values, codes, bins, Kind.NUMBER, find_strays(cells, numbers))
    if len(cells.texts) > _NEARLY_ALL * len(cells):  # spares folding every name in a long table
        return Unusable.IDENTIFIER
    return _categories(name, Labels.of(cells))


def _days(
    name: str, texts: list[str], numbers: Floats | None, order: DateOrder | None
) -> Floats | None:
    if numbers is None:
        return read_days(texts, order)
    days = read_days(texts, order) if _DATE_HEADER.search(name) else None
    return None if days is None or np.any(np.isnan(days) & ~np.isnan(numbers)) else days


def _ranked(readings: Floats, cells: Cells) -> tuple[Floats, Codes]:
    values, ranks = np.unique(readings, return_inverse=True)  # NaNs merge, and come last
    return values[~np.isnan(values)], ranks[cells.codes]


def _is_serial_number(name: str, values: Floats, rows: int) -> bool:
    """Whole numbers that do not repeat, and that either leave few gaps or are called an ID.

    A measurement crowded into so short a range would repeat itself.
    """
    if len(values) < _NEARLY_ALL * rows or np.any(values % 1):
        return False
    return bool(values[-1] < values[0] + 1.5 * len(values) or _ID_HEADER.search(name.strip()))


def _categories(name: str, labels: Labels) -> Categories | Unusable:
    count, missing = len(labels.names), labels.codes == MISSING
    if count + missing.any() < 2:
        return Unusable.CONSTANT
    if count > len(labels.codes) / 2:
        return Unusable.IDENTIFIER
    numbers = read_numbers(labels.names, name)
    order = np.arange(count) if numbers is None else np.argsort(numbers, kind="stable")
    codes = np.where(missing, count, np.argsort(order)[labels.codes])
    return Categories([labels.names[code] for code in order], codes, ordered=numbers is not None)
