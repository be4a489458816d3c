import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands.kit import language_for
from commands.wording.numbers import chance, decimals_to_resolve, percent, points, scientific


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.9375, "93.8%"),
        (0.5, "50.0%"),
        (0.9996, "99.96%"),
        (0.00002, "0.002%"),
        (0.999999985, ">99.9%"),
        (1.0, ">99.9%"),
        (0.0, "<0.1%"),
    ],
)
def test_percent(share, text):
    assert percent(share) == text


@given(st.floats(0, 1), st.integers(1, 6))
def test_an_uncertain_chance_is_never_0_or_100(share, decimals):
    text = percent(share, decimals)
    shown = float(text.strip("<>%"))
    assert 0 < shown < 100
    assert shown == pytest.approx(100 * share, abs=1.001 * 10**-decimals)


@given(st.floats(0.01, 0.9), st.floats(1e-7, 0.09))
def test_the_ends_of_an_interval_differ(low, width):
    decimals = decimals_to_resolve(0.999 * width)
    assert percent(low, decimals) != percent(low + width, decimals)


@pytest.mark.parametrize(
    ("log10", "text"),
    [(1100 * math.log10(0.5), "7.4e-332"), (math.log10(9.99e-7), "1.0e-6"), (-5, "1.0e-5")],
)
def test_scientific(log10, text):
    assert scientific(log10) == text


@pytest.mark.parametrize(
    ("language", "share", "text"),
    [
        ("en", 0.25, "25.0%"),
        ("en", 0.9**28, "5.2% (about 1 in 19)"),
        ("en", 0.5**28, "3.7e-9 (about 1 in 270 million)"),
        ("ja", 0.5**28, "3.7e-9（約2.7億回に1回）"),
        ("en", 1e-20, "1.0e-20"),
    ],
)
def test_chance(language, share, text):
    assert chance(language_for(language), math.log10(share)) == text


@pytest.mark.parametrize(
    ("difference", "text"), [(0.0125001, "+1.3"), (-0.0003, "−0.03"), (-1e-9, "0.0"), (0, "0.0")]
)
def test_points_are_never_a_signed_zero(difference, text):
    assert points(difference) == text
