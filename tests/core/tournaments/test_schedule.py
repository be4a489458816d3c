from dataclasses import replace
from itertools import combinations

import pytest

from core.models import Result, Tally
from core.tournaments.model import (
    NOBODY,
    Ending,
    Played,
    Points,
    TieBreak,
    Tournament,
    TournamentFormat,
)
from core.tournaments.schedule import Schedule
from core.tournaments.standings import certainties, standings

WIN, DRAW = Result.WIN, Result.DRAW


def event(kind, count, *results, **rules):
    played = tuple(Played(*one) for one in results)
    return Tournament(TournamentFormat(kind), tuple(map(str, range(count))), played, **rules)


def next_up(tournament):
    return [fixture.pair for fixture in Schedule(tournament).next_up()]


@pytest.mark.parametrize("count", range(2, 12))
@pytest.mark.parametrize(("kind", "legs"), [("round_robin", 1), ("double_round_robin", 2)])
def test_everyone_meets_everyone_and_plays_once_a_round(kind, legs, count):
    schedule = Schedule(event(kind, count))
    met = sorted(tuple(sorted(one.pair)) for one in schedule.fixtures)
    assert met == sorted([*combinations(range(count), 2)] * legs)
    assert len({one.pair for one in schedule.fixtures}) == len(met)  # the return match is away
    assert len({(f.round, one) for f in schedule.fixtures for one in f.pair}) == 2 * len(met)
    assert schedule.rounds == legs * (count - 1 + count % 2)


def test_the_top_seeds_have_the_byes_which_score():
    cup = event("knockout", 6)
    assert Schedule(cup).bracket == [0, NOBODY, 3, 4, 1, NOBODY, 2, 5]
    assert next_up(cup) == [(3, 4), (2, 5)]
    assert [row.points for row in standings(Schedule(cup))] == [1, 1, 0, 0, 0, 0]


def test_a_correction_flows_through_the_bracket():
    cup = event("knockout", 4, (0, 3, WIN), (2, 1, WIN), (0, 2, WIN))
    assert Schedule(cup).fixtures[-1].winner == 0
    corrected = replace(cup, results=(Played(3, 0, WIN), *cup.results[1:]))
    assert (next_up(corrected), Schedule(corrected).unused) == ([(3, 2)], [2])
    assert next_up(replace(cup, results=cup.results[1:])) == [(0, 3)]


def test_a_series_takes_games_until_it_is_won_and_replays_draws():
    games = (0, 1, WIN), (1, 0, WIN), (0, 1, DRAW)
    [final] = Schedule(event("knockout", 2, *games, first_to=2)).fixtures
    assert (final.score, final.winner) == (Tally(1, 1, 1), None)
    [final] = Schedule(event("knockout", 2, *games, (1, 0, WIN), first_to=2)).fixtures
    assert (final.winner, final.results) == (1, (0, 1, 2, 3))


def test_forfeits_and_withdrawals_send_the_other_through():
    both_absent = event("knockout", 4, (0, 3, None, Ending.FORFEIT), (1, 2, WIN, Ending.FORFEIT))
    assert Schedule(both_absent).fixtures[-1].winner == 1
    waiting = event("knockout", 4, (0, 3, WIN), withdrawn=(0,))
    assert certainties(Schedule(waiting))[1].tolist() == [True, False, False, True]
    assert Schedule(waiting.plus(Played(2, 1, WIN))).fixtures[-1].winner == 2
    league = event("round_robin", 3, (0, 1, WIN), (1, 2, None, Ending.FORFEIT), withdrawn=(0,))
    assert {row.entrant: row.points for row in standings(Schedule(league))} == {0: 1, 1: 0, 2: 1}


def test_a_tie_break_is_named_with_the_figures_that_decided():
    results = (1, 0, WIN), (0, 2, WIN), (0, 3, WIN), (1, 2, WIN), (3, 1, WIN), (2, 3, DRAW)
    league = event("round_robin", 4, *results, points=Points(3, 1, 0))
    assert [(r.entrant, r.place, r.points, r.tie_break) for r in standings(Schedule(league))] == [
        (1, 1, 6, (TieBreak.HEAD_TO_HEAD, 3)),
        (0, 2, 6, (TieBreak.HEAD_TO_HEAD, 0)),
        (3, 3, 4, None),
        (2, 4, 1, None),
    ]
    level = standings(Schedule(replace(league, tie_breaks=())))
    assert [row.place for row in level] == [1, 1, 3, 4]


def test_rivals_who_must_meet_put_a_third_out():
    """2 can reach 2 points, as 0 and 1 have now, but one of those must get more."""
    listed = (0, 3, 0), (0, 3, 0), (1, 3, 0), (1, 3, 0), (0, 1, 0), (2, 3, 0), (2, 3, 0)
    league = event("listed", 4, *[(0, 3, WIN), (1, 3, WIN)] * 2, listed=listed)
    assert certainties(Schedule(league))[1].tolist() == [False, False, True, True]
