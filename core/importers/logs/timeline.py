"""Reads when each game was played."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from itertools import pairwise, repeat

from core.errors import N_, ShoritsuError
from core.importers.logs.options import Role
from core.importers.logs.outcomes import each_cell
from core.importers.logs.roles import Cast, mostly
from core.importers.logs.values import is_unplayed
from core.importers.ordering import keeps_time, past_midnight
from core.importers.reading import Remark
from core.importers.tables import fill_blanks
from core.parsing.dates import (
    AmbiguousDateError,
    MissingYearError,
    UnreadableDateError,
    could_be_date,
    dates_in,
    parse_date,
)
from core.parsing.numbers import number

_DATE_HEADER = (
    r"(?:game|match|utc|start|end)?date(?:time|played|utc|of(?:game|match|play))?|played(?:at|on)"
    r"|日付け?|日にち|年?月日|(?:対局|対戦|試合|開催|開始)日時?|日時"
)
_STAMP_HEADER = "timestamp|タイムスタンプ|(?:game|match|battle)time"  # may be when a form was sent
_NOT_ANOTHER_DATE = "(?!.*(?:birth|updated|modified|生年|更新))"
_DATE_HINT = "(?:.*(?:date|日時|(?:ed|start|end|last.*)at|(?:start|end)time).*|day|time|when|.*日)"
_CLOCK_HEADER = r"(?:utc|start|end)time|timeofday|kickoff|.*時刻|(?:開始|終了)時間"
_CLOCK_OR_DURATION = "time|時間"
_HALF_OF_DAY = re.compile(r"[ap]\.?m|午[前後]", re.IGNORECASE)
_DITTO = {"〃", "同上", "同日", "↑", '"', "''"}
_SERIAL_OF_1990 = 32_874
_LEAP_YEAR = 2000
_HALF_YEAR = 6
_CELL_ERRORS: dict[type[Exception], tuple[str, str]] = {
    UnreadableDateError: (
        N_("I can't read {text} as a date (column {header}, row {row:,})."),
        N_("Correct that cell, or put date=none in {option[columns]} to do without dates."),
    ),
    AmbiguousDateError: (
        N_("In {text} (column {header}, row {row:,}), I can't tell the day from the month."),
        N_(
            "Put dates=dmy, dates=mdy or dates=ymd in {option[columns]}: d is the day, m the month."
        ),
    ),
    MissingYearError: (
        N_("The date {text} has no year (column {header}, row {row:,})."),
        N_("Give the first row's year in {option[columns]}, as in year=2025."),
    ),
}


def cast_dates(cast: Cast) -> None:
    cast.fill(Role.DATE, _DATE_HEADER, check=mostly(_dated))
    cast.fill(Role.DATE, _STAMP_HEADER, _NOT_ANOTHER_DATE + _DATE_HINT, check=mostly(_likely_dated))
    cast.fill(Role.DATE, _NOT_ANOTHER_DATE + ".*", check=mostly(_plainly_dated))
    if Role.DATE not in cast.roles and cast.options.columns.get(Role.DATE, "") is not None:
        parts = [("month|月", "day|date|日付?")]
        cast.roles |= cast.find_pair((Role.MONTH, Role.DAY), parts, check=bool)
        cast.require_both(Role.MONTH, Role.DAY)
        if Role.DAY not in cast.roles:
            cast.fill(Role.DATE, _DATE_HEADER)  # so that its first bad value is named


class Timeline:
    """The date of each row that is asked for, and what had to be settled to read them."""

    def __init__(self, cast: Cast, rows: Sequence[int]) -> None:
        self.remarks: set[Remark] = set()
        self.dates: list[date | None] = [None] * len(rows)
        self._cast, self._rows = cast, rows
        if column := cast.roles.get(Role.DATE) or cast.roles.get(Role.DAY):
            self._read_dates(column.header)
            self._add_times(in_utc=cast.is_headed(column, ".*utc.*"))
            if (moved := past_midnight(self.dates)) != self.dates:
                self.dates = moved
                self.remarks.add(Remark.PAST_MIDNIGHT)

    def _read_dates(self, header: str) -> None:
        cast = self._cast
        cells = ["" if cell in _DITTO else cell for cell in cast.cells(Role.DATE)]
        texts = fill_blanks(cells)
        if Role.DATE not in cast.roles:
            cells = list(cast.cells(Role.DAY))
            parts = zip(fill_blanks(cast.cells(Role.MONTH)), fill_blanks(cells), strict=True)
            texts = [day and f"{month.rstrip('月')}月{day}" for month, day in parts]
        if any(texts[row] and not cells[row] for row in self._rows):
            self.remarks.add(Remark.DATES_FILLED_DOWN)
        unknown = {text for text in set(texts) if not text[:1].isdigit() and is_unplayed(text)}
        wanted = ["" if texts[row] in unknown else texts[row] for row in self._rows]
        try:
            try:
                self.dates = self._parse(wanted, repeat(None))
            except MissingYearError as error:
                self.dates = self._parse(wanted, self._years(wanted, error))
        except (UnreadableDateError, AmbiguousDateError, MissingYearError) as error:
            text = str(error.facts["text"])
            facts = {"header": header, "row": cast.table.rows[texts.index(text)], "text": text}
            raise ShoritsuError(*_CELL_ERRORS[type(error)], **facts) from None

    def _parse(self, texts: Sequence[str], years: Iterable[int | None]) -> list[date | None]:
        dates, order = dates_in(texts, self._cast.options.date_order, years)
        self.remarks.update([Remark[order.name]] if order else [])
        return dates

    def _years(self, texts: Sequence[str], lacking: MissingYearError) -> list[int | None]:
        first = self._cast.options.year
        if first is None:
            if not (column := self._cast.fill(Role.YEAR, "year|年|西暦")):
                raise lacking
            years = each_cell(lambda cell: number(cell.rstrip("年")), fill_blanks(column.cells))
            return [int(years[row] or 0) or None for row in self._rows]
        days = self._parse(texts, repeat(_LEAP_YEAR))
        return list(_years_from(first, days, self._cast.options.newest_first))

    def _add_times(self, in_utc: bool) -> None:
        cast = self._cast
        column = cast.find(Role.TIME, _CLOCK_HEADER, _CLOCK_OR_DURATION, check=mostly(_clock))
        if column:
            clocks = each_cell(_clock, [column.cells[row] for row in self._rows])
            timed = [
                datetime.combine(day, clock) if day and clock and type(day) is date else day
                for day, clock in zip(self.dates, clocks, strict=True)
            ]
            sure = (
                cast.chose(Role.TIME)
                or not cast.is_headed(column, _CLOCK_OR_DURATION)
                or mostly(_HALF_OF_DAY.search)(column)
            )
            dated = cast.roles.get(Role.DATE) or cast.roles[Role.DAY]
            beside_date = abs(column.index - dated.index) <= 2  # a game's length comes later
            if timed != self.dates and (sure or (beside_date and keeps_time(past_midnight(timed)))):
                cast.roles[Role.TIME], self.dates = column, timed
                in_utc = in_utc or cast.is_headed(column, ".*utc.*")
        if in_utc:
            self.dates = [
                day.replace(tzinfo=day.tzinfo or UTC) if isinstance(day, datetime) else day
                for day in self.dates
            ]


def _years_from(year: int, days: Sequence[date | None], backwards: bool | None) -> Iterator[int]:
    """The year turns wherever the months jump against the log's direction."""
    if backwards is None:
        # Each step is taken the short way round the calendar, so December leads on to January.
        numbers = [day.toordinal() for day in days if day]
        steps = [(after - before) % 366 for before, after in pairwise(numbers) if before != after]
        backwards = 2 * sum(step > 183 for step in steps) > len(steps)
    direction, last = -1 if backwards else 1, None
    for day in days:
        if day and last and (last.month - day.month) * direction >= _HALF_YEAR:
            year += direction
        last = day or last
        yield year


def _dated(text: str) -> bool | None:
    return could_be_date(text, year=_LEAP_YEAR) or None


def _likely_dated(text: str) -> bool | None:
    """Under a vague header, a small number is more likely a length of time."""
    return None if 0 < (number(text) or 0) < _SERIAL_OF_1990 else _dated(text)


def _plainly_dated(text: str) -> bool | None:
    """With no header to go by, a plain number or `3-1` is more likely something else."""
    return _dated(text) if re.search(r"\d{4}\D|\D\d{4}|/.*/|月", text) else None


def _clock(text: str) -> time | None:
    with suppress(UnreadableDateError):
        if isinstance(moment := parse_date(f"2000-01-01 {text.partition(' (')[0]}"), datetime):
            return moment.timetz()
    return None
