"""The chance of reaching a goal at some time within so many games.

Each game is won with the chance that the games before it leave (Pólya's urn), which averages
exactly over an uncertain win rate.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.stats.arrays import Floats
from core.stats.beta import Beta

LIKELY_MASS = 0.8
LARGEST_RATING = 1e9

_LEVELS = (1 - LIKELY_MASS) / 2, 0.5, (1 + LIKELY_MASS) / 2
_ROUNDING = 1e-9  # ten wins of 0.1 must reach 1
_PATHS, _DRAWS_A_PATH, _MOST_STEPS_DRAWN = 12, 30, 25
_STEPS_LEARNT_FROM = 50  # of wins, and of losses
_LONGEST_STEP = 4  # times the median. A longer one is a reset, a typo or games not logged


@dataclass(frozen=True)
class Points:
    win: float
    loss: float  # that it takes away

    def after(self, wins: float, losses: float) -> float:
        return self.win * wins - self.loss * losses


@dataclass(frozen=True)
class Goal:
    target: float  # a rating, unless it is a gain
    is_gain: bool = False  # in wins over losses, or in points if those are given
    start: float | None = None  # the rating to count from, in place of the one that is logged
    points: Points | None = None
    games: int | None = None  # that it must be reached within


@dataclass(frozen=True)
class Climb:
    """What is left of a goal."""

    start: float
    target: float
    points: Points
    games: int

    @property
    def is_done(self) -> bool:
        return self.is_reached_by(0)

    @property
    def is_possible(self) -> bool:
        return self.is_reached_by(self.points.after(self.games, 0))

    def is_reached_by(self, gain: float) -> bool:
        return self.start + gain >= self.target - _ROUNDING

    def heights(self, games: int) -> Floats:
        """After this many games, by the number won."""
        wins = np.arange(games + 1.0)
        return self.start + self.points.win * wins - self.points.loss * (games - wins)


@dataclass(frozen=True)
class GoalForecast:
    chance: float
    games: tuple[int, int, int] | None  # that it takes if it is reached: few, the median, many


@dataclass(frozen=True)
class Fan:
    """Where playing on would lead, whether or not the goal is passed."""

    games: Floats
    levels: Floats  # the low, median and high rows, by `games`
    paths: list[Floats]  # a few seeded examples, game by game. One that reaches the goal ends there


def forecast_goal(rate: float | Beta, climb: Climb) -> GoalForecast:
    if climb.is_done:
        return GoalForecast(1.0, (0, 0, 0))
    reached, short = np.zeros(climb.games + 1), np.ones(1)
    for played in range(1, climb.games + 1):
        short = _after_a_game(rate, short)
        there = climb.heights(played) >= climb.target - _ROUNDING
        reached[played], short[there] = short[there].sum(), 0
    if not (chance := float(reached.sum())):
        return GoalForecast(0.0, None)
    few, median, many = _quantiles(reached / chance)
    return GoalForecast(min(chance, 1.0), (few, median, many))


def fan_of(rate: float | Beta, climb: Climb) -> Fan:
    stride = 2 * (1 + climb.games // _MOST_STEPS_DRAWN)  # an odd one would draw a saw's teeth
    games, levels, chances = [0], [[climb.start] * 3], np.ones(1)
    for played in range(1, climb.games + 1):
        chances = _after_a_game(rate, chances)
        if (climb.games - played) % stride == 0:
            games.append(played)
            levels.append(climb.heights(played)[_quantiles(chances)].tolist())
    return Fan(np.array(games, np.float64), np.array(levels).T, list(_paths(rate, climb)))


def learn_points(results: str, ratings: Floats) -> tuple[Points | None, float | None]:
    """What a game has lately been worth, and the rating now. NaN is a rating that was not logged.

    Games since the last rating are added at their usual worth.
    """
    ratings = plausible(ratings)
    rated = np.flatnonzero(np.isfinite(ratings))
    if not len(rated):
        return None, None
    signs, steps, last = _signs(results), np.diff(ratings), int(rated[-1])
    is_before = is_rated_before(results, ratings)
    causes, since = (signs[:-1], results[last:]) if is_before else (signs[1:], results[last + 1 :])
    win, loss = _usual_step(steps[causes > 0]), _usual_step(-steps[causes < 0])
    if not win or loss is None:
        return None, float(ratings[last])
    points = Points(win, loss)
    return points, float(ratings[last]) + points.after(since.count("W"), since.count("L"))


def plausible(ratings: Floats) -> Floats:
    return np.where(abs(ratings) < LARGEST_RATING, ratings, np.nan)


def is_rated_before(results: str, ratings: Floats) -> bool:
    """Trackers log the rating after a game, and some chess sites the one before it."""
    signs, steps = _signs(results), np.diff(plausible(ratings))
    return bool((steps * signs[:-1] > 0).sum() > (steps * signs[1:] > 0).sum())


def _signs(results: str) -> Floats:
    return np.array([(result == "W") - (result == "L") for result in results], np.float64)


def _usual_step(steps: Floats) -> float | None:
    steps = steps[steps >= 0][-_STEPS_LEARNT_FROM:]
    if not steps.any():
        return 0.0 if len(steps) else None
    usual = steps[steps <= _LONGEST_STEP * np.median(steps[steps > 0])]
    return float(f"{usual.mean():.3g}")


def _after_a_game(rate: float | Beta, chances: Floats) -> Floats:
    """Both are by the number of wins so far."""
    wins = np.arange(len(chances))
    win = (rate.a + wins) / (rate.a + rate.b + wins[-1]) if isinstance(rate, Beta) else rate
    after = np.append(chances * (1 - win), 0)
    after[1:] += chances * win
    return after


def _quantiles(chances: Floats) -> list[int]:
    return [int(at) for at in np.searchsorted(chances.cumsum(), np.subtract(_LEVELS, _ROUNDING))]


def _paths(rate: float | Beta, climb: Climb) -> Iterator[Floats]:
    """Spread evenly by their peaks, so that about the right share of them reach the goal."""
    random, count = np.random.default_rng(0), _PATHS * _DRAWS_A_PATH
    chances = random.beta(rate.a, rate.b, (count, 1)) if isinstance(rate, Beta) else rate
    won = random.random((count, climb.games)) < chances
    steps = np.where(won, climb.points.win, -climb.points.loss)
    paths = climb.start + np.c_[np.zeros(count), steps.cumsum(axis=1)]
    for path in paths[paths.max(axis=1).argsort()[_DRAWS_A_PATH // 2 :: _DRAWS_A_PATH]]:
        there = np.flatnonzero(path >= climb.target - _ROUNDING)
        yield path[: there[0] + 1] if len(there) else path
