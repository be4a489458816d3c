import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.stats.scoring import (
    Verdict,
    binned,
    calibration,
    chance_of_such_a_lead,
    chance_of_such_a_miss,
    edge_over,
    score,
    unavoidable,
)


def honest(count, seed):
    random = np.random.default_rng(seed)
    chances = random.uniform(0.1, 0.9, count)
    return chances, (random.random(count) < chances).astype(float)


def test_scores_worked_by_hand():
    found = score(np.array([0.8, 0.3, 0.6]), np.array([1, 1, 0.5]))
    assert found.brier == pytest.approx((0.04 + 0.49 + 0.01) / 3)
    assert found.log_loss == pytest.approx(-math.log(0.8 * 0.3 * math.sqrt(0.6 * 0.4)) / 3)


def test_a_wrong_certainty_has_a_finite_loss():
    assert 10 < score(np.array([0.0, 1.0]), np.array([1.0, 0.0])).log_loss < 30


def test_an_edge_is_scipys_paired_t_interval():
    chances, outcomes = honest(400, seed=1)
    coin = np.full(400, 0.5)
    expected = stats.ttest_rel((coin - outcomes) ** 2, (chances - outcomes) ** 2)
    edge = edge_over(chances, coin, outcomes)
    assert edge.interval == pytest.approx(tuple(expected.confidence_interval()))
    assert edge.verdict is Verdict.BETTER
    assert edge_over(coin, chances, outcomes).verdict is Verdict.WORSE


def test_equally_good_forecasts_seldom_get_a_verdict():
    verdicts = []
    for seed in range(400):
        chances, outcomes = honest(40, seed)
        verdicts.append(edge_over(chances + 0.08, chances - 0.08, outcomes).verdict)
    assert 0.92 <= verdicts.count(Verdict.CANT_TELL) / 400 <= 0.98


@pytest.mark.parametrize(("count", "rival"), [(1, 0.5), (5, 0.5), (100, 0.9)])
def test_a_few_games_or_the_same_forecasts_cannot_tell(count, rival):
    edge = edge_over(np.full(count, 0.9), np.full(count, rival), np.ones(count))
    assert edge.verdict is Verdict.CANT_TELL


def test_calibration_shows_overconfidence():
    chances, outcomes = honest(8_000, seed=2)
    assert all(abs(one.forecast - one.observed) < 0.04 for one in calibration(chances, outcomes))
    lowest, *_, highest = calibration(0.5 + 1.2 * (chances - 0.5), outcomes)
    assert lowest.forecast < lowest.interval.low
    assert highest.forecast > highest.interval.high


def test_two_forecasts_make_two_bins_with_jeffreys_intervals():
    forecasts = np.repeat([0.2, 0.7], [150, 50])
    outcomes = np.repeat([1.0, 0, 1, 0], [30, 120, 40, 10])
    low, high = calibration(forecasts, outcomes)
    assert (low.count, low.observed, high.count, high.observed) == (150, 0.2, 50, 0.8)
    assert high.interval == pytest.approx(stats.beta(40.5, 10.5).interval(0.95))


@given(st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 0.5, 1.0])), min_size=1))
def test_bins_hold_every_outcome_once(pairs):
    forecasts, outcomes = np.array(pairs * 10).T
    bins = calibration(forecasts, outcomes)
    assert sum(one.count for one in bins) == len(outcomes)
    assert sum(one.count * one.observed for one in bins) == pytest.approx(outcomes.sum())


def test_a_lead_on_equal_disagreements_is_a_binomial_tail():
    outcomes = np.array([1.0] * 8 + [0.0] * 2)
    found = chance_of_such_a_lead(np.full(10, 0.7), np.full(10, 0.3), outcomes)
    assert found == pytest.approx(stats.binom.sf(7, 10, 0.5), abs=0.007)


def test_overconfidence_that_has_yet_to_be_caught_is_no_lead():
    found = chance_of_such_a_lead(np.full(8, 0.99), np.full(8, 0.85), np.ones(8))
    assert found == pytest.approx(0.92**8, abs=0.015)


@given(st.lists(st.floats(0, 1), max_size=8))
def test_the_same_forecasts_have_no_lead(chances):
    same = np.array(chances)
    assert chance_of_such_a_lead(same, same, same.round()) == 1


def test_the_unavoidable_score_is_unbiased_in_small_bins():
    chances = np.full(3_000, 0.7)
    outcomes = (np.random.default_rng(1).random(3_000) < 0.7).astype(float)
    bins = binned(chances, outcomes, np.arange(3_000) // 3)
    assert unavoidable(bins) == pytest.approx(0.7 * 0.3, abs=0.015)  # the plain figure is 0.14


@given(st.integers(0, 20), st.floats(0, 1))
def test_a_bins_miss_is_a_binomial_tail(times, chance):
    chance = round(chance, 2)
    [one] = binned(np.full(20, chance), (np.arange(20) < times) * 1.0, np.zeros(20, int))
    tails = stats.binom.cdf(times, 20, chance), stats.binom.sf(times - 1, 20, chance)
    assert chance_of_such_a_miss(one) == pytest.approx(min(2 * min(tails), 1), abs=1e-9)
