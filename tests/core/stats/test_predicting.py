"""Expected values come from SciPy's distributions, from mpmath, or from playing every game out."""

import math
from collections import Counter

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import betabinom, binom

from core.stats.beta import Beta
from core.stats.forecast import forecast_series, forecast_wins
from core.stats.guessing import MixedGuess, best_guess

parameters = st.floats(0.002, 5) | st.floats(1, 1e7)
shares = st.floats(0, 1)
rates = shares | st.builds(Beta, parameters, parameters)


@pytest.mark.parametrize(
    ("rate", "pick", "accuracy", "bayes_error"),
    [
        (0.7, "win", 0.7, 0.3),
        (0.3, "loss", 0.7, 0.3),
        (0.5, "either", 0.5, 0.5),
        (Beta(1, 1), "either", 0.5, 0.25),
        (Beta(30, 2), "win", 0.9375, 0.0624999995052),
        (Beta(5, 3), "win", 0.625, 0.3291015625),
        (Beta(170, 34), "win", 0.833333333333, 0.166666666667),
    ],
)
def test_the_best_guess(rate, pick, accuracy, bayes_error):
    guess = best_guess(rate)
    assert guess.pick == pick
    assert (guess.accuracy, guess.bayes_error) == pytest.approx((accuracy, bayes_error), abs=1e-11)


@pytest.mark.parametrize(("p", "q", "accuracy"), [(0.7, 0.7, 0.58), (0.3, 1, 0.3), (0.5, 0.2, 0.5)])
def test_mixed_accuracy(p, q, accuracy):
    assert MixedGuess(p, q).accuracy == pytest.approx(accuracy)


@given(shares, shares)
def test_mixing_costs_what_it_falls_short_of_the_best_guess(p, q):
    mixed = MixedGuess(p, q)
    cells = [mixed.cell(wins=w, guesses_win=g) for w in (True, False) for g in (True, False)]
    assert (sum(cells), sum(cells[:2]), sum(cells[::2])) == pytest.approx((1, p, q))
    assert mixed.cost >= 0
    assert mixed.accuracy + mixed.cost == pytest.approx(best_guess(p).accuracy)


@pytest.mark.parametrize("games", [1, 10, 10_000])
@pytest.mark.parametrize("rate", [0.6, 0.001, Beta(30, 2), Beta(0.1, 0.3), Beta(7e4, 3e4)])
def test_wins_ahead_agree_with_scipy(rate, games):
    known = betabinom(games, rate.a, rate.b) if isinstance(rate, Beta) else binom(games, rate)
    chances = known.pmf(range(games + 1))
    result = forecast_wins(rate, games)
    assert result.chances == pytest.approx(chances.tolist(), rel=1e-6)
    assert result.mean == pytest.approx(known.mean())
    assert result.most_likely == (chances.argmax(),)
    assert chances[: result.fewest].sum() <= 0.025 < chances[: result.fewest + 1].sum()
    assert chances[result.most + 1 :].sum() <= 0.025 < chances[result.most :].sum()
    assert result.range_chance == pytest.approx(chances[result.fewest : result.most + 1].sum())
    assert 10**result.log10_more_wins_than_losses == pytest.approx(chances[games // 2 + 1 :].sum())


@pytest.mark.parametrize(
    ("rate", "counts"), [(0.5, (2, 3)), (Beta(1, 1), (0, 1, 2, 3, 4, 5)), (0.0, (0,)), (1.0, (5,))]
)
def test_the_most_likely_counts(rate, counts):
    assert forecast_wins(rate, 5).most_likely == counts


def test_a_chance_too_small_for_a_float_keeps_its_logarithm():
    tail = mpmath.betainc(1000, 1000, 0, 0.01, regularized=True)  # 1,000 or more of 1,999
    expected = pytest.approx(float(mpmath.log10(tail)))
    assert forecast_wins(0.01, 1999).log10_more_wins_than_losses == expected
    assert forecast_series(0.01, 1000).log10_win == expected
    assert forecast_series(0.99, 1000).log10_loss == expected


def test_reference_series():
    assert forecast_series(0.6, 4).win == pytest.approx(0.710208, abs=1e-11)
    assert forecast_series(Beta(170, 34), 4, 1, 2).win == pytest.approx(0.86638388123, abs=1e-11)


def play_out(rate, first_to, wins, losses, chance=1.0):
    if first_to in (wins, losses):
        return Counter({(wins, losses): chance})
    p, won, lost = rate, rate, rate
    if isinstance(rate, Beta):
        p, won, lost = rate.mean, Beta(rate.a + 1, rate.b), Beta(rate.a, rate.b + 1)
    after_win = play_out(won, first_to, wins + 1, losses, chance * p)
    return after_win + play_out(lost, first_to, wins, losses + 1, chance * (1 - p))


@given(rates, st.integers(0, 4), st.integers(0, 3), st.integers(4, 5))
def test_a_series_agrees_with_playing_it_out(rate, wins, losses, first_to):
    expected = play_out(rate, first_to, wins, losses)
    series = forecast_series(rate, first_to, wins, losses)
    for final in series.finals:
        assert final.chance == pytest.approx(expected[final.wins, final.losses], abs=1e-9)
    assert series.win == pytest.approx(sum(f.chance for f in series.finals if f.won))
    assert series.win + 10**series.log10_loss == pytest.approx(1)
    margins = [final.wins - final.losses for final in series.finals]
    assert margins == sorted(margins)


def test_a_lost_series_is_beyond_saving():
    assert forecast_series(0.9, 4, 2, 4).log10_win == -math.inf


@pytest.mark.parametrize("score", [(5, 0), (4, 4), (-1, 0)])
def test_an_impossible_score_is_refused(score):
    with pytest.raises(ValueError, match="cannot stand"):
        forecast_series(0.5, 4, *score)
