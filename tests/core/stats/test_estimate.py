"""Expected values come from mpmath, or from closed forms noted beside them."""

import math

import mpmath
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.models import Tally
from core.stats.beta import Beta, Prior
from core.stats.estimate import estimate
from core.stats.intervals import credible_region

small_tallies = st.builds(Tally, st.integers(0, 200), st.integers(0, 200))
ordinary_priors = st.builds(Prior, st.floats(1, 50), st.floats(0.25, 0.75))
counts = st.integers(0, 3) | st.integers(0, 10_000_000)
any_prior = st.builds(Prior, st.floats(0.1, 2) | st.floats(0.1, 100_000), st.floats(0.01, 0.99))
masses = st.floats(0.5, 0.999)
kinds = st.sampled_from(["central", "hdi"])


def mass_between(belief, low, high):
    return float(mpmath.betainc(belief.a, belief.b, low, high, regularized=True))


@given(small_tallies, ordinary_priors, masses, kinds)
def test_the_region_holds_the_stated_mass(tally, prior, mass, kind):
    result = estimate(tally, prior, mass, kind)
    held = sum(mass_between(result.posterior, *interval) for interval in result.region)
    assert held == pytest.approx(mass, abs=1e-6)


@given(small_tallies, ordinary_priors, masses)
def test_no_interval_is_narrower_than_the_hdi(tally, prior, mass):
    result = estimate(tally, prior, mass, "hdi")
    width, belief = sum(high - low for low, high in result.region), result.posterior
    for tenths in range(11):
        tail = (1 - mass) * tenths / 10
        assert width <= belief.quantile(min(tail + mass, 1)) - belief.quantile(tail) + 1e-9


def test_a_u_shaped_hdi_is_two_pieces():
    # Beta(½, ½) is the arcsine law, whose quantile at p is sin²(πp/2).
    edge = math.sin(math.pi * 0.475 / 2) ** 2
    left, right = credible_region(Beta(0.5, 0.5), 0.95, "hdi")
    assert (*left, *right) == pytest.approx((0, edge, 1 - edge, 1))


@given(st.builds(Tally, counts, counts), any_prior, masses, kinds)
@example(Tally(), Prior(0.1, 0.01), 0.95, "hdi")
@example(Tally(10_000_000, 0), Prior(0.1, 0.99), 0.999, "central")
def test_every_figure_is_a_probability_throughout_the_limits(tally, prior, mass, kind):
    result = estimate(tally, prior, mass, kind)
    ends = [end for interval in result.region for end in interval]
    assert ends == sorted(ends)
    assert all(0 <= figure <= 1 for figure in [*ends, result.map or 0, result.p_above_half])
    assert 0 < result.mean < 1


@given(small_tallies, ordinary_priors)
def test_chance_above_half(tally, prior):
    result = estimate(tally, prior)
    mirrored = Beta(result.posterior.b, result.posterior.a)  # avoids subtracting from 1
    assert result.p_above_half == pytest.approx(mass_between(mirrored, 0, 0.5), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("wins", "losses", "beta"), [(28, 0, 2), (3, 1, 10), (7, 12, 1.5), (0, 0, 3)]
)
def test_evidence_is_the_integral_of_likelihood_times_prior(wins, losses, beta):
    def integrand(theta):
        prior = (theta * (1 - theta)) ** (beta - 1) / mpmath.beta(beta, beta)
        return math.comb(wins + losses, wins) * theta**wins * (1 - theta) ** losses * prior

    evidence = math.exp(estimate(Tally(wins, losses), Prior(beta)).log_evidence)
    assert evidence == pytest.approx(float(mpmath.quad(integrand, [0, 1])))


@pytest.mark.parametrize(
    ("a", "b", "mode"),
    [
        (30, 2, 29 / 30),
        (28.5, 0.5, 1),
        (1, 6, 0),
        (1, 0.5, 1),
        (0.5, 1, 0),
        (1, 1, None),
        (0.2, 0.7, None),
    ],
)
def test_mode_of_each_shape(a, b, mode):
    assert Beta(a, b).mode == mode


def test_a_prior_parameter_of_exactly_one_survives_floating_point():
    assert Prior(5, 0.9).distribution == Beta(9, 1)
