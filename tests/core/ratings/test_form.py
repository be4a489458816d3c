"""Expected values come from the Beta model, Elo's formula, and players of known strength."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from core.games.model import CarriedTotals, Games
from core.models import DrawRule, Tally
from core.parsing.cells import Cells
from core.ratings.form import current_form
from core.stats.beta import Prior
from tests.support.players import JUMP, played, results_at

USUAL = Prior()


def rated(results, ratings):
    return Games(results, {"opponent_rating": Cells.of([str(one or "") for one in ratings])})


@pytest.mark.parametrize(
    ("wins", "losses", "beta"),
    [(0, 0, 2), (28, 0, 2), (5, 0, 0.1), (199, 99, 2), (3, 1, 1e5), (10**7, 10**6, 2)],
)
def test_totals_alone_give_the_beta_posterior(wins, losses, beta):
    form = current_form(Games(totals=[CarriedTotals(Tally(wins, losses))]), Prior(beta))
    exact = stats.beta(wins + beta, losses + beta)
    assert form.rate == pytest.approx(exact.mean(), abs=exact.std() / 50)
    assert form.interval == pytest.approx(exact.interval(0.95), abs=exact.std() / 20)
    assert form.p_changed == pytest.approx(0.5)


def test_a_long_steady_record_is_as_sure_as_the_beta_model_in_bounded_memory():
    games = rated(results_at(np.full(100_000, 0.6), seed=0), [1500] * 100_000)
    tracemalloc.start()
    form = current_form(games, USUAL)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    exact = stats.beta(games.results.count("W") + 2, games.results.count("L") + 2)
    assert form.interval == pytest.approx(exact.interval(0.95), abs=1e-4)
    assert form.games_played[[0, -1]].tolist() == [0, 100_000]
    assert peak < 40 * 2**20


def test_the_path_shows_where_the_change_came():
    form = current_form(Games("WLLWLWLWLWLLWLWLWLWL" * 25 + "WWLWWLWWLW" * 12), USUAL)
    assert form.changed
    assert form.rates[[100, 400, 600]] == pytest.approx([0.45, 0.45, 0.7], abs=0.04)


def test_a_jump_is_mostly_caught_and_a_steady_player_seldom_alarmed():
    caught = [current_form(played(JUMP, seed), USUAL).changed for seed in range(20)]
    assert sum(caught) >= 12
    steady = [current_form(played(np.full(200, 0.6), seed), USUAL) for seed in range(20)]
    assert sum(form.chances_of_change.max() > 0.95 for form in steady) <= 1


def test_each_moment_knows_nothing_of_later_games():
    results = results_at(JUMP, seed=1)
    whole, early = (current_form(Games(some), USUAL) for some in (results, results[:130]))
    assert whole.chances_of_change[130] == pytest.approx(early.p_changed, abs=0.005)


def test_form_can_leave_even_the_largest_totals_behind():
    form = current_form(Games("L" * 60, totals=[CarriedTotals(Tally(10**7, 0))]), USUAL)
    assert form.changed
    assert form.rate < 0.1


def test_draws_count_by_the_rule():
    def rate(results, rule=DrawRule.IGNORE):
        return current_form(Games(results), USUAL, rule).rate

    assert rate("WWDD" * 5, DrawRule.LOSS) == rate("WWLL" * 5)
    assert rate("WWDD" * 5, DrawRule.HALF) == pytest.approx(17 / 24, abs=0.02)
    assert rate("WWDD" * 5) == pytest.approx(12 / 14, abs=0.02)


def test_stronger_opponents_are_not_a_loss_of_form():
    ratings = np.linspace(1300, 1900, 600).round()
    results = results_at(1 / (1 + 10 ** ((ratings - 1600) / 400)), seed=2)
    assert current_form(Games(results), USUAL).changed
    form = current_form(rated(results, [*ratings[:-1], None]), USUAL)
    rating, (low, high) = form.rating()
    assert not form.changed
    assert low < 1600 < high < low + 150
    assert form.contest(rating).game().win == pytest.approx(0.5, abs=0.01)
    assert form.contest(rating - 400).game().win == pytest.approx(10 / 11, abs=0.01)
    assert form.contest().game().win == pytest.approx(form.rate, abs=1e-3)


def test_an_even_score_against_ever_stronger_opponents_is_a_change():
    form = current_form(rated("WL" * 200, np.linspace(1200, 1800, 400).round()), USUAL)
    assert form.changed
    assert form.rating()[0] == pytest.approx(1780, abs=80)


def test_no_rating_can_be_faced_without_rated_opponents():
    form = current_form(Games("WWL"), USUAL)
    assert form.rating() is None
    with pytest.raises(ValueError, match="rating"):
        form.contest(1500)


@given(
    st.lists(
        st.tuples(st.sampled_from("WLD"), st.integers(1, 30), st.integers(0, 9_999)), max_size=4
    ),
    st.sampled_from([0.1, 2, 100_000]),
)
@settings(max_examples=20)
def test_the_opponents_view_is_the_mirror_image(runs, beta):
    results = "".join(letter * count for letter, count, _ in runs)
    ratings = np.array([rating + 1 for _, count, rating in runs for _ in range(count)])
    own = current_form(rated(results, ratings), Prior(beta))
    turned = results.translate(str.maketrans("WL", "LW"))
    other = current_form(rated(turned, 20_000 - ratings), Prior(beta))
    assert 0 < own.interval.low < own.interval.high < 1
    assert special.logit(own.rate) == pytest.approx(-special.logit(other.rate), abs=0.01)
    assert own.p_changed == pytest.approx(other.p_changed, abs=0.01)
