"""The scales that every method shares, and what one says about the members of a group."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from core.models import Result
from core.stats.arrays import Floats

Indexes = NDArray[np.intp]

MASS = 0.95
REACH = NormalDist().inv_cdf((1 + MASS) / 2)  # in standard deviations
POINTS: dict[str, float] = {Result.WIN: 1.0, Result.DRAW: 0.5, Result.LOSS: 0.0}
RATING_PER_LOG_ODDS = 400 / math.log(10)  # Elo's scale: 400 points are odds of ten to one


@dataclass(frozen=True)
class Rates:
    """Estimated win rates, with a row for each member in the order that they were given."""

    means: Floats
    intervals: Floats  # central, each holding `MASS`
    chances_best: Floats


def summarise(draws: Floats) -> Rates:
    """The rates that joint posterior draws give. The draws have a column for each member."""
    intervals = np.quantile(draws, [(1 - MASS) / 2, (1 + MASS) / 2], axis=0).T
    times_best = np.bincount(draws.argmax(axis=1), minlength=draws.shape[1])
    return Rates(draws.mean(axis=0), intervals, times_best / len(draws))
