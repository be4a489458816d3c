from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from core.games.model import Game
from core.models import Result, Tally
from core.ratings.contest import Contest
from core.ratings.fixtures import Fixtures, League
from core.ratings.grading import Grade
from core.ratings.skills import NEWCOMER, WEEK, Skills
from tests.support.drifting import START, doubles, game, league_of, season
from tests.support.refusals import refused

ELO = 400 / np.log(10)


def ratings(listed):
    skills = Skills.of(league_of(listed))
    return dict(zip(skills.names, skills.ratings()[-1, :, 0], strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [{}, {"walk": 1.5}, {"drawn": 0.4}, {"scored": True, "home": 0.3}],
    ids=["plain", "fast", "draws", "scores"],
)
def test_intervals_hold_drifting_skills(kind):
    held = []
    for seed in range(8):
        simulated = season(80, 60, seed, **kind)
        skills = Skills.of(simulated.league)
        truth = 1500 + ELO * np.array([simulated.skills[name] for name in skills.names])
        _, low, high = skills.ratings()[-1].T
        held += [*((low < truth) & (truth < high))]
    assert 0.92 <= np.mean(held) <= 0.98


@pytest.mark.slow
def test_a_forecasts_interval_holds_the_true_chance():
    held = []
    for seed in range(8):
        simulated = season(60, 60, seed)
        skills = Skills.of(simulated.league)
        truth = [simulated.skills[name] for name in skills.names]
        for one in range(60):
            low, high = skills.contest(one, one - 1).game().interval
            held.append(low < expit(truth[one] - truth[one - 1]) < high)
    assert 0.92 <= np.mean(held) <= 0.98


def test_intervals_hold_an_uneven_clubs_skills_after_its_first_games():
    held = []
    for seed in range(25):
        club = doubles(8, 30, seed, singles=1, each_week=10)
        skills = Skills.of(club.league)
        truth = 1500 + ELO * np.array([club.skills[name] for name in skills.names])
        _, low, high = skills.ratings()[-1].T
        held += [*((low < truth) & (truth < high))]
    assert np.mean(held) >= 0.92


def test_recent_games_outweigh_more_old_ones():
    listed = [game("Ann", "Ben", "W" if week < 150 else "L", 7 * week) for week in range(190)]
    found = ratings(listed)
    assert found["Ben"] > found["Ann"]
    assert ratings([replace(one, played=None) for one in listed])["Ben"] > 1500


def test_the_side_and_the_draws_are_learnt():
    skills = Skills.of(season(40, 100, seed=1, home=0.5, drawn=0.3).league)
    assert skills.side_worth[0] * skills.side_sign("ホーム") == pytest.approx(0.5, abs=0.12)
    assert (skills.side_sign("away"), skills.side_sign("white")) == (-1, None)
    assert skills.contest(0, 0).game().draw == pytest.approx(0.3, abs=0.04)


def test_neutral_ground_has_no_side():
    sides = {"side": "home", "opponent_side": "away"}
    listed = [game("A", "B", **sides), game("A", "B", **sides, neutral="yes"), game("A", "B")]
    listed.append(game("A", "B", side="Away"))
    assert league_of(listed).fixtures.sides.tolist() == [1, 0, 0, -1]


def test_every_game_of_one_date_counts():
    once, often = (ratings([game("Ann", "Ben")] * count)["Ann"] for count in (1, 6))
    assert 1500 < once < often - 30


def test_the_order_of_the_two_names_does_not_matter():
    listed = season(10, 30, seed=2, drawn=0.2, scored=True).listed
    winners_first = [one.turned() if one.result is Result.LOSS else one for one in listed]
    assert ratings(winners_first) == pytest.approx(ratings(listed))


def test_each_of_the_last_weeks_days_has_the_ratings_that_it_ended_with():
    random = np.random.default_rng(1)
    pairs = (random.choice(list("ABCDEFGHIJKL"), 2, replace=False) for _ in range(200))
    listed = [game(*pair, day=number // 3) for number, pair in enumerate(pairs)]
    skills = Skills.of(league_of(listed))
    for back in range(WEEK + 1):
        day = listed[-1].played - timedelta(back)
        then = Skills.of(league_of([one for one in listed if one.played <= day]))
        np.testing.assert_allclose(skills.means_on(day), then.means[-1], atol=1e-12)
    assert np.isnan(skills.means_on(START - timedelta(1))).all()


def test_doubles_rate_the_individuals():
    random = np.random.default_rng(4)
    truth = random.normal(0, 1.5, 16)
    teams = np.concatenate([random.permutation(16).reshape(4, 2, 2) for _ in range(200)])
    won = random.random(800) < expit(truth[teams].mean(axis=2) @ [1, -1])
    days, no_margins = np.arange(800) / 4, np.full(800, np.nan)
    games = Fixtures(days, teams, np.zeros(800), 1.0 * won, no_margins, np.arange(800))
    skills = Skills.of(League([*"ABCDEFGHIJKLMNOP"], games, [], dated=False))
    assert np.corrcoef(skills.means[-1], truth)[0, 1] > 0.93


def test_chances_of_being_best_match_sampling_and_skip_the_idle():
    gone = [game("Old", "p0001", day=-400)] * 20
    skills = Skills.of(league_of([*gone, *season(12, 20, seed=5).listed]))
    assert skills.active.tolist() == list(range(1, 13))
    spreads = skills.spreads[-1, 1:] * (12 / 11) ** 0.5
    draws = stats.norm(skills.means[-1, 1:], spreads).rvs((100_000, 12), random_state=0)
    expected = np.bincount(draws.argmax(axis=1) + 1, minlength=13) / 100_000
    assert skills.chances_best() == pytest.approx(expected, abs=0.005)


def test_idleness_is_counted_to_the_latest_game_or_to_a_later_day():
    skills = Skills.of(league_of([game("Old", "Ann"), game("Ann", "Ben", day=100)]))
    days = [None, START, START + timedelta(180), START + timedelta(181)]
    assert [skills.idle_days(0, day) for day in days] == [100, 100, 180, 181]
    assert [skills.is_idle(0, day) for day in days] == [False, False, False, True]
    assert (skills.idle_days(1, days[-1]), skills.is_idle(NEWCOMER, date.max)) == (81, False)


def test_the_first_game_after_a_break_does_not_move_the_average():
    listed = season(10, 20, seed=0).listed
    before = ratings(listed)
    best, second = sorted(before, key=before.get)[:-3:-1]
    after = ratings([*listed, game(best, second, "D", day=140 + 250)])
    assert after[best] == pytest.approx(before[best], abs=60)
    assert after[second] > 1550


@pytest.mark.parametrize("wait", [7, 300, 700])
def test_a_later_game_is_forecast_as_a_grade_would_forecast_it(wait):
    listed = season(12, 50, seed=2, walk=1.5).listed
    skills, day = Skills.of(league_of(listed)), listed[-1].played + timedelta(wait)
    pair = skills.means[-1].argmax(), skills.means[-1].argmin()
    played = [*listed, game(*(skills.names[one] for one in pair), day=(day - START).days)]
    [graded] = Grade.of(league_of(played), np.arange(len(played)) == len(listed)).forecasts
    means, spreads = np.transpose([skills.skill_of(one, day) for one in pair])
    then = Contest.of_normal(means[0] - means[1], np.hypot(*spreads)).game()
    now = skills.contest(*pair).game()
    assert then.win == pytest.approx(graded, abs=0.03)
    assert then.win < now.win
    assert then.interval.low < now.interval.low


def test_a_day_changes_nothing_before_the_latest_game_or_without_dates():
    for day, on in ((5, date.min), (None, date.max)):
        skills = Skills.of(league_of([game("Ann", "Ben", day=day)] * 5))
        assert skills.skill_of(0, on) == skills.skill_of(0)
        assert skills.idle_days(0, on) == 0


def test_packed_skills_keep_tallies_meetings_and_groups():
    listed = [game("Ann", "Ben"), game("ben", "Ann", "D"), game("Ben", "Ann"), game("Ann", "Ben")]
    skills = Skills.unpack(Skills.of(league_of([*listed, game("藤井", "Cy", "L", 9)])).pack())
    assert skills.names == ["Ann", "Ben", "藤井", "Cy"]
    assert skills.tallies() == [Tally(2, 1, 1), Tally(1, 2, 1), Tally(0, 1), Tally(1)]
    assert (skills.head_to_head(1, 0), skills.head_to_head(0, 2)) == (Tally(1, 2, 1), Tally())
    assert skills.groups[0] == skills.groups[1] != skills.groups[2]
    assert skills.as_of == date(2020, 1, 13)


@pytest.mark.parametrize(
    "listed",
    [
        [game("A", "B", "D")],
        [game("A", "B", "D", day) for day in range(300)],
        [game("A", "B", score="1e300", opponent_score="-1e300")] * 300,
        [game("A", "B", score="0", opponent_score="0"), game("A", "B", score="x")],
        [game("A", "B", day=None), game("B", "C", day=5), game("C", "A", day=None)],
        [Game(Result.WIN, day, {"player": "A", "opponent": "B"}) for day in (date.min, date.max)],
    ],
)
def test_odd_leagues_have_finite_ratings_and_uncertain_chances(listed):
    skills = Skills.of(league_of(listed))
    chances = skills.contest(0, 1).game()
    assert np.isfinite(skills.ratings()[-1]).all()
    assert 0 < chances.win < 1
    assert chances.win + chances.draw + chances.loss == pytest.approx(1)
    assert skills.chances_best().sum() == pytest.approx(1, abs=1e-6)


def test_too_large_a_league_is_refused_before_any_work():
    with refused("players", players=5_002):
        league_of([game(f"a{one}", f"b{one}") for one in range(2_501)])
    with refused("follow form", games=100_001):
        league_of([game("A", "B", day=None)] * 100_001)
