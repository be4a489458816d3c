"""A cell means the same to a baseline as to an import."""

from datetime import date, datetime

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.features import Unusable, read_feature, read_numbers
from core.errors import ShoritsuError
from core.importers.logs import read_log
from core.importers.tables import read_tables
from core.parsing.dates import DateOrder
from tests.support.tables import csv_bytes

ORDERS = {
    "%d/%m/%Y": "dmy",
    "%m/%d/%Y %I:%M %p": "mdy",
    "%d.%m.%y": "dmy",
    "%y/%m/%d": "ymd",
    "%Y%m%d": "ymd",
    "%b %d, %Y": "mdy",
}
# Most days of the month could be months, so that many columns are in doubt.
MOMENTS = st.builds(
    datetime, st.integers(2001, 2030), st.integers(1, 12), st.integers(1, 14), st.integers(0, 23)
)


def imported(header, cells, columns=None):
    data = csv_bytes({"Result": ["win"] * len(cells), header: cells})
    return read_log(read_tables(data), None, columns).games


def days_imported(cells, columns=None):
    return sorted(game.played.toordinal() for game in imported("Date", cells, columns))


@given(
    st.lists(st.integers(8_000, 29_000).map(lambda n: n / 10), min_size=2, max_size=6)
    | st.lists(st.integers(800, 2_900), min_size=2, max_size=6)
    | st.lists(st.integers(1, 2_900).map(lambda n: n / 1000), min_size=2, max_size=6),
    st.sampled_from(["en", "de", "fr"]),
    st.sampled_from(["Rating", "Elo", "my rate", "レート"]),
)
def test_ratings(values, locale, header):
    cells = [format_decimal(value, locale=locale) for value in values]
    ratings = [float(game["rating"]) for game in imported(header, cells)]
    assert read_numbers(cells, header).tolist() == ratings


@given(
    st.lists(MOMENTS, min_size=2, max_size=5, unique_by=datetime.date), st.sampled_from([*ORDERS])
)
def test_dates_are_read_alike_or_doubted_alike(moments, form):
    cells, order = [moment.strftime(form) for moment in moments], DateOrder(ORDERS[form])
    days = sorted(map(date.toordinal, moments))
    found = read_feature("Date", cells, 5)
    if found is Unusable.AMBIGUOUS_DATES:
        with pytest.raises(ShoritsuError, match="tell the day from the month"):
            days_imported(cells)
    else:
        assert found.values.tolist() == days_imported(cells) == days
    settled = read_feature("Date", cells, 5, order)
    assert settled.values.tolist() == days_imported(cells, f"dates={order}") == days


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["7575", "7576.5"], date(1920, 9, 26)),
        (["1700000000", "1700086400000"], date(2023, 11, 14)),
        (["2024-01-04 25:30", "2024-01-06 23:00"], date(2024, 1, 5)),
    ],
)
def test_counts_of_days_or_seconds_and_hours_past_midnight(cells, first):
    days = [first.toordinal(), first.toordinal() + 1]
    assert read_feature("Date", cells, 5).values.tolist() == days_imported(cells) == days
