"""Expected values come from closed forms in mpmath, from geometry, or from sampling."""

import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.stats.beta import Beta
from core.stats.comparison import chance_higher, compare, difference_interval, lift_interval
from tests.benchmarks import verdicts

parameters = st.floats(0.002, 5) | st.floats(1, 1e7)
beliefs = st.builds(Beta, parameters, parameters)


def after(wins, losses, beta=2):
    return Beta(wins + beta, losses + beta)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (after(199, 99), after(3, 1), 0.568130056775),
        (after(77, 10), after(91, 22), 0.923057287022),
        (after(7, 3, 1), after(600_000, 400_000, 1), 0.703715028138),
        (after(1, 10_000, 1), after(0, 100_000, 1), 0.991733433443),
        (after(5, 0, 0.1), after(5, 0, 0.1), 0.5),
    ],
)
def test_reference_cases(a, b, expected):
    assert compare(a, b).p_a_better == pytest.approx(expected, abs=1e-9)


@given(st.integers(1, 40), parameters, beliefs)
def test_the_chance_agrees_with_the_finite_sum_for_whole_wins(wins, losses, other):
    with mpmath.workdps(40):
        b, c, d = map(mpmath.mpf, (losses, other.a, other.b))
        expected = sum(
            mpmath.beta(c + i, b + d) / ((b + i) * mpmath.beta(1 + i, b) * mpmath.beta(c, d))
            for i in range(wins)
        )
    mine = Beta(wins, losses)
    assert chance_higher(mine, other) == pytest.approx(float(expected), abs=1e-7)
    assert chance_higher(other, mine) == pytest.approx(1 - float(expected), abs=1e-7)


@given(parameters, parameters)
def test_mass_within_rounding_of_an_edge(a, c):
    # Beta(a, 1) has the distribution function θ^a, so P(A > B) = a / (a + c).
    assert chance_higher(Beta(a, 1), Beta(c, 1)) == pytest.approx(a / (a + c), abs=1e-7)
    assert chance_higher(Beta(1, c), Beta(1, a)) == pytest.approx(a / (a + c), abs=1e-7)


@given(beliefs, beliefs)
def test_swapping_the_sides_mirrors_the_answer(a, b):
    assert chance_higher(a, b) + chance_higher(b, a) == pytest.approx(1, abs=1e-7)


def test_the_difference_of_two_flat_beliefs_is_triangular():
    end = 1 - math.sqrt(0.05)
    assert difference_interval(Beta(1, 1), Beta(1, 1), 0.95) == pytest.approx((-end, end))


@pytest.mark.parametrize(
    ("a", "b"),
    [(after(199, 99), after(3, 1)), (Beta(0.5, 0.5), Beta(3.5, 1.5)), (Beta(30, 2), Beta(2, 9))],
)
def test_the_interval_leaves_out_equal_tails_in_mpmath(a, b):
    def chance_below(gap):
        def integrand(theta):
            density = theta ** (a.a - 1) * (1 - theta) ** (a.b - 1) / mpmath.beta(a.a, a.b)
            cut = min(max(theta - gap, 0), 1)
            return density * mpmath.betainc(b.a, b.b, cut, 1, regularized=True)

        return float(mpmath.quad(integrand, sorted({0, 0.6, 0.7, gap % 1, 1})))

    low, high = difference_interval(a, b, 0.95)
    assert (chance_below(low), chance_below(high)) == pytest.approx((0.025, 0.975), abs=1e-6)


@given(beliefs, beliefs, st.sampled_from([0.5, 0.95, 0.999]))
def test_the_interval_agrees_with_sampling_at_any_scale(a, b, mass):
    random = np.random.default_rng(0)
    gaps = random.beta(a.a, a.b, 40_000) - random.beta(b.a, b.b, 40_000)
    low, high = difference_interval(a, b, mass)
    tail, blur = (1 - mass) / 2, 1e-6 * (high - low) + 1e-15
    noise = 5 * math.sqrt(tail / len(gaps))
    for end, below in ((low, tail), (high, 1 - tail)):
        assert np.mean(gaps < end - blur) - noise < below < np.mean(gaps < end + blur) + noise


def test_a_clear_difference_has_a_leader_and_needs_no_more_games():
    result = compare(after(30, 70), after(70, 30))
    assert (result.leader, result.games_to_settle, result.practically_equal) == ("b", None, False)
    assert result.interval.low < result.difference < result.interval.high < 0


def test_games_to_settle_follow_the_textbook_sample_size():
    # n = (z + z′)² (p₁q₁ + p₂q₂) / gap² on each side.
    needed = (1.95996 + 0.84162) ** 2 * (0.55 * 0.45 + 0.5 * 0.5) / 0.05**2
    more = compare(Beta(55, 45), Beta(100, 100)).games_to_settle
    assert more == pytest.approx((needed - 100, needed - 200), abs=5)


def test_a_huge_side_needs_no_more_games():
    more = compare(Beta(7, 3), Beta(600_000, 400_000)).games_to_settle
    assert more == (pytest.approx(2.8**2 * 0.21 / 0.1**2 - 10, rel=0.15), 0)


@given(beliefs, beliefs)
def test_playing_the_games_to_settle_does_settle_it(a, b):
    if more := compare(a, b).games_to_settle:
        later = (
            Beta(side.a + games * side.mean, side.b + games * (1 - side.mean))
            for side, games in zip((a, b), more, strict=True)
        )
        assert abs(chance_higher(*later) - 0.5) > 0.475 - 1e-6


def test_equal_rates_are_practically_equal_only_with_many_games():
    few, many = (compare(after(n, n), after(n + n // 1000, n)) for n in (10, 10_000))
    assert (few.leader, few.games_to_settle, few.practically_equal) == (None, None, False)
    assert (many.leader, many.games_to_settle, many.practically_equal) == (None, None, True)


def test_the_prior_seldom_parts_two_equal_strong_players():
    unchecked, checked = verdicts.one_look(0.95, (10, 300), 1_000)
    assert checked < 0.06 < 0.12 < unchecked


def test_clearly_holds_however_often_one_looks_and_is_still_reached():
    probably, clearly = verdicts.many_looks((0.5, 0.5), 300, 300)
    assert clearly < 0.05 < 0.15 < probably
    assert verdicts.many_looks((0.7, 0.5), 300, 30)[1] > 0.8


@pytest.mark.slow
@given(*[st.floats(1, 1e7)] * 4)
def test_the_lifts_interval_agrees_with_sampling_at_any_scale(a, b, c, d):
    random = np.random.default_rng(0)
    lifts = random.beta(c, d, 40_000) / random.beta(a, b, 40_000) - 1
    low, high = lift_interval(Beta(a, b), Beta(c, d), 0.95)
    assert (np.mean(lifts < low), np.mean(lifts > high)) == pytest.approx((0.025, 0.025), abs=0.004)


@pytest.mark.parametrize("rates", [(0.05, 0.06), (0.7, 0.3), (0.0001, 0.001)])
def test_the_games_planned_have_80_per_cent_power(rates):
    assert verdicts.planned_power(rates, 300) == pytest.approx(0.81, abs=0.06)


def test_the_further_games_have_it_too():
    assert verdicts.further_power((55, 100, 50, 100), 300) == pytest.approx(0.81, abs=0.06)
