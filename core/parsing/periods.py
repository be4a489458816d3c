"""Reads days and periods as people type them: `yesterday`, `last 20`, `今月`, `2025..2026`."""

import re
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from core.errors import N_, ShoritsuError
from core.parsing.dates import YEARS, DateOrder, MissingYearError, UnreadableDateError, parse_date
from core.parsing.text import fold


class NoSeasonError(ShoritsuError):
    wording = (
        N_("This record has no such season yet."),
        N_("Start one with {command[record season]}."),
    )


@dataclass(frozen=True)
class LastGames:
    count: int


@dataclass(frozen=True)
class Season:
    name: str


@dataclass(frozen=True)
class Days:
    """Both ends are included. None leaves an end open."""

    first: date | None
    last: date | None


@dataclass(frozen=True)
class Session:
    """The latest sitting. Once its start is known, it means the same games in every record."""

    began: datetime | None = None


Period = LastGames | Season | Days | Session

_DAYS_AGO = {"today": 0, "今日": 0, "きょう": 0, "本日": 0, "yesterday": 1, "昨日": 1, "きのう": 1}
_EVERYTHING = {"all", "all time", "全期間", "すべて", "全部", "通算"}
_SESSION = {"session", "this session", "tonight", "セッション", "今回", "今夜", "今晩"}
_SEASONS_AGO = dict.fromkeys(["season", "this season", "今シーズン", "今季", "今期"], 0)
_SEASONS_AGO |= dict.fromkeys(["last season", "前シーズン", "昨シーズン", "昨季", "前期"], 1)
_UNITS_AGO = {
    phrase: (unit, ago)
    for unit, *japanese in [
        ("week", "今週", "先週"),
        ("month", "今月", "先月"),
        ("year", "今年", "去年 昨年"),
    ]
    for ago, english in enumerate([f"this {unit}", f"last {unit}"])
    for phrase in [english, *japanese[ago].split()]
} | {unit: (unit, 0) for unit in ("week", "month", "year")}

_LAST = re.compile(
    r"(?P<last>last|past|直近|最近|過去)? ?(?P<count>[1-9]\d{0,5}|[1-9]\d{0,2},\d{3}) ?"
    r"(?:(?P<days>days?|d|日間?)|(?P<games>games?|試合|戦|局))?"
)
_YEAR_OR_MONTH = re.compile(r"(\d{4})(?:[-/.年] ?(0?[1-9]|1[0-2])月?|年)?")
_RANGE = re.compile(
    r"(?:from |since )?(.*?) ?(?:\.{2,3}|[~〜–—]| - |\b(?:to|until)\b|から|以降) ?(.*?)(?:まで)?"
)
# A bare hyphen parts two dates only where it cannot be inside one.
_HYPHENATED = re.compile(
    r"(\d{4}(?:-\d\d?){0,2})[- ](\d{4}(?:-\d\d?){0,2})|([^-]+[/.月][^-]*)-([^-]+[/.月][^-]*)"
)
_OPEN_ENDED = re.compile(r"(?:from|since) (.+)()|()(.+?)まで")

_DAYS_AHEAD = {word: 0 for word, ago in _DAYS_AGO.items() if not ago}
_DAYS_AHEAD |= {"tonight": 0, "今夜": 0, "tomorrow": 1, "明日": 1, "あした": 1, "あす": 1}
_DAYS_AHEAD |= {"明後日": 2, "あさって": 2}
_WEEKDAYS = "mon tue wed thu fri sat sun 月 火 水 木 金 土 日"
_NAMED_DAY = re.compile(
    rf"(?:(?P<near>{'|'.join(_DAYS_AHEAD)})"
    r"|(?P<weekday>mon|tue|wed|thu|fri|sat|sun|[月火水木金土日](?=曜))"
    r"(?:曜日?|(?:s|nes|rs?|ur)?(?:day)?))?[ ,の]*(?P<time>.*)"
)
_UNIT_SECONDS = {
    "s|secs?|seconds?|秒間?": 1,
    "m|mins?|minutes?|分間?": 60,
    "h|hrs?|hours?|時間": 3_600,
    "d|days?|日間|日(?=後)": 86_400,  # 3日 alone may be the 3rd
    "w|weeks?|週間?": 604_800,
}
_AMOUNT = re.compile(
    rf"(\d{{1,6}}(?:\.\d+)?) ?(?:{'|'.join(f'({unit})' for unit in _UNIT_SECONDS)})(?![a-z])"
)
_WAIT = re.compile(rf"(?:in |あと ?|\+)?(?:{_AMOUNT.pattern} ?)+後?")


def parse_period(
    typed: str, today: date, seasons: Sequence[str] = (), order: DateOrder | None = None
) -> Period | None:
    """None means every game. `seasons` are the record's own, oldest first, and are tried first."""
    text = fold(typed)
    for season in seasons:
        if text in (fold(season), f"season {fold(season)}"):
            return Season(season)
    if text in _EVERYTHING:
        return None
    if text in _SESSION:
        return Session()
    if text in _SEASONS_AGO:
        if len(seasons) <= _SEASONS_AGO[text]:
            raise NoSeasonError
        return Season(seasons[-1 - _SEASONS_AGO[text]])
    try:
        return _latest(text, today) or _days(text, today, order)
    except UnreadableDateError:
        raise ShoritsuError(
            "{text} is not a period, or a season of this record.",
            "Try today, this month, last 20, a season's name, or 2025-04-01..2025-09-30.",
            text=typed,
        ) from None


def parse_day(typed: str, today: date, order: DateOrder | None = None) -> date:
    """A day, with its time if one is typed. With no year, it is the latest such day."""
    if (ago := _DAYS_AGO.get(fold(typed))) is not None:
        return today - timedelta(days=ago)
    try:
        return parse_date(typed, order)
    except MissingYearError:
        day = parse_date(typed, order, today.year)
        return day if _day_alone(day) <= today else parse_date(typed, order, today.year - 1)


def parse_future(typed: str, now: datetime, order: DateOrder | None = None) -> timedelta | date:
    """A wait such as `2h`, or a day or a time such as `明日` or `21:00`: the next that there is."""
    text = fold(typed).removesuffix("まで").replace("時間半", "時間30分").replace("時半", "時30分")
    if _WAIT.fullmatch(text):
        seconds = list(_UNIT_SECONDS.values())
        parts = (
            float(one[1]) * seconds[(one.lastindex or 0) - 2] for one in _AMOUNT.finditer(text)
        )
        return timedelta(seconds=sum(parts))
    named, today = _NAMED_DAY.fullmatch(text), now.date()
    assert named  # each of its parts is optional
    ahead, again = _DAYS_AHEAD.get(named["near"], 0), 0 if named["near"] else 1
    if named["weekday"]:
        ahead, again = (_WEEKDAYS.split().index(named["weekday"]) - today.weekday()) % 7, 7
    try:
        found = parse_date(f"{today + timedelta(days=ahead)} {named['time']}")
    except UnreadableDateError:  # so it has a date of its own
        try:
            return parse_date(text, order)
        except MissingYearError:
            day = parse_date(text, order, today.year)
            return day if _day_alone(day) >= today else parse_date(text, order, today.year + 1)
    if not (named["near"] or named["weekday"] or isinstance(found, datetime)):
        raise UnreadableDateError(text=typed)
    has_gone = (
        isinstance(found, datetime) and found.replace(tzinfo=found.tzinfo or now.tzinfo) <= now
    )
    return found + timedelta(days=again * has_gone)


def _latest(text: str, today: date) -> Period | None:
    match = _LAST.fullmatch(text)
    if not match:
        return None
    count = int(match["count"].replace(",", ""))
    if match["days"]:
        return Days(today - timedelta(days=min(count, _longest_span(today)) - 1), today)
    is_a_year = count in YEARS and not (match["last"] or match["games"])
    return None if is_a_year else LastGames(count)


def _longest_span(today: date) -> int:
    return (today - date(YEARS.start, 1, 1)).days


def _days(text: str, today: date, order: DateOrder | None) -> Days:
    match = _RANGE.fullmatch(text) or _OPEN_ENDED.fullmatch(text) or _HYPHENATED.fullmatch(text)
    if not match:
        return Days(*_span(text, today, order))
    start, end = (part for part in match.groups() if part is not None)
    if not (start or end):
        raise UnreadableDateError(text=text)
    first = _span(start, today, order)[0] if start else None
    last = _span(end, today, order, not_before=first)[1] if end else None
    if first and last and last < first:
        raise ShoritsuError(
            "{text} ends before it starts.", "Put the earlier date first.", text=text
        )
    return Days(first, last)


def _span(
    text: str, today: date, order: DateOrder | None, not_before: date | None = None
) -> tuple[date, date]:
    """The first and last days of a day, a week, a month or a year."""
    if text in _UNITS_AGO:
        unit, ago = _UNITS_AGO[text]
        current = _around(today, unit)
        return _around(current[0] - timedelta(days=1), unit) if ago else current
    if (match := _YEAR_OR_MONTH.fullmatch(text)) and int(match[1]) in YEARS:
        return _around(date(int(match[1]), int(match[2] or 1), 1), "month" if match[2] else "year")
    if not_before and text not in _DAYS_AGO:  # 12/1..12/31 ends within a year of its start
        today = not_before + timedelta(days=364)
    day = _day_alone(parse_day(text, today, order))
    return day, day


def _around(day: date, unit: str) -> tuple[date, date]:
    if unit == "week":
        monday = day - timedelta(days=day.weekday())
        return monday, monday + timedelta(days=6)
    if unit == "month":
        return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    return day.replace(month=1, day=1), day.replace(month=12, day=31)


def _day_alone(played: date) -> date:
    return date(played.year, played.month, played.day)
