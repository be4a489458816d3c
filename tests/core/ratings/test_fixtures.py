"""The order of the rows within a date must tell the filter nothing."""

from dataclasses import replace

import numpy as np
import pytest

from core.models import Result
from core.ratings.grading import Grade
from core.ratings.skills import Skills
from tests.support.drifting import doubles, game, knockouts, league_of, season


def by_winner(listed):
    turned = (one.turned() if one.result is Result.LOSS else one for one in listed)
    return sorted(turned, key=lambda one: (one.played, one.players))


def shuffled(listed):
    order = np.random.default_rng(0).permutation(len(listed))
    return sorted((listed[at] for at in order), key=lambda one: one.played)


def ratings(listed):
    skills = Skills.of(league_of(listed))
    return skills.ratings()[-1, np.argsort(skills.names)]


def grade(listed):
    return Grade.of(league_of(listed), np.ones(len(listed), bool))


def with_sides_and_scores():
    """Four players meet again and again on each date, and half the rows are the visitor's."""
    weekly = season(4, 30, seed=0, home=0.3, drawn=0.2, scored=True).listed
    listed = [replace(one, played=weekly[at // 20 * 20].played) for at, one in enumerate(weekly)]
    return [one.turned() if at % 2 else one for at, one in enumerate(listed)]


@pytest.mark.parametrize(
    ("listed", "reorder"),
    [
        (knockouts(20, 16, 5, seed=0).listed, by_winner),
        (doubles(8, 60, seed=0, singles=0.5).listed, by_winner),
        (with_sides_and_scores(), shuffled),
        (with_sides_and_scores(), lambda listed: listed[19::-1] + listed[20:]),
    ],
    ids=["knockouts", "doubles", "sides and scores", "the other side first"],
)
def test_the_order_within_a_date_changes_no_rating_and_no_grade(listed, reorder):
    np.testing.assert_allclose(ratings(reorder(listed)), ratings(listed))
    found, expected = (
        [one.score.brier, one.baselines["elo"][0].brier]
        for one in map(grade, (reorder(listed), listed))
    )
    assert found == pytest.approx(expected)


def test_having_played_today_is_not_taken_for_a_strength():
    """In a knockout, only winners have. The yardstick is the chances that made the games."""
    tour = knockouts(64, 32, 45, seed=1)
    forecasts = grade(by_winner(tour.listed)).forecasts[465:]
    assert np.mean((1 - forecasts) ** 2) < np.mean((1 - tour.chances[465:]) ** 2) + 0.021
    assert max(forecasts.max(), 1 - forecasts.min()) < 0.94


def test_wins_listed_before_losses_are_not_a_slump():
    skills = Skills.of(league_of([game("Ann", "Ben")] * 30 + [game("Ben", "Ann")] * 30))
    assert skills.contest(0, 1).game().win == pytest.approx(0.5, abs=0.03)


def test_making_a_member_anonymous_moves_no_rating():
    def called(first):
        names = {"p0000": first, "p0001": "<@2>", "p0002": "Cy", "p0003": "<@4>"}
        listed = doubles(4, 20, seed=0, singles=1).listed
        named = [game(*map(names.get, one.players), one.result) for one in listed]
        return Skills.of(league_of(named)).ratings().tolist()[-1]

    assert called("<@1>") == called("Anonymous 1")


def test_one_evening_is_followed_in_the_order_of_its_rows():
    skills = Skills.of(league_of([game("Ann", "Ben")] * 5 + [game("Ben", "Ann")] * 9))
    assert skills.games_played.tolist() == list(range(1, 15))
    assert skills.means[:, 0].argmax() == 4
    assert skills.means[-1, 0] < 0
