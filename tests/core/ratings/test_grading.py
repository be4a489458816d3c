from dataclasses import replace

import numpy as np
import pytest

from core.models import Result
from core.ratings.grading import Grade
from core.stats.scoring import Verdict
from tests.support.drifting import doubles, game, league_of, overstated, season


def grade(listed, first=0):
    return Grade.of(league_of(listed), np.arange(len(listed)) >= first)


def test_forecasts_come_near_the_true_chances_and_beat_the_baselines():
    simulated = season(40, 150, seed=0, home=0.4, scored=True)
    found = grade(simulated.listed, first=1_000)
    ideal = np.mean((simulated.chances[1_000:] - found.outcomes) ** 2)
    assert ideal < found.score.brier < ideal + 0.012
    briers = [score.brier for score, _ in found.baselines.values()]
    assert list(found.baselines) == ["coin", "side", "elo"]
    assert 0.25 == briers[0] > briers[1] > ideal + 0.02 > briers[2]
    assert {edge.verdict for _, edge in found.baselines.values()} == {Verdict.BETTER}
    assert all(abs(one.forecast - one.observed) < 0.07 for one in found.calibration)


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("cut", [0, 12, 150])
def test_no_forecast_depends_on_its_own_date_or_a_later_one(dated, cut):
    weekly = season(12, 90, seed=1, home=0.3, drawn=0.2, scored=True, each_week=2).listed
    # Three weeks to a date, so that players come up twice on one.
    listed = [
        replace(one, played=weekly[at // 6 * 6].played if dated else None)
        for at, one in enumerate(weekly)
    ]
    random = np.random.default_rng(cut)
    scrambled = listed[:cut] + [
        replace(one, result=Result(random.choice([*"WLD"]))).with_details(
            {"score": str(random.integers(99))}
        )
        for one in listed[cut:]
    ]
    before, after = grade(listed).forecasts, grade(scrambled).forecasts
    unmoved = cut + (6 if dated else 1)
    assert before[:unmoved].tolist() == after[:unmoved].tolist()
    assert before[unmoved:].tolist() != after[unmoved:].tolist()


def test_listing_the_winner_first_gives_nothing_away():
    listed = season(20, 40, seed=2).listed
    fair = grade(listed)
    turned = grade([one.turned() if one.result is Result.LOSS else one for one in listed])
    assert turned.score.brier == pytest.approx(fair.score.brier)
    assert [one.observed for one in turned.calibration] == [
        one.observed for one in fair.calibration
    ]
    assert list(turned.baselines) == ["coin", "elo"]


def test_an_even_clubs_first_favourites_are_hardly_overstated():
    clubs = [doubles(8, 30, seed, singles=1, spread=0, each_week=10) for seed in range(30)]
    assert np.mean([overstated(grade(one.listed).forecasts, one.chances) for one in clubs]) < 0.03


def test_an_uneven_club_is_soon_seen_to_be_so():
    clubs = [doubles(8, 90, seed, singles=1, spread=1.5, each_week=10) for seed in range(12)]
    errors = [overstated(grade(one.listed, 60).forecasts, one.chances[60:]) for one in clubs]
    assert abs(np.mean(errors)) < 0.04


def test_a_small_club_cannot_tell_the_filter_from_elo():
    assert grade(season(8, 15, seed=3).listed).baselines["elo"][1].verdict is Verdict.CANT_TELL


def test_the_baselines_of_a_second_game_worked_by_hand():
    found = grade([game("A", "B", day=day, side="white") for day in (0, 1)], first=1)
    assert found.baselines["side"][0].brier == pytest.approx((1 - 6 / 11) ** 2)
    # All choices of K are level so far, so it is the first: 5 points. The side gains half a point.
    assert found.baselines["elo"][0].brier == pytest.approx((1 / (1 + 10 ** (5.5 / 400))) ** 2)
