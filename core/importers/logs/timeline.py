"""Reads when each game was played."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from itertools import pairwise, repeat

from core.errors import N_, ShoritsuError
from core.importers.logs.mapping import ColumnMap, mostly
from core.importers.logs.outcomes import each_cell
from core.importers.logs.values import DAY_ZERO, is_unplayed
from core.importers.options import Role
from core.importers.ordering import keeps_time, past_midnight
from core.importers.questions import ASK, NONE, Offer, Question
from core.importers.reading import Remark
from core.importers.tables.model import Column, fill_blanks
from core.parsing.dates import (
    AmbiguousDateError,
    DateOrder,
    MissingYearError,
    UnreadableDateError,
    could_be_date,
    dates_in,
    parse_date,
)
from core.parsing.numbers import number
from core.parsing.text import fold

_DATE_HEADER = (
    r"(?:game|match|utc|start|end)?date(?:time|played|utc|of(?:game|match|play))?|played(?:at|on)"
    r"|日付け?|日にち|年?月日|(?:対局|対戦|試合|開催|開始)日時?|日時"
)
_STAMP_HEADER = "timestamp|タイムスタンプ|(?:game|match|battle)time"  # may be when a form was sent
_NOT_ANOTHER_DATE = "(?!.*(?:birth|updated|modified|生年|更新))"
_DATE_HINT = (
    "(?:.*(?:date|日時|(?:ed|start|end|last.*)at|(?:start|end)time).*|day|time|when|.*日"
    "|(?:completed|finished|ended|started|reported|created)(?:on|time)?|unix(?:time)?|epoch|ts)"
)
_CLOCK_HEADER = r"(?:utc|start|end)time|timeofday|kickoff|.*時刻|(?:開始|終了)時間"
_CLOCK_OR_DURATION = "time|時間"
_HALF_OF_DAY = re.compile(r"[ap]\.?m|午[前後]", re.IGNORECASE)
_DITTO = {"〃", "同上", "同日", "↑", '"', "''"}
_SERIAL_OF_1990 = 32_874
_LEAP_YEAR = 2000
_HALF_YEAR = 6
_YEAR = re.compile("[0-9０-９]{4}")
_YEARS_OFFERED = 20
_FAULTS: dict[type[Exception], str] = {
    UnreadableDateError: N_("I can't read {text} as a date (column {header}, row {row:,})."),
    AmbiguousDateError: N_(
        "In {text} (column {header}, row {row:,}), I can't tell the day from the month."
    ),
    MissingYearError: N_("The date {text} has no year (column {header}, row {row:,})."),
}


def map_dates(mapping: ColumnMap) -> None:
    mapping.fill(Role.DATE, _DATE_HEADER, check=mostly(_dated))
    mapping.fill(
        Role.DATE, _STAMP_HEADER, _NOT_ANOTHER_DATE + _DATE_HINT, check=mostly(_likely_dated)
    )
    mapping.fill(Role.DATE, _NOT_ANOTHER_DATE + ".*", check=mostly(_plainly_dated))
    if Role.DATE not in mapping.roles and mapping.options.columns.get(Role.DATE, "") is not None:
        parts = [("month|月", "day|date|日付?")]
        mapping.roles |= mapping.find_pair((Role.MONTH, Role.DAY), parts, check=bool)
        mapping.require_both(Role.MONTH, Role.DAY)
        if Role.DAY not in mapping.roles:
            mapping.fill(Role.DATE, _DATE_HEADER)  # so that its first bad value is named


class GameDates:
    """The date of each row that is asked for, and what had to be settled to read them."""

    def __init__(self, mapping: ColumnMap, rows: Sequence[int]) -> None:
        self.remarks: set[Remark] = set()
        self.questions: list[Question] = []
        self.anchor: list[str] = []  # the cell that the user gave a year for
        self.dates: list[date | None] = [None] * len(rows)
        self._mapping, self._rows = mapping, rows
        if column := mapping.roles.get(Role.DATE) or mapping.roles.get(Role.DAY):
            self._read_dates(column.header)
            self._add_times(in_utc=mapping.is_headed(column, ".*utc.*"))
            if (moved := past_midnight(self.dates)) != self.dates:
                self.dates = moved
                self.remarks.add(Remark.PAST_MIDNIGHT)

    def _read_dates(self, header: str) -> None:
        mapping = self._mapping
        cells = ["" if cell in _DITTO else cell for cell in mapping.cells(Role.DATE)]
        texts = fill_blanks(cells)
        if Role.DATE not in mapping.roles:
            cells = list(mapping.cells(Role.DAY))
            parts = zip(fill_blanks(mapping.cells(Role.MONTH)), fill_blanks(cells), strict=True)
            texts = [day and f"{month.rstrip('月')}月{day}" for month, day in parts]
        if any(texts[row] and not cells[row] for row in self._rows):
            self.remarks.add(Remark.DATES_FILLED_DOWN)
        unknown = {text for text in set(texts) if not text[:1].isdigit() and is_unplayed(text)}
        unknown.update(DAY_ZERO)
        if undated := mapping.options.undated:
            unknown.update(text for text in set(texts) if fold(text) in undated)
        wanted = ["" if texts[row] in unknown else texts[row] for row in self._rows]
        try:
            try:
                self.dates = self._parse(wanted, repeat(None))
            except MissingYearError as error:
                self.dates = self._parse(wanted, self._years(wanted, error))
        except (UnreadableDateError, AmbiguousDateError, MissingYearError) as error:
            text = str(error.facts["text"])
            asked = Question(
                "What should I do with it?",
                choices=[Offer({"undated": text}), Offer({Role.DATE: ASK})],
            )
            if not isinstance(error, UnreadableDateError):
                asked = (
                    _which_year()
                    if isinstance(error, MissingYearError)
                    else _which_order(wanted, text)
                )
            facts = {"header": header, "row": mapping.table.rows[texts.index(text)], "text": text}
            choices = [*asked.choices, Offer({Role.DATE: NONE})]
            raise Question(_FAULTS[type(error)], *asked.args, choices=choices, **facts) from None
        if mapping.options.date_order or self.remarks & {Remark[one.name] for one in DateOrder}:
            self.questions.append(_which_order(wanted, next(filter(None, wanted), "")))

    def _parse(self, texts: Sequence[str], years: Iterable[int | None]) -> list[date | None]:
        dates, order = dates_in(texts, self._mapping.options.date_order, years)
        self.remarks.update([Remark[order.name]] if order else [])
        return dates

    def _years(self, texts: Sequence[str], lacking: MissingYearError) -> list[int | None]:
        mapping, first = self._mapping, self._mapping.options.year
        if first is None and (column := mapping.fill(Role.YEAR, "year|年|西暦")):
            return self._years_under(column)
        season = mapping.roles.get(Role.SEASON) if first is None else None
        if not (first or (season and all(self._years_under(season)))):
            raise lacking
        days = self._parse(texts, repeat(_LEAP_YEAR))
        if season:
            return self._by_season(season, days)
        self.questions.append(_which_year())
        self.anchor = [mapping.roles.get(Role.DATE, mapping.table.columns[0]).cells[0]]
        return list(_years_from(first or 0, days, mapping.options.newest_first))

    def _years_under(self, column: Column) -> list[int | None]:
        years = each_cell(_YEAR.search, fill_blanks(column.cells))
        return [int(year[0]) if (year := years[row]) else None for row in self._rows]

    def _by_season(self, column: Column, days: Sequence[date | None]) -> list[int | None]:
        """Each date's year, by the rows' order: the 2023 season's January may be in 2024."""
        seasons, stated = self._years_under(column), self._mapping.options.season_starts
        usual = (1, 4) if self._mapping.is_headed(column, "年度") else (1, 7)
        choices = [Offer({"season_starts": str(month)}) for month in (1, 4, 7)]
        readings = []
        for start in [stated] if stated else usual:
            years = [
                one + (day.month < start) if one and day else None
                for one, day in zip(seasons, days, strict=True)
            ]
            steps = [(year, day) for year, day in zip(years, days, strict=True) if day]
            if (stated or sorted(steps) in (steps, steps[::-1])) and years not in readings:
                readings.append(years)
        asking = N_("In which month does a season start?")
        if len(readings) != 1:
            doubt = N_("The dates have no year, and a season in {header} may run over New Year.")
            raise Question(doubt, asking, choices=choices, header=column.header)
        self.questions.append(Question(asking, choices=choices))
        return readings[0]

    def _add_times(self, in_utc: bool) -> None:
        mapping = self._mapping
        column = mapping.find(Role.TIME, _CLOCK_HEADER, _CLOCK_OR_DURATION, check=mostly(_clock))
        if column:
            clocks = each_cell(_clock, [column.cells[row] for row in self._rows])
            timed = [
                datetime.combine(day, clock) if day and clock and type(day) is date else day
                for day, clock in zip(self.dates, clocks, strict=True)
            ]
            sure = (
                mapping.chose(Role.TIME)
                or not mapping.is_headed(column, _CLOCK_OR_DURATION)
                or mostly(_HALF_OF_DAY.search)(column)
            )
            dated = mapping.roles.get(Role.DATE) or mapping.roles[Role.DAY]
            beside_date = abs(column.index - dated.index) <= 2  # a game's length comes later
            if timed != self.dates and (sure or (beside_date and keeps_time(past_midnight(timed)))):
                mapping.roles[Role.TIME], self.dates = column, timed
                in_utc = in_utc or mapping.is_headed(column, ".*utc.*")
        if in_utc:
            self.dates = [
                day.replace(tzinfo=day.tzinfo or UTC) if isinstance(day, datetime) else day
                for day in self.dates
            ]


def _which_year() -> Question:
    years = range(datetime.now(UTC).year, 0, -1)[:_YEARS_OFFERED]
    return Question(
        "Which year is the first row in?", choices=(Offer({"year": str(one)}) for one in years)
    )


def _which_order(texts: Iterable[str], sample: str) -> Question:
    """The orders in which the whole column can be read."""
    choices: dict[str, Offer] = {}
    for order in DateOrder:
        with suppress(ShoritsuError):
            cells = [*dict.fromkeys([sample, *texts])]
            dates, _ = dates_in(cells, order, repeat(_LEAP_YEAR))
            choices.setdefault(str(dates), Offer({"dates": order.value}, sample))
    return Question("In which order are the dates written?", choices=choices.values())


def _years_from(year: int, days: Sequence[date | None], backwards: bool | None) -> Iterator[int]:
    """Each date's year, which turns wherever the months jump against the log's direction."""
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
    """Whether it is a date, under a vague header. A small number is more likely a duration."""
    return None if 0 < (number(text) or 0) < _SERIAL_OF_1990 else _dated(text)


def _plainly_dated(text: str) -> bool | None:
    """Whether it is a date, under any header. A plain number or `3-1` is not."""
    return _dated(text) if re.search(r"\d{4}\D|\D\d{4}|/.*/|月", text) else None


def _clock(text: str) -> time | None:
    with suppress(UnreadableDateError):
        if isinstance(moment := parse_date(f"2000-01-01 {text.partition(' (')[0]}"), datetime):
            return moment.timetz()
    return None
