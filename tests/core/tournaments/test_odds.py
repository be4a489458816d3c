from itertools import combinations, product

import numpy as np
import pytest
from pydantic import TypeAdapter
from scipy.special import expit

from core.forecasts.lineup import Lineup
from core.models import Result, Tally
from core.players.model import Player
from core.ratings.contest import Contest
from core.tournaments.model import Ending, Played, Points, Tournament, TournamentFormat
from core.tournaments.odds import odds_of
from core.tournaments.schedule import Schedule
from core.tournaments.simulation import Simulation
from core.tournaments.standings import certainties, rank, shares_of_top

RATINGS, NAMES = (2090, 1950, 1930, 1850), tuple("ABCD")
RATED = Lineup.of([Player(rating=one) for one in RATINGS])
KNOCKOUT, ROUND_ROBIN = TournamentFormat.KNOCKOUT, TournamentFormat.ROUND_ROBIN


def beats(a, b):
    return 1 / (1 + 10 ** ((RATINGS[b] - RATINGS[a]) / 400))


def test_a_knockout_of_four_agrees_with_enumeration():
    odds = odds_of(Tournament(KNOCKOUT, NAMES, bracket=(0, 1, 2, 3)), RATED)
    final = [beats(one, one ^ 1) for one in range(4)]
    title = [final[a] * sum(final[b] * beats(a, b) for b in (a ^ 2, a ^ 3)) for a in range(4)]
    assert odds.spread == pytest.approx(np.c_[final, title], abs=0.005)


def test_a_round_robin_of_four_agrees_with_enumeration():
    finish, points = np.zeros((4, 4)), np.zeros(4)
    for games in product(*(((a, b), (b, a)) for a, b in combinations(range(4), 2))):
        chance = np.prod([beats(*game) for game in games])
        wins = np.bincount([winner for winner, _loser in games], minlength=4)
        points += 3 * chance * wins
        for one, own in enumerate(wins):
            finish[one, sum(wins > own) : sum(wins >= own)] += chance / sum(wins == own)
    odds = odds_of(Tournament(ROUND_ROBIN, NAMES, points=Points(3, 1, 0), tie_breaks=()), RATED, 2)
    assert odds.spread == pytest.approx(finish, abs=0.005)
    assert odds.top == pytest.approx(finish[:, :2].sum(axis=1), abs=0.005)
    assert odds.expected_points == pytest.approx(points, abs=0.03)
    assert odds.points_intervals[0].tolist() == [3, 9]


def test_a_skill_is_drawn_once_so_a_supposed_win_is_evidence():
    lineup = Lineup([[-7, 7], [0, 0]])  # a spread of 2
    twice = Tournament(TournamentFormat.DOUBLE_ROUND_ROBIN, NAMES[:2])
    chances = expit(2 * np.random.default_rng(5).standard_normal(400_000))
    again = np.mean(chances**2) / np.mean(chances)
    supposed = odds_of(twice.plus(Played(0, 1, Result.WIN, Ending.SUPPOSED)), lineup)
    assert supposed.expected_points[0] == pytest.approx(1 + again, abs=0.007)
    [stake] = odds_of(twice, lineup).stakes
    assert stake.chances[Result.WIN if stake.entrant == 0 else Result.LOSS] == pytest.approx(
        supposed.title[0], abs=0.007
    )


@pytest.mark.parametrize("first_to", [None, 3])
def test_sides_and_draws_are_as_in_a_contest(first_to):
    contest = Contest.of_normal(0.2, 0.5).with_side(0.8, 0.3).with_draws(1.5)
    lineup = Lineup([contest.gaps, [0, 0]], side_worth=(0.8, 0.3), drawishness=1.5)
    one = Tournament(
        TournamentFormat.LISTED, NAMES[:2], (), (), Points(3, 1, 0), first_to, listed=((0, 1, 1),)
    )
    game = contest.game()
    expected = 3 * contest.series(3, Tally()) if first_to else 3 * game.win + game.draw
    assert odds_of(one, lineup).expected_points[0] == pytest.approx(expected, abs=0.015)


def test_a_hopeless_entrant_is_not_out_until_the_standings_say_so():
    lineup = Lineup.of([Player(rating=one) for one in (9000, 1000, 1000, 1000)])
    for kind in (KNOCKOUT, ROUND_ROBIN):
        odds = odds_of(Tournament(kind, NAMES), lineup, 2)
        assert all(0 < one < 1 for one in (*odds.title, *odds.top, *odds.spread.ravel()))


def test_one_who_withdraws_while_waiting_hands_on_the_title():
    cup = Tournament(KNOCKOUT, NAMES, (Played(0, 3, Result.WIN),), withdrawn=(0,))
    assert odds_of(cup, RATED).title == pytest.approx([0, beats(1, 2), beats(2, 1), 0], abs=0.005)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_is_called_certain_ever_fails(seed):
    random = np.random.default_rng(seed)
    league = Tournament(ROUND_ROBIN, tuple("ABCDEFGH"), points=Points(3, 1, 0))
    games = [sorted(one.pair) for one in Schedule(league).fixtures[: 16 + seed]]
    results = random.choice(["W", "D", "L"], len(games), p=[0.8, 0.1, 0.1])
    played = (Played(*pair, Result(one)) for pair, one in zip(games, results, strict=True))
    schedule = Schedule(league.plus(*played))
    order = rank(schedule, Simulation(schedule, Lineup([[-7, 7]] * 8, drawishness=2)).play_table())[
        1
    ]
    for places in (1, 3):
        shares, (clinched, out) = shares_of_top(order, places), certainties(schedule, places)
        assert (shares[clinched] == 1).all()
        assert (shares[out] == 0).all()


def test_a_tournament_is_the_same_after_being_stored():
    cup = Tournament(KNOCKOUT, NAMES, (Played(0, 3, None, Ending.FORFEIT),), (2,), first_to=2)
    adapter = TypeAdapter(Tournament)
    assert adapter.validate_json(adapter.dump_json(cup)) == cup
