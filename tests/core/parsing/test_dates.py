import pickle
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import ShoritsuError
from core.parsing.dates import (
    AmbiguousDateError,
    DateOrder,
    MissingYearError,
    UnreadableDateError,
    parse_date,
)
from tests.support.refusals import refused

quick = settings(max_examples=100, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-05",
        " 2024/1/5 ",
        "2024.01.05",
        "2024. 1. 5.",
        "20240105",
        "2024年1月5日(金)",
        "2024年1月5日 金曜日",
        "令和6年1月5日",
        "R6.1.5",
        "２０２４ー０１ー０５",
        "5 Jan 2024",
        "05JAN2024",
        "Jan 5, 2024",
        "Friday, January 5th, 2024",
        "5-Jan-24",
        "2024-Jan-05",
    ],
)
def test_spellings_of_one_day(text):
    assert parse_date(text).isoformat() == "2024-01-05"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("令和元年5月1日", "2019-05-01"),
        ("H31.4.30", "2019-04-30"),
        ("13/01/2024", "2024-01-13"),
        ("1/13/24", "2024-01-13"),
        ("4/4/1999", "1999-04-04"),
        ("Sept 3 '99", "1999-09-03"),
        ("June 3, 2024", "2024-06-03"),
        ("2024-01-05T15:04", "2024-01-05T15:04:00"),
        ("2024-01-05T15:04:05.25Z", "2024-01-05T15:04:05.250000+00:00"),
        ("2024-01-05 15:04:05-05:30", "2024-01-05T15:04:05-05:30"),
        ("20240105T150405Z", "2024-01-05T15:04:05+00:00"),
        ("20240105 15:04", "2024-01-05T15:04:00"),
        ("Jan 5, 2024 at 12:30 a.m.", "2024-01-05T00:30:00"),
        ("5 Jan 2024 3pm", "2024-01-05T15:00:00"),
        ("2024/01/05 3:04:05 午後 GMT+9", "2024-01-05T15:04:05+09:00"),
        ("2024年1月5日 午後3時4分", "2024-01-05T15:04:00"),
        ("2024/1/5 25:30", "2024-01-06T01:30:00"),
        ("Fri Jan 5 15:04:05 JST 2024", "2024-01-05T15:04:05+09:00"),
        ("Fri Jan 05 2024 15:04:05 GMT+0900 (Japan Standard Time)", "2024-01-05T15:04:05+09:00"),
    ],
)
def test_eras_times_and_zones(text, expected):
    assert parse_date(text).isoformat() == expected


@pytest.mark.parametrize(
    ("text", "order", "expected"),
    [
        ("03/04/2024", "dmy", "2024-04-03"),
        ("03/04/2024", "mdy", "2024-03-04"),
        ("24/03/04", "ymd", "2024-03-04"),
        ("2024-03-04", "dmy", "2024-03-04"),
        ("1/5", "ymd", "2020-01-05"),
        ("1/5", "dmy", "2020-05-01"),
        ("1月5日", "dmy", "2020-01-05"),
    ],
)
def test_order_and_year_supply_only_what_the_text_lacks(text, order, expected):
    assert parse_date(text, DateOrder(order), 2020).isoformat() == expected


@pytest.mark.parametrize(
    ("error", "texts"),
    [
        (AmbiguousDateError, ["03/04/2024", "13/01/24", "3.4.2024 10:00"]),
        (MissingYearError, ["1/5", "1月5日", "5 Jan", "2/29 10:00"]),
        (UnreadableDateError, ["", "soon", "2024", "Jan 2024", "2024年1月", "24年1月", "10:30"]),
        (UnreadableDateError, ["2023-02-29", "0224-01-05", "2024-01-05 10:61", "2024-13-01"]),
    ],
)
def test_nothing_is_guessed(error, texts):
    for text in texts:
        with refused(error) as raised:
            parse_date(text)
        assert pickle.loads(pickle.dumps(raised.value)).facts["text"] == text


def test_a_stated_order_is_never_swapped():
    with pytest.raises(UnreadableDateError):
        parse_date("13/01/2024", DateOrder.MONTH_FIRST)


@quick
@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)))
def test_formatted_days_read_back(day):
    for layout in ("%Y-%m-%d", "%Y%m%d", "%d/%m/%Y", "%A, %B %d, %Y", "%d-%b-%Y"):
        assert parse_date(day.strftime(layout), DateOrder.DAY_FIRST) == day


@quick
@given(st.text("0123456789/-:+ 年月日時tzpmR", max_size=24))
def test_any_text_gives_a_date_or_a_known_error(text):
    with suppress(ShoritsuError):
        assert isinstance(parse_date(text), date)
