"""How many games it takes to tell two known rates apart."""

import math
from typing import TypeVar

import numpy as np
from scipy import special

from core.stats.arrays import Floats
from core.stats.beta import Prior
from core.stats.groups import FALSE_ALARM_RATE

Rates = TypeVar("Rates", float, Floats)

POWER = 0.8  # the chance of a verdict that a number of games is chosen to give

_VERDICT_Z = float(special.ndtri(1 - FALSE_ALARM_RATE / 2))
_LEAST_NORMAL_VARIANCE = 100  # of the gap in wins, below which its bell curve overstates the power
_REACH = 6  # standard deviations, within which counts of wins are listed
_GROWTH = 1.01


def errors_apart(mass: float, power: float = POWER) -> float:
    """The standard errors that a true gap must span for its interval to exclude zero so often."""
    return float(special.ndtri((1 + mass) / 2) + special.ndtri(power))


def games_for_power(a: float, b: float, power: float = POWER) -> int:
    """For each side: (z + z′)² (a(1−a) + b(1−b)) / (a−b)², and more if so few would not do."""
    games = math.ceil(_variance(a, b) * (errors_apart(1 - FALSE_ALARM_RATE, power) / (a - b)) ** 2)
    while power_at(a, b, games) < power:
        games = math.floor(games * _GROWTH) + 1
    return games


def power_at(a: float, b: float, games: int) -> float:
    """The chance that the higher of these true rates gets a verdict, after so many games each."""
    high, low = max(a, b), min(a, b)
    if games * _variance(a, b) >= _LEAST_NORMAL_VARIANCE:
        return float(special.ndtr((high - low) * math.sqrt(games / _variance(a, b)) - _VERDICT_Z))
    (ahead, chances), (behind, others) = _estimates(high, games), _estimates(low, games)
    # Two games short of a Beta's own divisor, so that a close call is not counted as a verdict.
    variances = _variance(ahead[:, None], behind) / (games + 2 * Prior.beta - 1)
    return float(chances @ (ahead[:, None] - behind > _VERDICT_Z * np.sqrt(variances)) @ others)


def _variance(a: Rates, b: Rates) -> Rates:
    return a * (1 - a) + b * (1 - b)


def _estimates(rate: float, games: int) -> tuple[Floats, Floats]:
    """The posterior means that so many games may give, and the binomial chance of each."""
    reach = _REACH * (math.sqrt(games * rate * (1 - rate)) + 1)
    wins = np.arange(max(int(games * rate - reach), 0), min(int(games * rate + reach), games) + 1)
    logs = special.xlogy(wins, rate) + special.xlog1py(games - wins, -rate)
    chances = np.exp(logs - special.betaln(wins + 1, games - wins + 1)) / (games + 1)
    return (wins + Prior.beta) / (games + 2 * Prior.beta), chances
