"""Expected rounds come from trying every one."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest
from scipy.special import expit

from core.club.nights import Night, next_round
from core.games.model import Game, Games
from core.models import Result
from core.ratings.fixtures import League
from core.ratings.skills import Skills

TODAY = date(2025, 6, 1)


def skills_of(*games):
    """Each is a winner, a loser, and how many days ago."""
    rows = [
        Game(Result.WIN, TODAY - timedelta(days), {"player": winner, "opponent": loser})
        for winner, loser, days in games
    ]
    return Skills.of(League.of(Games.of(rows)))


def every_round(names):
    if len(names) % 2:
        return [way for out in names for way in every_round([n for n in names if n != out])]
    if not names:
        return [[]]
    first, *rest = names
    return [
        [frozenset((first, other)), *way]
        for other in rest
        for way in every_round([name for name in rest if name != other])
    ]


def play(night, skills=None):
    night.rounds.append(next_round(night, skills and skills.pack(), TODAY))
    return {"".join(one.players): one.reason for one in night.rounds[-1]}


@pytest.mark.parametrize("size", range(2, 9))
def test_each_round_is_the_closest_with_a_fair_bye_and_the_fewest_repeats(size):
    rng, names = random.Random(size), list("ABCDEFGH")
    skills = skills_of(*((*rng.sample(names, 2), 99 - day) for day in range(40)))
    means = dict(zip(skills.names, skills.means[-1], strict=True))
    night, met, byes = Night("host", names[:size]), Counter(), Counter()

    def cost(way):
        gaps = sum((2 * expit(means[a] - means[b]) - 1) ** 2 for a, b in way)
        out = set(night.present).difference(*way)
        return sum(byes[one] for one in out), sum(met[pair] for pair in way), gaps

    for _ in range(size + 1):
        paired = play(night, skills)
        assert sorted("".join(paired)) == night.present
        games = [frozenset(pair) for pair in paired if len(pair) == 2]
        assert cost(games) == pytest.approx(min(map(cost, every_round(night.present))), abs=0.005)
        assert [one == "rematch" for one in paired.values()] == [
            bool(met[frozenset(pair)]) for pair in paired
        ]
        met.update(games)
        byes.update(one for one in paired if len(one) == 1)


def test_a_latecomer_plays_and_the_busiest_sits_out_first():
    skills = skills_of(("A", "B", 9), ("B", "C", 8))
    night = Night("host", list("ABC"))
    assert play(night, skills)["B"] == "busiest"
    night.present.extend("DE")
    assert [one for one in play(night, skills) if len(one) == 1] in (["A"], ["C"])


def test_a_game_that_was_played_today_is_not_repeated_and_the_round_says_so():
    gulf = [(strong, weak, 60) for strong in "AB" for weak in "CD"] * 5
    assert play(Night("host", list("ABCD")), skills_of(*gulf)) == {"AB": "close", "CD": "close"}
    paired = play(Night("host", list("ABCD")), skills_of(*gulf, ("A", "B", 0)))
    assert ("AB" in paired, set(paired.values())) == (False, {"avoids"})


def test_last_weeks_opponent_is_avoided_where_another_is_about_as_close():
    level = [(a, b, 60) for a in "ABCD" for b in "ABCD" if a != b]
    last_week = [(*pair, 7) for pair in ("AB", "BA", "CD", "DC")]
    assert "AB" not in play(Night("host", list("ABCD")), skills_of(*level, *last_week))
