from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from scipy.special import expit

from core.models import Tally
from core.ratings.contest import Contest, drawishness_of
from core.stats.beta import Beta


def played_out(first, second, to_win, to_lose):
    """A series, game by game, at chances that alternate."""

    @cache
    def chance(wins, losses):
        if wins == to_win or losses == to_lose:
            return float(wins == to_win)
        now = second if (wins + losses) % 2 else first
        return now * chance(wins + 1, losses) + (1 - now) * chance(wins, losses + 1)

    return chance(0, 0)


def test_ratings_follow_the_elo_curve():
    chances = Contest.of_ratings(1950, 1800).game()
    assert chances.win == pytest.approx(1 / (1 + 10 ** (-150 / 400)))
    assert chances.interval.low == chances.interval.high == pytest.approx(chances.win)


def test_two_records_match_sampled_bradley_terry():
    a, b = (stats.beta(*one).rvs(400_000, random_state=one[0]) for one in ((170, 34), (32, 14)))
    sampled = a * (1 - b) / (a * (1 - b) + b * (1 - a))
    chances = Contest.of_rates(Beta(170, 34), Beta(32, 14)).game()
    assert chances.win == pytest.approx(sampled.mean(), abs=0.001)
    assert chances.interval == pytest.approx(np.quantile(sampled, [0.025, 0.975]), abs=0.003)


@pytest.mark.parametrize(
    ("first_to", "wins", "losses"), [(1, 0, 0), (4, 0, 0), (4, 1, 2), (3, 2, 0)]
)
def test_a_series_alternates_sides_and_carries_the_doubt(first_to, wins, losses):
    def at(gap):
        series = played_out(expit(gap + 0.6), expit(gap - 0.6), first_to - wins, first_to - losses)
        return series * stats.norm.pdf(gap, 0.5, 0.7)

    found = Contest.of_normal(0.5, 0.7).with_side(0.6, 0).series(first_to, Tally(wins, losses))
    assert found == pytest.approx(integrate.quad(at, -6, 7)[0], abs=2e-4)


def test_a_finished_series_is_certain():
    contest = Contest.of_ratings(1, 2)
    assert (contest.series(4, Tally(4, 1)), contest.series(4, Tally(0, 4))) == (1, 0)


@given(st.floats(-40, 40), st.floats(0, 5), st.floats(-1, 1), st.floats(0, 1_000))
def test_the_two_views_agree_and_draws_keep_the_expected_score(gap, spread, side, drawishness):
    def contest(sign):
        return Contest.of_normal(sign * gap, spread).with_side(sign * side, 0.2)

    own, other = (contest(sign).with_draws(drawishness) for sign in (1, -1))
    assert own.game().win == pytest.approx(other.game().loss, abs=1e-5)
    assert own.game().win + own.game().draw / 2 == pytest.approx(contest(1).game().win)
    assert own.series(3, Tally(1)) + other.series(3, Tally(0, 1)) == pytest.approx(1, abs=1e-5)


def test_equals_draw_as_often_as_their_records_did():
    drawishness = drawishness_of(Tally(3_000, 3_000, 4_000))
    draw = Contest.of_ratings(0, 0).with_draws(drawishness).game().draw
    assert draw == pytest.approx(0.4, abs=0.001)
