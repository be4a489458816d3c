"""Going on from a saved place must give what starting afresh does."""

from datetime import timedelta

import numpy as np
import pytest

from core.ratings.drift import Filter
from core.ratings.progress import WEEK, Progress
from core.ratings.skills import Skills
from tests.support.drifting import START, doubles, game, league_of

LISTED = doubles(12, 150, seed=0, singles=0.5, each_week=6).listed
LAST_DAY = (LISTED[-1].played - START).days


@pytest.fixture(scope="module")
def saved():
    progress, games = Progress(), league_of(LISTED).fixtures
    progress.advance(games, leaving=30)
    return progress.saved(games)


@pytest.mark.parametrize(
    ("listed", "goes_on"),
    [
        ([*LISTED, game("p0003", "New", day=LAST_DAY + 3)], True),
        ([*LISTED, *[game("p0001", "p0002", day=LAST_DAY)] * 120], True),
        ([*LISTED[:140], game("Late", "p0002", day=LAST_DAY - 14), *LISTED[140:]], True),
        (LISTED[:145] + LISTED[146:], True),
        ([*LISTED[:50], LISTED[50].turned(), *LISTED[51:]], False),
        (LISTED[1:], False),
        (LISTED[:100], False),
    ],
)
def test_a_saved_place_is_used_only_where_it_changes_nothing(saved, listed, goes_on):
    league = league_of(listed)
    progress = Progress.resumed(saved, league.fixtures)
    assert (progress.played > 100) == goes_on
    found, afresh = Skills.of(league, progress), Skills.of(league)
    assert found.games_played.tolist() == afresh.games_played.tolist()
    np.testing.assert_allclose(found.ratings(), afresh.ratings(), rtol=1e-12)
    plain = Filter(len(league.names))
    plain.learn(league.fixtures)
    np.testing.assert_allclose(found.means[-1], plain.skills()[0], atol=1e-12)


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
