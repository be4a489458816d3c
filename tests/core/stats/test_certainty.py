import numpy as np
import pytest
from scipy import stats

from core.stats.groups import TimeStrata, chances_of_highest
from tests.benchmarks import verdicts


def test_the_prior_seldom_parts_two_equal_strong_players():
    unchecked, checked = verdicts.one_look(0.95, (10, 300), 1_000)
    assert checked < 0.06 < 0.12 < unchecked


def test_clearly_holds_however_often_one_looks_and_is_still_reached():
    probably, clearly = verdicts.many_looks((0.5, 0.5), 300, 300)
    assert clearly < 0.05 < 0.15 < probably
    assert verdicts.many_looks((0.7, 0.5), 300, 30)[1] > 0.8


def test_decks_used_in_turn_are_put_down_to_time_and_shuffled_ones_are_not():
    standouts, unqualified = verdicts.standouts(verdicts.IMPROVING, verdicts.IN_TURN, 60)
    assert unqualified < 0.1 < 0.7 < standouts
    one_better = 0.5 + 0.25 * (verdicts.SHUFFLED == 0)
    assert min(verdicts.standouts(one_better, verdicts.SHUFFLED, 20)) > 0.8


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
    draws = stats.beta(*table.T).rvs((40_000, len(table)), random_state=0)
    shares = np.bincount(draws.argmax(axis=1), minlength=len(table)) / len(draws)
    assert chances_of_highest(table) == pytest.approx(shares, abs=0.007)


def test_rates_within_rounding_of_the_edge_still_share_the_whole_chance():
    for row in [(1e7, 2e-4), (2e-4, 1e7)]:
        assert chances_of_highest(np.array([row] * 4)) == pytest.approx([0.25] * 4)
