import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import ShoritsuError
from core.parsing.goals import parse_goal, parse_points
from core.stats.goals import Goal, Points


def test_goals_as_people_type_them():
    assert {*map(parse_goal, ["1800", "１８００", "1,800", " 1800pt"])} == {Goal(1800)}
    assert {*map(parse_goal, ["+10", "＋１０", "+ 10"])} == {Goal(10, is_gain=True)}
    spans = ["1650→1800", "1650 -> 1800", "1650-1800", "1,650 to 1,800", "１６５０～１８００"]
    assert {*map(parse_goal, spans)} == {Goal(1800, start=1650)}


@given(
    st.integers(1, 999), st.integers(0, 999), st.sampled_from(["-", "/-", " −", ", -", "ー", " "])
)
def test_points_as_people_type_them(win, loss, between):
    assert parse_points(f"+{win}{between}{loss}") == Points(win, loss)
    assert parse_points(str(win)) == Points(win, win)


@pytest.mark.parametrize("typed", ["master", "0", "-5", "+0", "1e99", "nan", "1-2-3", "..", " "])
def test_what_is_neither_is_refused(typed):
    for parse in (parse_goal, parse_points):
        with pytest.raises(ShoritsuError):
            parse(typed)
