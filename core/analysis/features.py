"""Reads a column as categories, numbers or dates, and sorts its rows into levels."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from core.parsing.cells import MISSING, Cells, Codes, Flags, Labels, is_missing
from core.parsing.dates import AmbiguousDateError, DateOrder, could_be_date, dates_in
from core.parsing.numbers import amount, numbers_in
from core.stats.arrays import Floats

DEFAULT_BINS = 5

_FEW_NUMBERS = 10
_NEARLY_ALL = 0.95
_ID_HEADER = re.compile(r"(?:(?i:(?:\b|_)(?:id|no|index|key))|(?<=[a-z])I[dD]|ID|番号)\.?$")
# Only a header can show that plain numbers are dates, as counts of days or of seconds.
_DATE_HEADER = re.compile(r"(?i)(?:\b|_)date(?:\b|_)|timestamp|タイムスタンプ|日付|日時|日$")
_SAMPLE = 200
_READABLE_SHARE = 0.9
_STRAY_WORDS = 2  # such as "unknown", which do not stop a column of numbers being one
_TIME_OF_DAY = re.compile(r"(?<![\d:])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?")


class FeatureKind(StrEnum):
    CATEGORY = "category"
    NUMBER = "number"
    DATE = "date"


class Unusable(StrEnum):
    """Why a column can't be sorted into levels."""

    IDENTIFIER = "identifier"
    CONSTANT = "constant"  # every row is the same, or blank
    AMBIGUOUS_DATES = "ambiguous_dates"  # such as 03/04/2024, where nothing shows the order


class ValueRange(NamedTuple):
    """A bin of numbers or dates, by its ends. A percentage is a share: 12% is 0.12."""

    first: float | date
    last: float | date


class Strays(NamedTuple):
    """Text in a column of numbers or dates, which counts as blank."""

    cells: int
    example: str


@dataclass(frozen=True)
class Categories:
    """A column in which each value is a level."""

    names: list[str]
    codes: Codes  # len(names) where missing
    ordered: bool
    kind: FeatureKind = FeatureKind.CATEGORY

    def levels(self, _training: Flags) -> tuple[Codes, Sequence[str | None]]:
        """Each row's level, and what each level stands for. The last is for missing values."""
        return self.codes, [*self.names, None]


@dataclass(frozen=True)
class Measurements:
    """A column of numbers or dates, whose levels are bins."""

    values: Floats  # distinct and rising
    codes: Codes  # len(values) where missing
    bins: int
    kind: FeatureKind
    strays: Strays | None
    ordered: bool = True

    def levels(self, training: Flags) -> tuple[Codes, Sequence[ValueRange | None]]:
        """Bins that hold about equal numbers of the training rows. Equal values stay together."""
        return self.between(self.edges_at(np.arange(1, self.bins) / self.bins, training))

    def edges_at(self, shares: Floats, training: Flags) -> Codes:
        """Places in `values`: the start, the gaps nearest to these shares of the rows, the end."""
        count = len(self.values)
        running = np.cumsum(np.bincount(self.codes[training], minlength=count + 1)[:count])
        gaps, quotas = running[:-1], np.round(running[-1] * shares, 6)
        cuts = np.unique(np.searchsorted((gaps[:-1] + gaps[1:]) / 2, quotas))
        return np.asarray(np.r_[0, cuts + 1, count])

    def between(self, edges: Codes) -> tuple[Codes, Sequence[ValueRange | None]]:
        level_of_value = np.repeat(np.arange(len(edges)), np.r_[np.diff(edges), 1])
        spans = map(self._span, self.values[edges[:-1]], self.values[edges[1:] - 1])
        return level_of_value[self.codes], [*spans, None]

    def _span(self, first: float, last: float) -> ValueRange:
        if self.kind is FeatureKind.DATE:
            return ValueRange(date.fromordinal(int(first)), date.fromordinal(int(last)))
        return ValueRange(float(first), float(last))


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
            return Measurements(values, codes, bins, FeatureKind.DATE, find_strays(cells, days))
    elif numbers is not None:
        values, codes = _ranked(numbers, cells)
        if len(values) < 2 or len(values) <= min(max(bins, _FEW_NUMBERS), len(cells) / 2):
            return _categories(name, Labels.of(cells))
        if _is_serial_number(name, values, int(np.count_nonzero(codes < len(values)))):
            return Unusable.IDENTIFIER
        return Measurements(values, codes, bins, FeatureKind.NUMBER, find_strays(cells, numbers))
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


def read_numbers(texts: Sequence[str], header: str = "") -> Floats | None:
    """The texts as numbers, with NaN for the few that are not. None if too many are not."""
    if not _nearly_all(texts, lambda text: amount(text) is not None):
        return None
    return np.array(numbers_in(texts, header), np.float64)


def read_days(texts: Sequence[str], order: DateOrder | None = None) -> Floats | None:
    """The texts as dates' ordinals, likewise. `order` is for a column that would be refused."""
    if not _nearly_all(texts, could_be_date):
        return None
    try:
        return _ordinals(texts, None)
    except AmbiguousDateError:
        if order is None or not _nearly_all(texts, lambda text: could_be_date(text, order)):
            raise
        return _ordinals(texts, order)


def find_strays(cells: Cells, readings: Floats) -> Strays | None:
    """The cells that are not blank, yet whose text has no reading."""
    unread = np.flatnonzero(np.isnan(readings)).tolist()
    codes = [code for code in unread if not is_missing(cells.texts[code])]
    rows = cells.codes[np.isin(cells.codes, codes)]
    return Strays(len(rows), cells.texts[rows[0]]) if len(rows) else None


def _ordinals(texts: Sequence[str], order: DateOrder | None) -> Floats:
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
