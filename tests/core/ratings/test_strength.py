import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from core.models import DrawRule
from core.ratings.board import rank_by_strength
from core.ratings.gibbs import Chains, Meetings, split_r_hat
from core.ratings.strength import field_rates, fit_strengths
from tests.support.leagues import field_of, simulate, true_field_rates


def duel(wins, losses):
    return Meetings(
        2, np.array([0]), np.array([1]), np.array([wins * 1.0]), np.array([losses * 1.0])
    )


@pytest.mark.parametrize(("wins", "losses"), [(1, 0), (7, 3), (28, 0), (4.5, 20.5)])
def test_two_players_match_quadrature(wins, losses):
    """Given the shape a, the chance is Beta(a, a), which leaves one integral over ln a."""
    a = np.geomspace(0.4, 200, 2_000)
    log_evidence = special.betaln(a + wins, a + losses) - special.betaln(a, a)
    chances = special.softmax(log_evidence + stats.norm.logpdf(np.log(a), np.log(3), 1.2))

    found = fit_strengths(duel(wins, losses))
    chance, interval = found.chance_to_beat(0, 1)
    assert chance == pytest.approx(chances @ ((a + wins) / (2 * a + wins + losses)), abs=0.007)
    tails = [chances @ special.betainc(a + wins, a + losses, end) for end in interval]
    assert tails == pytest.approx([0.025, 0.975], abs=0.008)
    assert found.rates.means == pytest.approx([chance, 1 - chance])
    assert np.log(found.shape) == pytest.approx(chances @ np.log(a), abs=0.1)


def test_a_fixed_shape_gives_the_conjugate_posterior():
    own, other = Chains(duel(28, 0), 50, seed=0, shape=2).run(100, 3)[0][10:].reshape(-1, 2).T
    assert stats.kstest(own / (own + other), stats.beta(30, 2).cdf).pvalue > 0.01


@pytest.mark.slow
def test_intervals_cover_simulated_strengths():
    covered = []
    for seed, shape in enumerate([1, 2, 3, 5, 10]):
        strengths, games = simulate(80, 1_200, seed, shape)
        truth, board = (
            true_field_rates(strengths),
            rank_by_strength(field_of(games), DrawRule.IGNORE),
        )
        assert board.fit.convergence.converged
        assert shape / 2 < board.fit.shape < shape * 2
        covered += [
            one.interval.low < truth[one.player] < one.interval.high for one in board.places
        ]
    assert 0.92 < np.mean(covered) < 0.98


def test_beating_the_strong_counts_for_more():
    games = [(0, 1)] * 18 + [(1, 0)] * 2  # 0 is strong and 1 is weak
    games += [(2, 0)] * 10 + [(0, 2)] * 10 + [(3, 1)] * 12 + [(1, 3)] * 8
    board = rank_by_strength(field_of(games), DrawRule.IGNORE)
    upper, lower = board.overtaking(slice(0, 10))
    assert (upper.player, lower.player) == (2, 3)
    assert upper.schedule > lower.schedule


def test_groups_that_never_met_are_told_apart():
    board = rank_by_strength(field_of([(0, 1), (1, 2), (3, 4)]), DrawRule.IGNORE)
    group = {place.player: place.group for place in board.places}
    assert board.groups == 2
    assert group[0] == group[1] == group[2] != group[3] == group[4]


def test_r_hat_sees_chains_that_disagree_or_drift():
    draws = np.random.default_rng(0).normal(size=(1_000, 4, 3))
    draws[:, 0, 1] += 2
    draws[:, :, 2] += np.linspace(0, 3, 1_000)[:, None]
    # The variance between the eight halves' means is 6/7 in the one case and 9/14 in the other.
    expected = [1, np.sqrt(1 + 6 / 7), np.sqrt(1 + (9 / 14) / (1 + 1.5**2 / 12))]
    assert split_r_hat(draws) == pytest.approx(expected, abs=0.03)


@given(st.integers(2, 300), st.floats(0.4, 50), st.integers(0, 99))
def test_field_rates_match_playing_everyone(players, shape, seed):
    strengths = np.random.default_rng(seed).gamma(shape, size=players)
    rates = field_rates(strengths[None])[0]
    assert rates == pytest.approx(true_field_rates(strengths), abs=1e-12 if players <= 32 else 0.02)
    assert np.all((rates > 0) & (rates < 1))
