import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from core.parsing.numbers import amount, number, numbers_in


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (".5", 0.5),
        ("0,125", 0.125),
        ("1502,333", 1502.333),
        ("1 502,333", 1502.333),
        ("1.234.567", 1234567),
        ("12,34,567", 1234567),
        ("−１２", -12),
        ("1.5E+03", 1500),
        ("1500?", 1500),
        ("3点", 3),
    ],
)
def test_one_number(text, value):
    assert number(text) == amount(text) == value


@pytest.mark.parametrize("text", ["", ".", "nan", "inf", "1e999", "3-1", "1,2,3", "5.1.2024", "%"])
def test_other_text(text):
    assert number(text) is amount(text) is None


@pytest.mark.parametrize(("text", "value"), [("1.1%", 0.011), ("-$5", -5), ("1,5 €", 1.5)])
def test_a_share_or_a_price_is_only_an_amount(text, value):
    assert (number(text), amount(text)) == (None, value)


@pytest.mark.parametrize(
    ("header", "cells", "values"),
    [
        ("WhiteElo", ["1.502", "N/A", "2.118"], [1502, None, 2118]),
        ("x", ["1.012", "998"], [1012, 998]),
        ("rating", ["1.502", "0.734", "2.118"], [1.502, 0.734, 2.118]),
        ("rating", ["1.502", "-1.734", ".118"], [1.502, -1.734, 0.118]),
        ("height", ["1.752", "1.803"], [1.752, 1.803]),
        ("exchange rate", ["1.102", "1.098"], [1.102, 1.098]),
        ("x", ["1.502", "1,5 €"], [1502, 1.5]),
        ("x", ["1.502", "2.5", "3.5", "4,5"], [1.502, 2.5, 3.5, 4.5]),
        ("x", ["1,502", "2,5", "3,5", "4.5"], [1.502, 2.5, 3.5, 4.5]),
    ],
)
def test_a_column_shows_what_its_marks_mean(header, cells, values):
    assert numbers_in(cells, header) == values


@given(
    st.lists(st.integers(-(10**10), 10**10).map(lambda n: n / 1000)),
    st.sampled_from(["en", "de", "fr", "de_CH", "en_IN", "sv", "ja"]),
)
def test_a_column_in_any_locale_reads_back(values, locale):
    values = [*values, 0.5]  # which shows the decimal mark
    assert numbers_in([format_decimal(value, locale=locale) for value in values]) == values
