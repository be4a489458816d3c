"""Expected values come from Elo's formula, and from players of known strength."""

import math
import re

import numpy as np
import pytest

from core.games.details import number_text
from core.games.model import Game, Games
from core.models import Result
from core.ratings.performance import performance
from tests.support.shared import shared_file


def rated(games):
    return performance(Games.of(games))


def against(rating, results):
    return [
        Game(Result(letter), None, {"opponent_rating": number_text(rating)}) for letter in results
    ]


@pytest.mark.parametrize(
    ("results", "odds"), [("WWWL", 3.5 / 1.5), ("WWDD", 3.5 / 1.5), ("W" * 10, 21), ("L", 1 / 3)]
)
def test_one_opponent_gives_elos_formula_with_a_draw_added(results, odds):
    assert rated(against(1500, results)).rating == pytest.approx(1500 + 400 * math.log10(odds))


def test_unrated_games_are_left_out():
    unrated = against(None, "WW") + against(math.nan, "W")
    assert rated(unrated) is None
    result = rated(unrated + against(1400, "W") + against(1600, "L"))
    assert (result.games, result.average_opponent) == (2, 1500)
    assert result.rating == pytest.approx(1500)


def test_an_absurd_rating_still_gives_finite_figures():
    result = rated(against(0, "WW") + against(1e9, "L"))
    assert math.isfinite(result.rating + result.standard_error)


def test_the_interval_covers_a_known_strength():
    random, covered = np.random.default_rng(0), []
    for _ in range(400):
        opponents = random.normal(1500, 200, 40)
        won = random.random(40) < 1 / (1 + 10 ** ((opponents - 1650) / 400))
        games = [against(r, "W" if w else "L")[0] for r, w in zip(opponents, won, strict=True)]
        low, high = rated(games).interval(0.9)
        covered.append(low < 1650 < high)
    assert np.mean(covered) == pytest.approx(0.9, abs=0.04)


def test_a_lower_win_rate_against_stronger_opponents_is_no_decline():
    earlier = rated(against(1200, "W" * 60 + "L" * 40))
    later = rated(against(1500, "W" * 45 + "L" * 55))
    assert later.chance_above(earlier) > 0.99


def test_the_lichess_player_did_not_get_worse():
    games = []
    for text in reversed(shared_file("lichess.pgn").read_text().split("[Event ")[1:]):
        tags = dict(re.findall(r'\[(\w+) "(.*)"\]', text))
        rival, win = ("Black", "1-0") if tags["White"] == "player" else ("White", "0-1")
        letter = {win: "W", "1/2-1/2": "D"}.get(tags["Result"], "L")
        games += against(float(tags[f"{rival}Elo"]), letter)
    earlier, later = rated(games[:150]), rated(games[150:])
    assert later.average_opponent > earlier.average_opponent
    assert later.chance_above(earlier) > 0.5
