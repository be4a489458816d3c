"""Reads dates as people type them and spreadsheets save them, and never invents a part."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from enum import StrEnum
from functools import lru_cache
from itertools import repeat

from core.errors import N_, ShoritsuError
from core.parsing.numbers import number
from core.parsing.text import fold

YEARS = range(1400, 2200)  # any other year is a slip of the finger, or not a year


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


_LONGEST = 100
_CENTURY_TURNS = 69  # as in POSIX: 68 is 2068, and 69 is 1969
_TELLING = 4  # dates. Three fall into order by luck one time in three
_SCATTER = 5  # times the span, when days are taken for years
_LAST_HOUR = 29  # in Japan, 25:30 is half past one on the following night
_LEAP_YEAR = "2000"
_SHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 - a spreadsheet's dates have no zone
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: str(month)
    for month, name in enumerate(_MONTHS.split(), 1)
    for length in (3, 4, len(name))
}
_YEAR_BEFORE_ERA = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "jst": 9, "kst": 9, "cet": 1, "cest": 2, "bst": 1}
_ZONE_HOURS |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5}
_ZONE_HOURS |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

_ISO = re.compile(r"(?:19|20)\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z?)?", re.ASCII)
_DASHES = re.compile("[‐‒–—―−ー]")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:[t_ -]?(\d\d)(\d\d)(\d\d)?(?!\d))?")
_CLOCK = re.compile(
    r"(?:(?P<before>午前|午後) ?)?(?<!\d)(?P<hour>\d\d?)"
    r"(?:[:時](?P<minute>\d\d?)(?:[:分](?P<second>\d\d?)(?:[.,](?P<fraction>\d+))?)?[分秒]?"
    r"|時|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<after>[ap]\.?m\.?|午前|午後))?"
    rf"(?: ?(?P<zone>{'|'.join(_ZONE_HOURS)})\b)?"
    r"(?: ?(?P<sign>[-+])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?!\d))?"
)
_FILLER = re.compile(
    r"\([^\d()]*\)|\([12]\)$|[月火水木金土日]曜日?|(?<=\d)(?:st|nd|rd|th|t)\b"
    r"|\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|at|of)\b"
)
_NAMED_HOUR = re.compile(r"\b(?:12 ?)?(noon|midnight)\b")
_JAPANESE_WEEKDAY = re.compile(r"\([月火水木金土日][)・]|[月火水木金土日]曜")
_ERA = re.compile(rf"^({'|'.join(_YEAR_BEFORE_ERA)})\.? ?(\d\d?|元)(?!\d)")
_PART = re.compile(r"\d+|[a-z]+|[^-\s/.,'年月日]")

_Key = tuple[str, int | None]  # a date's text, and the year to assume if it has none
_Reading = tuple[DateOrder, dict[_Key, date]]


def parse_date(text: str, order: DateOrder | None = None, year: int | None = None) -> date:
    """Read a date, which is a `datetime` if the text has a time, and aware if it has a zone.

    `order` applies only to text that does not show its own, and `year` to text that has none.
    """
    if _ISO.fullmatch(text):  # as every workbook's dates are, and ten times as quick
        try:
            return (datetime if ":" in text else date).fromisoformat(text)
        except ValueError:  # such as 25:30
            pass
    plain = _DASHES.sub("-", fold(text))
    if len(plain) > _LONGEST:
        raise UnreadableDateError(text=text)
    plain = _NAMED_HOUR.sub(lambda hour: "12:00" if hour[1] == "noon" else "0:00", plain)
    if order is None and _JAPANESE_WEEKDAY.search(plain):
        order = DateOrder.YEAR_FIRST
    if compact := _COMPACT.match(plain):
        spelt = "{}-{}-{} {}:{}:{}" if compact[4] else "{}-{}-{}"
        plain = spelt.format(*compact.groups("0")) + plain[compact.end() :]
    clock = _CLOCK.search(plain)
    if clock:
        plain = f"{plain[: clock.start()]} {plain[clock.end() :]}"

    days = _possible_days(plain, order, str(year or ""))
    if not days:
        lacks_year = year is None and _possible_days(plain, order, _LEAP_YEAR)
        raise MissingYearError(text=text) if lacks_year else UnreadableDateError(text=text)
    if len(days) > 1:
        raise AmbiguousDateError(text=text)
    [day] = days
    try:
        return _at(day, clock) if clock else day
    except ValueError:
        raise UnreadableDateError(text=text) from None


def dates_in(
    cells: Sequence[str], order: DateOrder | None = None, years: Iterable[int | None] | None = None
) -> tuple[list[date | None], DateOrder | None]:
    """A column's dates, and their order if it had to be inferred.

    `03/04/2024` is read only if `order` is given, or just one order fits the whole column. A
    year of two digits is at whichever end keeps the dates together, in order and in the past.
    """
    keys = list(zip(cells, years or repeat(None), strict=False))
    distinct = [key for key in dict.fromkeys(keys) if key[0]]
    try:
        inferred, known = None, _read_each(distinct, order)
    except AmbiguousDateError as doubt:
        inferred, known = _only_order(distinct, doubt)
    return list(map(known.get, keys)), inferred


def could_be_date(cell: str, order: DateOrder | None = None, year: int | None = None) -> bool:
    try:
        with suppress(AmbiguousDateError):
            _read_cell(cell, order, year)
    except (UnreadableDateError, MissingYearError):
        return False
    return True


def _read_cell(text: str, order: DateOrder | None, year: int | None) -> date:
    """A date as text, as a spreadsheet's count of days, or as Unix time."""
    value = None if ":" in text else number(text)
    if value is None:
        return parse_date(text, order, year)
    if 3_000 <= value < 80_000:
        moment = _SHEET_EPOCH + timedelta(seconds=round(value * 86_400))
        return moment if value % 1 else moment.date()
    for per_second in (1, 1_000):
        if 5e8 <= value / per_second < 5e9:
            return datetime.fromtimestamp(value / per_second, UTC)
    return parse_date(text, order, year)


def _read_each(keys: Iterable[_Key], order: DateOrder | None) -> dict[_Key, date]:
    return {(text, year): _read_cell(text, order, year) for text, year in keys}


def _only_order(keys: list[_Key], doubt: ShoritsuError) -> _Reading:
    """The one order in which every date can be read."""
    readings: list[_Reading] = []
    for order in DateOrder:
        with suppress(UnreadableDateError, AmbiguousDateError):
            readings.append((order, _read_each(keys, order)))
    if len(keys) >= _TELLING and len(readings) > 1 and readings[-1][0] is DateOrder.YEAR_FIRST:
        readings = _with_the_likelier_year(readings)
    if readings and all(dates == readings[0][1] for _, dates in readings):
        return readings[0]
    for text, year in keys:  # a date that no order can read is the likelier cause
        with suppress(AmbiguousDateError):
            _read_cell(text, None, year)
    raise doubt


def _with_the_likelier_year(readings: list[_Reading]) -> list[_Reading]:
    """The readings that keep a column together. A day taken for the year scatters it."""
    first, last = readings[-1:], readings[:-1]
    for likely, other in ((first, last), (last, first)):
        (flaws, span), (other_flaws, other_span) = (
            min(_oddness(dates.values()) for _, dates in group) for group in (likely, other)
        )
        if flaws < other_flaws and span * _SCATTER <= other_span:
            return likely
    return readings


def _oddness(dates: Iterable[date]) -> tuple[int, int]:
    """Whether they are out of order, plus whether they pass next year. Then the days they span."""
    days = [day.toordinal() for day in dates]
    unordered = sorted(days) not in (days, days[::-1])
    distant = date.fromordinal(max(days)).year > datetime.now(UTC).year + 1
    return unordered + distant, max(days) - min(days)


@lru_cache(maxsize=4096)  # a log has many times on each day
def _possible_days(text: str, order: DateOrder | None, year: str) -> frozenset[date]:
    text = _ERA.sub(_western_year, _FILLER.sub(" ", text).strip())
    parts = _PART.findall(text)
    days = set()
    for layout in _layouts(text, parts, order):
        named = {"y": year} | dict(zip(layout, parts, strict=True))
        month = _MONTH_NUMBERS.get(named["m"], named["m"])
        with suppress(ValueError):
            if len(month) <= 2 and len(named["d"]) <= 2:
                days.add(date(_full_year(named["y"]), int(month), int(named["d"])))
    return frozenset(days)


def _layouts(text: str, parts: list[str], order: DateOrder | None) -> list[str]:
    """The ways in which the parts may stand for year, month and day."""
    if len(parts) not in (2, 3):
        return []
    layouts: list[str]
    if "月" in text or (len(parts[0]) == 4 and parts[0].isdigit()):
        layouts = [DateOrder.YEAR_FIRST]
    elif any(part in _MONTH_NUMBERS for part in parts):
        layouts = [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]
    elif order is None or (order is DateOrder.YEAR_FIRST and len(parts[-1]) == 4):
        layouts = list(DateOrder)
    else:
        layouts = [order]
    if len(parts) == 3:
        return layouts
    return [] if "年" in text else [layout.replace("y", "") for layout in layouts]


def _western_year(era: re.Match[str]) -> str:
    return str(_YEAR_BEFORE_ERA[era[1]] + int(era[2].replace("元", "1")))


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 2:
        year += 2000 if year < _CENTURY_TURNS else 1900
    if year not in YEARS:
        raise ValueError(digits)
    return year


def _at(day: date, clock: re.Match[str]) -> datetime:
    hour = int(clock["hour"])
    if hour > _LAST_HOUR:
        raise ValueError(hour)
    if (half := clock["before"] or clock["after"]) and hour <= 12:
        hour = hour % 12 + (12 if half.startswith(("p", "午後")) else 0)
    minute, second = int(clock["minute"] or 0), int(clock["second"] or 0)
    microsecond = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    moment = datetime.combine(day, time(hour % 24, minute, second, microsecond), _zone(clock))
    return moment if hour < 24 else moment + timedelta(days=1)


def _zone(clock: re.Match[str]) -> timezone | None:
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(-offset if clock["sign"] == "-" else offset)
    return timezone(timedelta(hours=_ZONE_HOURS[clock["zone"]])) if clock["zone"] else None


class UnreadableDateError(ShoritsuError):
    wording = (
        N_("I can't read {text} as a date."),
        N_("Write the year, the month, then the day, as in 2025-03-04."),
    )


class AmbiguousDateError(ShoritsuError):
    """`03/04/2024` may be in March or in April."""

    wording = (
        N_("In {text}, I can't tell the day from the month."),
        N_("Write the year, the month, then the day, as in 2025-03-04."),
    )


class MissingYearError(ShoritsuError):
    wording = (
        N_("{text} has no year."),
        N_("Write the year, the month, then the day, as in 2025-03-04."),
    )
