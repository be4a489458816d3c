"""Expected values come from listing every outcome, or from inclusion–exclusion in mpmath."""

import itertools
import math

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.stats.beta import Beta
from core.stats.runs import log10_run, log10_run_within

parameters = st.floats(0.002, 5) | st.floats(1, 1e7)


def chance_of_order(rate, wins, losses):
    """The chance of one particular order of results."""
    if isinstance(rate, Beta):
        a, b = mpmath.mpf(rate.a), mpmath.mpf(rate.b)
        return mpmath.rf(a, wins) * mpmath.rf(b, losses) / mpmath.rf(a + b, wins + losses)
    return mpmath.mpf(rate) ** wins * (1 - mpmath.mpf(rate)) ** losses


@given(
    st.floats(0.0001, 0.9999) | st.builds(Beta, parameters, parameters),
    st.integers(1, 6),
    st.integers(0, 4),
)
def test_run_within_agrees_with_every_outcome_listed(rate, length, spare):
    outcomes = map("".join, itertools.product("WL", repeat=length + spare))
    with mpmath.workdps(40):
        expected = sum(
            chance_of_order(rate, games.count("W"), games.count("L"))
            for games in outcomes
            if "W" * length in games
        )
    actual = log10_run_within(rate, length, length + spare)
    assert actual == pytest.approx(float(mpmath.log10(expected)), abs=1e-8)


@pytest.mark.parametrize(
    ("rate", "length", "games"),
    [
        (Beta(0.1, 0.1), 100, 10_000),
        (Beta(0.002, 0.198), 2, 300),
        (Beta(1, 1), 5_000, 10_000),
        (Beta(1e7, 0.002), 9_000, 10_000),
        (Beta(2, 1e7), 300, 10_000),
        (Beta(1e7, 1e7), 13, 1_000),
        (0.5, 1_100, 10_000),
    ],
)
def test_run_within_at_the_limits(rate, length, games):
    with mpmath.workdps(100):
        expected = sum(
            (-1) ** (runs + 1)
            * (
                math.comb(games - runs * length, runs - 1)
                * chance_of_order(rate, runs * length, runs - 1)
                + math.comb(games - runs * length, runs)
                * chance_of_order(rate, runs * length, runs)
            )
            for runs in range(1, (games + 1) // (length + 1) + 1)
        )
    actual = log10_run_within(rate, length, games)
    assert actual == pytest.approx(float(mpmath.log10(expected)), abs=1e-7)


def test_a_run_longer_than_the_games_is_impossible():
    assert log10_run_within(0.9, 11, 10) == -math.inf


@given(parameters, parameters, st.integers(1, 10_000))
def test_more_wins_averages_over_the_posterior(a, b, length):
    with mpmath.workdps(40):
        expected = mpmath.log10(chance_of_order(Beta(a, b), length, 0))
    assert log10_run(Beta(a, b), length) == pytest.approx(float(expected), rel=1e-9)
