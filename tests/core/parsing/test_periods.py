from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.clock import Clock, parse_zone
from core.errors import ShoritsuError
from core.parsing.dates import AmbiguousDateError, DateOrder
from core.parsing.periods import (
    Days,
    LastGames,
    NoSeasonError,
    Season,
    parse_day,
    parse_future,
    parse_period,
)
from tests.support.refusals import refused

TODAY = date(2024, 3, 6)  # a Wednesday in a leap year
SEASONS = ["2023", "Spring Cup"]


def days(first, last):
    return Days(*(day and date.fromisoformat(day) for day in (first, last)))


@pytest.mark.parametrize(
    ("spellings", "period"),
    [
        ("today|TODAY|今日", days("2024-03-06", "2024-03-06")),
        ("yesterday|昨日", days("2024-03-05", "2024-03-05")),
        ("this week|今週", days("2024-03-04", "2024-03-10")),
        ("last month|先月|2024-02|2024年2月|２０２４／２", days("2024-02-01", "2024-02-29")),
        ("this year|今年|2024|2024年", days("2024-01-01", "2024-12-31")),
        ("last 7 days|過去7日間|7d", days("2024-02-29", "2024-03-06")),
        ("last 20|last 20 games|20|直近20|直近２０試合|最近20局", LastGames(20)),
        ("last 2000|last 2,000|2000 games", LastGames(2000)),
        (
            "2023-04-01..2023-09-30|2023/4/1〜2023/9/30|2023-04 to 2023-09|2023/4/1-2023/9/30"
            "|2023年4月1日から2023年9月30日まで|2023-04-01 - 2023-09-30",
            days("2023-04-01", "2023-09-30"),
        ),
        ("since 2023-04-01|2023-04-01..|2023年4月以降", days("2023-04-01", None)),
        ("..2022|until 2022-12-31|2022年まで", days(None, "2022-12-31")),
        ("spring  cup|season Spring Cup|this season|今季", Season("Spring Cup")),
        ("2023|last season", Season("2023")),
        ("all|全期間", None),
    ],
)
def test_periods_as_people_type_them(spellings, period):
    for typed in spellings.split("|"):
        assert parse_period(typed, TODAY, SEASONS) == period, typed


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("2024-02-01..2024-01-01", "ends before it starts"),
        ("2024-02-30", "or a season of this record"),
        ("winter", "or a season of this record"),
        ("last 0", "or a season of this record"),
        ("..", "or a season of this record"),
        ("this season", NoSeasonError),
        ("01/02/2024", AmbiguousDateError),
    ],
)
def test_periods_that_are_refused(typed, error):
    with refused(error):
        parse_period(typed, TODAY)


def test_a_day_with_no_year_is_the_latest_such_day():
    assert parse_day("3/5", TODAY, DateOrder.YEAR_FIRST) == date(2024, 3, 5)
    assert parse_day("12月25日", TODAY) == date(2023, 12, 25)
    assert parse_period("12/20..1/10", TODAY, order=DateOrder.YEAR_FIRST) == days(
        "2023-12-20", "2024-01-10"
    )


@given(
    st.lists(st.sampled_from([*"0129/-.: 年月日〜", "last ", "2024", "to", "以降"])).map("".join)
)
def test_any_text_is_a_period_in_order_or_a_refusal(typed):
    with suppress(ShoritsuError):
        period = parse_period(typed, TODAY)
        if isinstance(period, Days):
            assert (period.first or date.min) <= (period.last or date.max)


@pytest.mark.parametrize(
    ("spellings", "zone"),
    [
        ("Asia/Tokyo|tokyo|ＪＳＴ|東京", "Asia/Tokyo"),
        ("new york|America/New_York|EST", "America/New_York"),
        ("UTC+9|+09:00|gmt +9", "UTC+09:00"),
        ("UTC-3:30|−0330", "UTC-03:30"),
    ],
)
def test_zones(spellings, zone):
    assert {parse_zone(typed) for typed in spellings.split("|")} == {zone}


@pytest.mark.parametrize("typed", ["Atlantis", "UTC+25", "../etc", ""])
def test_unknown_zones(typed):
    with refused("I don't know the time zone"):
        parse_zone(typed)


def test_a_late_game_belongs_to_the_evening_before():
    clock = Clock("Asia/Tokyo", day_starts=5)
    assert clock.day_of(datetime(2024, 3, 5, 19, 59, tzinfo=UTC)) == date(2024, 3, 5)  # 04:59
    assert clock.day_of(datetime(2024, 3, 5, 20, 0, tzinfo=UTC)) == date(2024, 3, 6)


@given(
    st.dates(date(1950, 1, 1), date(2035, 1, 1)),
    st.sampled_from(["America/New_York", "Asia/Tokyo", "UTC-03:30", "Australia/Lord_Howe"]),
    st.integers(0, 23),
)
def test_a_day_starts_at_its_own_first_instant(day, zone, hour):
    clock = Clock(zone, hour)
    assert clock.day_of(clock.local(clock.instant(day))) == day
    assert clock.day_of(clock.local(clock.instant(day) - 3601)) < day


EVENING = datetime(2024, 3, 6, 20, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        ("2h|2 Hours|in 2 hrs|２時間|2時間後|120m|あと120分", timedelta(hours=2)),
        ("1h30m|1.5h|1時間半|1 hour 30 minutes", timedelta(minutes=90)),
        ("7d|1 week|7日後|1週間", timedelta(days=7)),
        ("21:00|9pm|２１時|午後9時|today 21:00|tonight at 9pm|21時まで", "2024-03-06T21:00"),
        ("19:30|19時半|tomorrow 19:30|明日の19時半|thu 7:30pm|木曜19:30", "2024-03-07T19:30"),
        ("25:30", "2024-03-07T01:30"),
        ("wednesday 19:00|水曜日 19時", "2024-03-13T19:00"),
        ("today 9:00", "2024-03-06T09:00"),  # which has gone, and is refused
        ("tomorrow|明日|Thursday|2024-03-07|3月7日|march 7|7 March", "2024-03-07"),
        ("3月5日|March 5", "2025-03-05"),
        ("Mar 8 18:00|2024/3/8 18:00|fri 2024-03-08 18:00", "2024-03-08T18:00"),
    ],
)
def test_times_to_come(spellings, expected):
    if isinstance(expected, str):
        expected = (datetime if "T" in expected else date).fromisoformat(expected)
    for typed in spellings.split("|"):
        assert parse_future(typed, EVENING) == expected, typed


@pytest.mark.parametrize("typed", ["soon", "3/4", "2", "3日", "1 month", "31:00", " ", "at"])
def test_an_unclear_time_is_not_guessed_at(typed):
    with pytest.raises(ShoritsuError):
        parse_future(typed, EVENING)


@given(st.text("0123456789:/-. hdmw時分日後明月曜", max_size=14))
def test_any_time_is_read_or_refused(typed):
    with suppress(ShoritsuError):
        parse_future(typed, EVENING, DateOrder.YEAR_FIRST)
