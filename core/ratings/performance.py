"""Performance ratings on Elo's (1978) scale, which allow for the strength of the opponents."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from core.games.details import RATINGS
from core.games.model import Games
from core.ratings.results import POINTS, RATING_PER_LOG_ODDS
from core.stats.arrays import Floats
from core.stats.comparison import MoreGames
from core.stats.intervals import Interval
from core.stats.power import errors_apart
from core.stats.roots import find_root

_SMALLEST_GAP = 3  # between ratings that are worth projecting: about half a point of win rate
_MOST_SHRINKING = 100  # of an interval, which takes the square of that in games


@dataclass(frozen=True)
class Performance:
    games: int  # those whose opponent has a rating
    average_opponent: float
    rating: float
    standard_error: float
    average_own: float | None = None  # the player's own rating in those games, where it is known

    def interval(self, mass: float) -> Interval:
        reach = self.standard_error * float(special.ndtri((1 + mass) / 2))
        return Interval(self.rating - reach, self.rating + reach)

    def chance_above(self, other: "Performance") -> float:
        """The chance that the strength behind this performance is the greater."""
        spread = math.hypot(self.standard_error, other.standard_error)
        return float(special.ndtr((self.rating - other.rating) / spread))


def performance(games: Games, yardstick: Performance | None = None) -> Performance | None:
    """The rating R whose expected score is the actual one, or None if no opponent is rated.

    Against a rating r the expected score is p = 1 / (1 + 10^((r − R) / 400)). One imagined draw
    with the average opponent keeps R finite for a perfect score. The standard error is
    400 / (ln 10 · √Σ p(1−p)), from the curvature of the likelihood.

    Only losing shows no strength, however strong the opponents. So the draw of a record with no
    points is with the `yardstick` that it will be set beside, if that is weaker.
    """
    own, ratings = map(games.numbers, RATINGS)
    rated = np.isfinite(ratings)
    if not rated.any():
        return None
    scores = np.r_[np.array([POINTS[letter] for letter in games.results])[rated], 0.5]
    own, ratings = own[rated], ratings[rated]
    own, average = own[np.isfinite(own)], float(ratings.mean())
    imagined = min(average, yardstick.rating) if yardstick and not scores[:-1].any() else average
    opponents = np.r_[ratings, imagined] / RATING_PER_LOG_ODDS
    strength, error = fit_strength(scores, 1 - scores, opponents)
    return Performance(
        games=len(ratings),
        average_opponent=average,
        rating=strength * RATING_PER_LOG_ODDS,
        standard_error=error * RATING_PER_LOG_ODDS,
        average_own=float(own.mean()) if len(own) else None,
    )


def fit_strength(wins: Floats, losses: Floats, opponents: Floats) -> tuple[float, float]:
    """The likeliest strength and its standard error. All strengths are in log-odds."""
    games, score = wins + losses, float(wins.sum())

    def surplus(strength: float) -> float:
        return float(games @ special.expit(strength - opponents)) - score

    lead = math.log(score / losses.sum())
    strength = find_root(surplus, opponents.min() + lead, opponents.max() + lead, tolerance=1e-9)
    leads = strength - opponents
    information = float(games @ (special.expit(leads) * special.expit(-leads)))
    return float(strength), 1 / math.sqrt(max(information, math.ulp(0)))


def games_to_tell_apart(a: Performance, b: Performance, mass: float) -> MoreGames | None:
    """The further games for an 80% chance of a verdict on a − b, were both ratings true.

    A rating's variance falls as one over its games, and both sides grow by the same factor.
    """
    gap = abs(a.rating - b.rating)
    if gap < _SMALLEST_GAP:
        return None
    reach = math.hypot(a.standard_error, b.standard_error) * errors_apart(mass)
    if reach / gap > _MOST_SHRINKING:
        return None
    growth = max((reach / gap) ** 2 - 1, 0)
    return MoreGames(math.ceil(growth * a.games), math.ceil(growth * b.games))
