import numpy as np
import pytest

from core.games.model import Games
from core.models import DrawRule, Tally
from core.ratings.board import rank_by_strength
from core.ratings.entrants import Entrants
from core.ratings.skills import Skills
from tests.support.drifting import doubles, game, league_of, season
from tests.support.peers import agreements
from tests.support.refusals import refused

MIXED = [
    game("Aki", "Cy", "W", partner="Ben", opponent_partner="Dee"),
    game("Dee", "Ben", "W", partner="Cy", opponent_partner="Aki"),
    game("Aki", "Ben", "D"),
    game("Cy", "Aki", "L", partner="Ben"),
]


def ratings(listed):
    skills = Skills.of(league_of(listed))
    return dict(zip(skills.names, skills.ratings()[-1].tolist(), strict=True))


def test_the_order_within_a_pair_does_not_matter():
    listed = doubles(8, 40, seed=1).listed
    swapped = [
        one.with_details({"player": one["partner"], "partner": one["player"]}) for one in listed
    ]
    expected, found = ratings(listed), ratings(swapped)
    for name in expected:
        assert found[name] == pytest.approx(expected[name])


def test_singles_count_the_same_in_a_league_with_doubles():
    league = season(6, 10, seed=0).league
    fixtures = league.fixtures
    padded = type(fixtures)(**vars(fixtures) | {"teams": fixtures.teams.repeat(2, axis=2)})
    found = Skills.of(type(league)(**vars(league) | {"fixtures": padded}))
    np.testing.assert_allclose(found.ratings(), Skills.of(league).ratings())


def test_each_player_has_each_game_once():
    skills, field = Skills.of(league_of(MIXED)), Entrants.of_league(Games.of(MIXED))
    expected = {"Aki": Tally(2, 1, 1), "Ben": Tally(1, 2, 1), "Cy": Tally(1, 2), "Dee": Tally(1, 1)}
    assert dict(zip(skills.names, skills.tallies(), strict=True)) == expected
    assert dict(zip(field.names, field.tallies, strict=True)) == expected
    aki, ben, cy, dee = map(skills.names.index, expected)
    assert skills.head_to_head([ben, aki], [cy, dee]) == Tally(1, 1)
    assert skills.head_to_head(aki, ben) == Tally(1, 0, 1)
    with refused("include doubles"):
        rank_by_strength(field, DrawRule.IGNORE)


def test_the_order_is_recovered_about_as_well_as_by_openskill():
    ours, theirs = np.mean([agreements(doubles(20, 300, seed)) for seed in range(5)], axis=0)
    assert ours > max(theirs - 0.02, 0.8)


@pytest.mark.slow
@pytest.mark.parametrize("singles", [0, 0.5])
def test_intervals_hold_the_skills(singles):
    held = []
    for seed in range(12):
        simulated = doubles(30, 500, seed, singles=singles)
        for name, (_, low, high) in ratings(simulated.listed).items():
            held.append(low < 1500 + 400 / np.log(10) * simulated.skills[name] < high)
    assert 0.9 <= np.mean(held) <= 0.99
