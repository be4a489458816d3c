"""Intervals and tests on counts of rows."""

import math

import numpy as np
from scipy import special

from core.baselines.results import Contest, Proportion
from core.parsing.cells import Codes, Flags
from core.stats.arrays import Floats
from core.stats.intervals import Interval

_Z = float(special.ndtri(0.975))
_PRIOR_WEIGHTS = (1, 10, 100)  # in rows: for levels that differ greatly, somewhat and slightly


def share(count: int, rows: int) -> Proportion:
    """With Wilson's 95% interval, (k + z²/2 ± z √(k(n−k)/n + z²/4)) / (n + z²)."""

    def lower_end(k: int) -> float:
        reach = _Z * math.sqrt(k * (rows - k) / rows + _Z**2 / 4)
        return (k + _Z**2 / 2 - reach) / (rows + _Z**2) if k else 0.0

    return Proportion(count, rows, Interval(lower_end(count), 1 - lower_end(rows - count)))


def contest(right: Flags, rival_right: Flags, false_alarm_rate: float) -> Contest:
    """McNemar's exact test: between equal rules, each row that only one gets is a coin toss."""
    won, lost = int(np.sum(right & ~rival_right)), int(np.sum(rival_right & ~right))
    gain = (won - lost) / len(right)
    p_value = 2 * special.betainc(max(won, lost), min(won, lost) + 1, 0.5) if gain else 1
    if p_value > false_alarm_rate:
        return Contest(gain, "unclear")
    return Contest(gain, "better" if gain > 0 else "worse")


def levels_differ(table: Codes | Floats, false_alarm_rate: float) -> bool:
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
