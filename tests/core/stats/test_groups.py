"""The guard is judged by simulation, and against Fisher's exact test."""

import numpy as np
import pytest
from scipy.stats import beta, fisher_exact

from core.stats.groups import TimeStrata, chances_of_highest, find_standouts


def standings(scores):
    return [
        {1: "above", -1: "below"}.get(mark)
        for mark in find_standouts(np.reshape(scores, (-1, 2)), 0.05)[:, 0]
    ]


def split(random, rates, games=300):
    sizes = random.multinomial(games, np.full(len(rates), 1 / len(rates)))
    wins = random.binomial(sizes, rates)
    return np.column_stack([wins, sizes - wins])


@pytest.mark.parametrize("rate", [0.5, 0.84, 0.97])
@pytest.mark.parametrize("groups", [2, 3, 10, 50])
def test_meaningless_splits_rarely_raise_an_alarm(groups, rate):
    random = np.random.default_rng(groups)
    alarms = [find_standouts(split(random, [rate] * groups), 0.05).any() for _ in range(600)]
    assert np.mean(alarms) <= 0.055


def test_a_large_difference_is_found():
    random = np.random.default_rng(0)
    found = [standings(split(random, [0.2] + [0.6] * 4))[0] == "below" for _ in range(100)]
    assert np.mean(found) > 0.95


def test_opponents_met_once_do_not_hide_a_rival():
    marks = standings([(6, 22)] + [(1, 0), (0, 1)] * 2_000)
    assert marks[0] == "below"
    assert not any(marks[1:])


def test_the_prior_does_not_make_a_small_group_stand_out():
    assert standings([(990, 10), (1, 0), (0, 0), (0.5, 0.5)])[1:3] == [None, None]


@pytest.mark.parametrize("scores", [[], [(3, 1)], [(5, 0), (9, 0)], [(0, 0), (0, 0)]])
def test_nothing_stands_out_with_nothing_to_compare(scores):
    assert not any(standings(scores))


@pytest.mark.parametrize("table", [[[77, 10], [91, 22]], [[9, 2], [3, 8]], [[30, 60], [55, 40]]])
def test_two_groups_are_judged_as_fisher_would(table):
    p_value = 2 * min(fisher_exact(table, side).pvalue for side in ("less", "greater"))
    assert find_standouts(table, p_value * 1.1).all()
    assert not find_standouts(table, p_value * 0.9).any()


def test_a_lead_within_its_own_spell_is_not_put_down_to_time():
    scores = np.tile([1.0, 0.0], 200)
    assert not TimeStrata.of(scores).may_explain([*range(0, 40, 2), *range(40, 80)])
    assert TimeStrata.of(scores).may_explain(range(40, 80))


@pytest.mark.parametrize(
    "beliefs",
    [
        [(3, 2), (30, 25), (30, 25), (2, 9)],
        [(600_000, 400_000), (600_500, 399_500), (3, 7)],
        [(0.5, 0.5), (5, 0.4), (40, 1)],
        [(2.5, 1.5)] * 40 + [(90, 10)],
    ],
)
def test_the_chance_of_being_highest_agrees_with_simulation(beliefs):
    table = np.array(beliefs, float)
    draws = beta(*table.T).rvs((40_000, len(table)), random_state=0)
    shares = np.bincount(draws.argmax(axis=1), minlength=len(table)) / len(draws)
    assert chances_of_highest(table) == pytest.approx(shares, abs=0.007)


def test_rates_within_rounding_of_the_edge_still_share_the_whole_chance():
    for row in [(1e7, 2e-4), (2e-4, 1e7)]:
        assert chances_of_highest(np.array([row] * 4)) == pytest.approx([0.25] * 4)
