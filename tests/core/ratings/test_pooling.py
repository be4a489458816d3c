import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from core.ratings.pooling import pool

counts = st.integers(0, 40) | st.sampled_from([1_000, 10_000_000])


@pytest.mark.slow
def test_it_matches_importance_sampling_from_the_stated_prior():
    wins, losses = np.array([1, 70, 12, 5]), np.array([0, 30, 14, 15])
    random = np.random.default_rng(0)
    mean = special.expit(np.clip(0.2 * random.standard_cauchy(400_000), -15, 15))[:, None]
    weight = random.lognormal(np.log(30), 1.4, mean.shape)
    exceptional = random.random((len(mean), len(wins))) < 0.1
    weight = np.where(exceptional, 1 / (1 / weight + 1 / 4), weight)
    a, b = weight * mean, weight * (1 - mean)
    likelihood = stats.betabinom.pmf(wins, wins + losses, a, b).prod(axis=1)
    chances = likelihood * (mean * (1 - mean)).ravel()
    chances /= chances.sum()

    rates = pool(wins, losses).rates
    assert rates.means == pytest.approx(chances @ ((a + wins) / (weight + wins + losses)), abs=1e-3)
    for ends, tail in zip(rates.intervals.T, (0.025, 0.975), strict=True):
        assert chances @ special.betainc(a + wins, b + losses, ends) == pytest.approx(
            tail, abs=3e-3
        )
    kept = random.choice(len(chances), 100_000, p=chances)
    best = np.bincount(random.beta(a[kept] + wins, b[kept] + losses).argmax(axis=1)) / len(kept)
    assert rates.chances_best == pytest.approx(best, abs=0.01)


@pytest.mark.slow
def test_a_lone_star_is_usually_inside_its_interval():
    random = np.random.default_rng(0)
    wins = random.binomial(30, [0.8] + [0.5] * 19, (15, 20))
    low, high = np.array([pool(each, 30 - each).rates.intervals[0] for each in wins]).T
    assert np.mean((low < 0.8) & (high > 0.8)) > 0.7


@pytest.mark.parametrize("others", [[], [(50, 50)], [(20, 25), (10, 30), (33, 21), (8, 9)]])
def test_one_win_does_not_outrank_seventy_in_a_hundred(others):
    means = pool(*zip((1, 0), (70, 30), *others, strict=True)).rates.means
    assert means[0] < means[1]


def test_a_lone_entry_is_pulled_towards_even():
    assert 0.5 < pool([1], [0]).rates.means[0] < 0.6
    assert 0.9 < pool([28], [0]).rates.means[0] < 0.98


@pytest.mark.slow
@pytest.mark.parametrize(("a", "b"), [(10, 10), (3, 300), (400, 200)])
def test_it_learns_the_prior_and_covers_the_true_rates(a, b):
    random = np.random.default_rng(1)
    truth, games = random.beta(a, b, 500), random.integers(1, 2_000, 500)
    wins = random.binomial(games, truth)
    found = pool(wins, games - wins)
    low, high = found.rates.intervals.T
    assert found.group_mean == pytest.approx(a / (a + b), rel=0.08)
    assert found.prior_weight == pytest.approx(a + b, rel=0.3)
    assert 0.92 < np.mean((low < truth) & (truth < high)) < 0.98


@settings(max_examples=20)
@given(st.lists(st.tuples(counts, counts), min_size=1, max_size=5))
def test_properties(tallies):
    wins, losses = np.array([*tallies, tallies[0]]).T
    rates = pool(wins, losses).rates
    assert np.all((rates.means > 0) & (rates.means < 1))
    assert rates.chances_best.sum() == pytest.approx(1)
    assert (rates.means[0], *rates.intervals[0]) == (rates.means[-1], *rates.intervals[-1])
    assert pool(losses, wins).rates.means == pytest.approx(1 - rates.means, abs=1e-6)
    dominates = (wins[:, None] >= wins) & (losses[:, None] <= losses)
    assert np.all((rates.means[:, None] >= rates.means - 1e-12)[dominates])
