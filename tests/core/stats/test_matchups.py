from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import special, stats

from core.stats.matchups import Rate, against_field, chance_highest, draw_rates
from tests.support import metagames


def fitted(wins, losses, beta=2):
    return draw_rates(np.array(wins, float), np.array(losses, float), beta)


def test_it_agrees_with_weighting_draws_from_the_prior():
    """The same model by brute force, with continuous spreads and no normal approximation."""
    wins, losses = np.array([[6, 2, 1], [3, 1, 0]]), np.array([[2, 4, 0], [3, 5, 0]])
    random, count = np.random.default_rng(5), 300_000
    log_odds = special.logit(random.beta(2, 2, (count, 1, 1)))
    for shape in [(2, 1), (1, 3), (2, 3)]:
        spread = random.exponential(0.5, (count, 1, 1))
        log_odds = log_odds + spread * random.standard_normal((count, *shape))
    rates = special.expit(log_odds)
    weights = np.prod(rates**wins * (1 - rates) ** losses, axis=(1, 2))

    ours = fitted(wins, losses)
    assert ours.mean(axis=0) == pytest.approx(np.average(rates, 0, weights), abs=0.02)
    ends = np.quantile(rates[:, 0, 0], [0.025, 0.975], weights=weights, method="inverted_cdf")
    assert Rate.of(ours[:, 0, 0]).interval == pytest.approx(ends, abs=0.035)


def test_a_cell_with_many_games_speaks_for_itself():
    rates = fitted([[7000, 3000], [3000, 7000]], [[3000, 7000], [7000, 3000]])
    wanted = stats.beta(7000, 3000).interval(0.95)
    assert Rate.of(rates[:, 0, 0]).interval == pytest.approx(wanted, abs=0.001)


def test_one_win_is_not_the_best_matchup():
    [means] = fitted([[1, 35, 20, 18]], [[0, 15, 22, 25]]).mean(axis=0)
    assert means.argmax() == 1


def test_how_far_a_cell_is_shrunk_is_learnt_from_the_others():
    def four_wins_among(others):
        wins = np.array(others, float)
        losses = 40 - wins
        wins[0, 0], losses[0, 0] = 4, 0
        return fitted(wins, losses)[:, 0, 0].mean()

    assert four_wins_among(np.full((4, 4), 20)) < 0.55
    assert four_wins_among([[20, 20, 8, 32], [20, 20, 32, 8], [8, 32, 8, 32], [32, 8, 32, 8]]) > 0.7


@pytest.mark.parametrize(
    ("games", "kinds", "rates"),
    [*product([30, 500], [1, 6], [(0.7, 0.3), (0.55, 0.4)])],
)
def test_the_deck_that_is_better_in_every_matchup_is_picked(games, kinds, rates):
    played = np.repeat(games * np.array([[0.2, 0.8], [0.8, 0.2]]), kinds, axis=1)
    wins = played * np.repeat([np.add(rates, 0.05), rates], kinds, axis=1)
    assert wins[0].sum() < wins[1].sum()
    picks = against_field(fitted(wins, played - wins), played.sum(axis=0))
    assert picks.mean(axis=0).argmax() == chance_highest(picks).argmax() == 0


def test_the_field_is_as_uncertain_as_its_counts():
    always_then_never = np.tile([[1.0, 0.0]], (4_000, 1, 1))
    rate = Rate.of(against_field(always_then_never, np.array([6.0, 14.0])))
    assert rate.interval == pytest.approx(stats.beta(6, 14).interval(0.95), abs=0.015)


def test_no_row_is_ruled_out_unless_it_is_alone():
    draws = np.tile([0.9, 0.1], (100, 1))
    assert 0.99 < chance_highest(draws)[0] < 1
    assert chance_highest(draws[:, :1]) == [1]


@settings(max_examples=30)
@given(
    arrays(
        float,
        st.tuples(st.just(2), st.integers(1, 3), st.integers(1, 4)),
        elements=st.sampled_from([0, 0.5, 1, 28, 1e7]),
    ),
    st.sampled_from([0.1, 2, 1_000]),
)
def test_any_counts_settle_and_losing_mirrors_winning(counts, beta):
    wins, losses = counts
    means = fitted(wins, losses, beta).mean(axis=0)
    assert means == pytest.approx(1 - fitted(losses, wins, beta).mean(axis=0), abs=0.01)
    many = wins + losses >= 1e7
    assert means[many] == pytest.approx(wins[many] / (wins + losses)[many], abs=0.001)


@pytest.mark.parametrize("truth", [metagames.additive, metagames.mixed])
def test_it_beats_separate_estimates_and_its_intervals_hold(truth):
    grades = metagames.grade(truth, games=300, logs=20)
    assert grades.log_loss < grades.separate_log_loss - 0.005
    assert 0.92 < grades.cell_coverage < 0.99
    assert grades.pick_coverage > 0.85  # a log's five picks tend to miss together
