"""What either method says about the members of a group."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.stats.arrays import Floats

Indexes = NDArray[np.intp]

MASS = 0.95


@dataclass(frozen=True)
class Rates:
    """One row for each member, in the order that they were given."""

    means: Floats
    intervals: Floats  # central, each holding `MASS`
    chances_best: Floats


def summarise(draws: Floats) -> Rates:
    """From joint posterior draws, with a column for each member."""
    intervals = np.quantile(draws, [(1 - MASS) / 2, (1 + MASS) / 2], axis=0).T
    times_best = np.bincount(draws.argmax(axis=1), minlength=draws.shape[1])
    return Rates(draws.mean(axis=0), intervals, times_best / len(draws))
