from itertools import accumulate, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from core.stats.beta import Beta
from core.stats.goals import Climb, Points, fan_of, forecast_goal, learn_points

NAN = float("nan")


@pytest.mark.parametrize(
    ("rate", "target", "points", "chance"),
    [
        (Beta(62, 42), 10, Points(1, 1), 0.6039),
        (62 / 104, 10, Points(1, 1), 0.6201),
        (Beta(62, 42), 200, Points(16, 12), 0.6739),
    ],
)
def test_worked_figures(rate, target, points, chance):
    found = forecast_goal(rate, Climb(0, target, points, 50))
    assert found.chance == pytest.approx(chance, abs=5e-5)


@given(*[st.integers(1, most) for most in (30, 30, 20, 5, 7)], st.integers(0, 5))
def test_it_agrees_with_going_through_every_order(a, b, target, win, games, loss):
    first = np.zeros(games + 1)
    for steps in product((win, -loss), repeat=games):
        wins = steps.count(win)
        there = [at for at, height in enumerate(accumulate(steps), 1) if height >= target]
        first[there[:1]] += special.beta(a + wins, b + games - wins) / special.beta(a, b)
    climb = Climb(150, 150 + target / 10, Points(win / 10, loss / 10), games)
    found = forecast_goal(Beta(a, b), climb)
    assert found.chance == pytest.approx(first.sum())
    assert climb.is_possible == bool(found.games) == first.any()
    if found.games:
        median, half = found.games[1], first.sum() / 2
        assert first[:median].sum() < half <= first[: median + 1].sum() + 1e-9


def test_the_fan_ends_at_the_beta_binomials_quantiles():
    fan = fan_of(Beta(62, 42), Climb(1500, 1700, Points(16, 12), 333))
    wins = stats.betabinom.ppf([0.1, 0.5, 0.9], 333, 62, 42)
    assert fan.games[[0, -1]].tolist() == [0, 333]
    assert fan.levels[:, -1] == pytest.approx(1500 + 16 * wins - 12 * (333 - wins))
    assert all(path[:-1].max() < 1700 for path in fan.paths)


@pytest.mark.parametrize(
    ("results", "ratings", "points", "now"),
    [
        ("WWLWL", [1516, 1532, 1520, 1536, 1524], Points(16, 12), 1524),  # after each game
        ("WWLWL", [1500, 1516, 1532, 1520, 1536], Points(16, 12), 1524),  # before it
        ("WWLWW", [1516, 1532, 1520, NAN, NAN], Points(16, 12), 1552),
        ("LWLWLWLL", [900, 916, 904, 920, 908, 924, 500, 488], Points(16, 12), 488),  # a reset
        ("WWLWL", [10, 20, 20, 30, 30], Points(10, 0), 30),
        ("WWW", [1516, 1532, 1548], None, 1548),
        ("WL", [NAN, NAN], None, None),
    ],
)
def test_points_are_learnt_from_ratings(results, ratings, points, now):
    assert learn_points(results, np.array(ratings, float)) == (points, now)


def test_about_the_right_share_of_the_drawn_paths_get_there():
    paths = fan_of(Beta(62, 42), Climb(0, 10, Points(1, 1), 50)).paths
    assert np.mean([path[-1] == 10 for path in paths]) == pytest.approx(0.6039, abs=0.1)
