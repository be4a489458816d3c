"""Reads a column of dates. Its cells may be counts of days or seconds, and settle their order."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import repeat
from typing import NamedTuple

from core.parsing.dates import (
    AmbiguousDateError,
    DateOrder,
    MissingYearError,
    UnreadableDateError,
    parse_date,
)
from core.parsing.numbers import number

_SHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 - a spreadsheet's dates have no zone

_Key = tuple[str, int | None]  # a date's text, and the year to assume if it has none


class DateColumn(NamedTuple):
    dates: list[date | None]  # None for a blank
    inferred: DateOrder | None  # if some dates needed the others to show their order


def dates_in(
    cells: Sequence[str], order: DateOrder | None = None, years: Iterable[int | None] | None = None
) -> DateColumn:
    """`03/04/2024` is read only if `order` is given, or just one order fits the whole column."""
    keys = list(zip(cells, years or repeat(None), strict=False))
    distinct = [key for key in dict.fromkeys(keys) if key[0]]
    try:
        inferred, known = None, _read_each(distinct, order)
    except AmbiguousDateError as doubt:
        inferred, known = _only_order(distinct, doubt)
    return DateColumn(list(map(known.get, keys)), inferred)


def could_be_date(cell: str, order: DateOrder | None = None, year: int | None = None) -> bool:
    try:
        with suppress(AmbiguousDateError):
            _read(cell, order, year)
    except (UnreadableDateError, MissingYearError):
        return False
    return True


def _read(text: str, order: DateOrder | None, year: int | None) -> date:
    """A date as text, as a spreadsheet's count of days, or as Unix time."""
    value = 0 if ":" in text else number(text) or 0
    if 3_000 <= value < 80_000:
        moment = _SHEET_EPOCH + timedelta(seconds=round(value * 86_400))
        return moment if value % 1 else moment.date()
    for per_second in (1, 1_000):
        if 5e8 <= value / per_second < 5e9:
            return datetime.fromtimestamp(value / per_second, UTC)
    return parse_date(text, order, year)


def _read_each(keys: Iterable[_Key], order: DateOrder | None) -> dict[_Key, date]:
    return {(text, year): _read(text, order, year) for text, year in keys}


def _only_order(keys: list[_Key], doubt: AmbiguousDateError) -> tuple[DateOrder, dict[_Key, date]]:
    """The one order in which every date can be read."""
    readings: list[tuple[DateOrder, dict[_Key, date]]] = []
    for order in DateOrder:
        with suppress(UnreadableDateError, AmbiguousDateError):
            readings.append((order, _read_each(keys, order)))
    if readings and all(dates == readings[0][1] for _, dates in readings):
        return readings[0]
    for text, year in keys:  # a date that no order can read is the likelier cause
        with suppress(AmbiguousDateError):
            _read(text, None, year)
    raise doubt
