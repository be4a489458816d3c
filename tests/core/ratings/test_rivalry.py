import numpy as np
import pytest
from scipy import integrate, stats
from scipy.special import expit

from core.games.model import CarriedTotals, Game, Games
from core.models import Result, Tally
from core.ratings.rivalry import shift_after, size_up
from core.stats.beta import Prior


def played(results, **details):
    return [Game(Result(result), None, details) for result in results]


def mixed(*parts):
    listed = [game for part in parts for game in part]
    return Games.of([listed[at] for at in np.random.default_rng(0).permutation(len(listed))])


def win(games, opponent, side=""):
    return size_up(games, Prior(), opponent, side).contest.game().win


def test_a_shift_matches_quadrature():
    def moment(power):
        def at(shift):
            likelihood = expit(1 + shift) * expit(-1 - shift) ** 3
            return shift**power * likelihood * stats.norm.pdf(shift, 0, 0.7)

        return integrate.quad(at, -7, 7)[0]

    mean = moment(1) / moment(0)
    expected = mean, (moment(2) / moment(0) - mean**2) ** 0.5
    assert shift_after(np.ones(4), np.array([1.0, 0, 0, 0]), 0.7) == pytest.approx(expected)


def test_a_head_to_head_counts_for_more_the_longer_it_is():
    games = mixed(
        played("WWWL" * 100), played("L", opponent="Ann"), played("L" * 20, opponent="Bo")
    )
    assert win(games, "New") > win(games, "ann") > 0.55
    assert 0.05 < win(games, "Bo") < 0.35
    assert size_up(games, Prior(), "bo").head_to_head == Tally(0, 20)


def test_an_even_record_against_1800_has_elos_chance_against_2000():
    games = mixed(played("WL" * 300, opponent_rating="1800"))
    assert win(games, 2000.0) == pytest.approx(1 / (1 + 10**0.5), abs=0.02)


def test_a_named_opponent_is_taken_at_their_latest_rating():
    met = [
        *played("W", opponent="A", opponent_rating="1500"),
        *played("L", opponent="A", opponent_rating="2200"),
    ]
    games = Games.of([*played("WL" * 100, opponent_rating="1800"), *met])
    assert win(games, "A") == pytest.approx(1 / 11, abs=0.03)


def test_each_side_gets_its_own_rate_however_often_it_is_played():
    games = mixed(played("WWWWL" * 200, side="先手"), played("WL" * 150, side="後手"))
    assert [win(games, None, side) for side in ("first", "後攻")] == pytest.approx(
        [0.8, 0.5], abs=0.05
    )
    assert size_up(games, Prior(), None, "white").side_worth is None


def test_totals_alone_give_the_usual_estimate():
    games = Games(totals=[CarriedTotals(Tally(28, 8))])
    assert win(games, None, "first") == pytest.approx(30 / 40, abs=0.005)
