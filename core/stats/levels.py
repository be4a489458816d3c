"""Whether the rows of a table of counts, taken together, differ by more than luck."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import special

from core.stats.arrays import Floats

_PRIOR_WEIGHTS = (1, 10, 100)  # in rows: for levels that differ greatly, somewhat and slightly


def levels_differ(table: NDArray[np.int64] | Floats, false_alarm_rate: float) -> bool:
    """Whether the levels (rows) together show that each has its own mix of classes (columns).

    This finds a column of many small levels, none telling enough alone. It weighs a Dirichlet
    mix for each level, centred on P(y), against P(y) for all. By Markov's inequality such a
    Bayes factor reaches 1/α by chance at most α of the time, however sparse the table is.
    """
    shares, sizes = table.sum(axis=0) / table.sum(), table.sum(axis=1)
    levels, classes = np.nonzero(table)
    counts, expected = table[levels, classes], shares[classes]
    log_mixes = [
        np.sum(special.gammaln(weight * expected + counts) - special.gammaln(weight * expected))
        - np.sum(special.gammaln(weight + sizes) - special.gammaln(weight))
        for weight in _PRIOR_WEIGHTS
    ]
    log_factor = special.logsumexp(log_mixes, b=1 / len(log_mixes)) - counts @ np.log(expected)
    return bool(log_factor > -math.log(false_alarm_rate))
