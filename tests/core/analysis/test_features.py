"""How a table's columns are read and sorted into levels."""

import math
from datetime import date, timedelta

import numpy as np
import pytest

from core.analysis.features import FeatureKind, Unusable, read_days, read_feature, read_numbers
from core.parsing.dates import DateOrder


def feature(values, name="x", bins=4):
    return read_feature(name, [str(value) for value in values], bins)


def levels(values, training=None):
    rows = np.arange(len(values))
    codes, meanings = feature(values).levels(rows < (training or len(values)))
    return [(meaning, size) for meaning, size in zip(meanings, np.bincount(codes), strict=False)]


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["１２．５", "−3", " 1e3 ", "N/A"], [12.5, -3, 1000, math.nan]),
        (["1,234", "1,234,567.5", "¥980", "1,200円"], [1234, 1234567.5, 980, 1200]),
        (["1,5", "1.234,5", "1,234", "2 000,25"], [1.5, 1234.5, 1.234, 2000.25]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["12%", "7.5 ％", "unknown"], [0.12, 0.075, math.nan]),
    ],
)
def test_numbers_as_people_save_them(texts, numbers):
    assert read_numbers(texts).tolist() == pytest.approx(numbers, nan_ok=True)


@pytest.mark.parametrize("texts", [[""], ["a", "b", "1"], ["1,2,3", "4,5,6"], ["2024-01-02"]])
def test_other_text_is_not_numbers(texts):
    assert read_numbers(texts) is None


@pytest.mark.parametrize(
    "texts",
    [
        ["2024-04-03T23:59:01Z", "2024年4月13日"],
        ["03/04/2024", "13/04/2024"],
        ["4/3/2024 11:30 PM", "4/13/2024 1:05 AM"],
    ],
)
def test_a_column_of_dates_keeps_one_order(texts):
    assert read_days(texts).tolist() == [date(2024, 4, day).toordinal() for day in (3, 13)]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("x", range(1, 101), Unusable.IDENTIFIER),
        ("userId", [n * n for n in range(100)], Unusable.IDENTIFIER),
        ("会員番号", [n * n for n in range(100)], Unusable.IDENTIFIER),
        ("x", [f"name {n}" for n in range(100)], Unusable.IDENTIFIER),
        ("x", ["a", "A "] * 50, Unusable.CONSTANT),
        ("x", ["", "null"] * 50, Unusable.CONSTANT),
        ("paid", [n * n for n in range(100)], FeatureKind.NUMBER),
        ("x", [n / 7 for n in range(100)], FeatureKind.NUMBER),
        ("x", [n % 5 for n in range(100)], FeatureKind.CATEGORY),
        ("x", ["a", ""] * 50, FeatureKind.CATEGORY),
        ("x", [date(2024, 1, 1) + timedelta(n) for n in range(100)], FeatureKind.DATE),
    ],
)
def test_the_kind_of_a_column(name, values, expected):
    found = feature(values, name)
    assert (found if isinstance(found, Unusable) else found.kind) is expected


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("date", range(20240101, 20240131), FeatureKind.DATE),
        ("timestamp", range(1_700_000_000, 1_703_000_000, 100_000), FeatureKind.DATE),
        ("salary", range(45_000, 48_000, 100), FeatureKind.NUMBER),
        ("timestamp", range(0, 60_000, 1_000), FeatureKind.NUMBER),  # milliseconds into a recording
    ],
)
def test_plain_numbers_are_dates_only_by_their_header(name, values, kind):
    assert feature(values, name).kind is kind


def test_the_order_given_is_only_for_a_column_in_doubt():
    days = read_days(["03/04/2024", "13/04/2024"], DateOrder.MONTH_FIRST)
    assert days.tolist() == [date(2024, 4, day).toordinal() for day in (3, 13)]


def test_the_order_given_settles_a_column_that_one_slip_put_in_doubt():
    texts = ["03/04/2024", "13/04/2024", "04/14/2024"]
    assert feature(texts) is Unusable.AMBIGUOUS_DATES
    third = date(2024, 4, 3).toordinal()
    days = read_days(texts, DateOrder.DAY_FIRST).tolist()
    assert days == pytest.approx([third, third + 10, math.nan], abs=0, nan_ok=True)


def test_bins_are_equal_and_missing_is_a_level():
    assert levels([n + 0.5 for n in range(12)] + ["", "?"]) == [
        ((0.5, 2.5), 3),
        ((3.5, 5.5), 3),
        ((6.5, 8.5), 3),
        ((9.5, 11.5), 3),
        (None, 2),
    ]


def test_held_out_rows_do_not_move_the_bins():
    assert [size for _, size in levels([n + 0.5 for n in range(40)], training=8)] == [2, 2, 2, 34]


@pytest.mark.parametrize(("common", "sizes"), [(0, [88, 12]), (99, [12, 88])])
def test_one_common_value_does_not_swallow_the_rest(common, sizes):
    assert [size for _, size in levels([common] * 88 + list(range(1, 13)))] == sizes


def test_a_few_numbers_are_levels_in_order():
    assert levels(["10", "2", "2.0", "10", "10", "1", "3+", "-"] * 2) == [
        ("1", 2),
        ("2", 4),
        ("10", 6),
        ("3+", 2),
        (None, 2),
    ]
