"""Intervals and tests on counts of rows."""

import math

import numpy as np
from scipy import special

from core.baselines.results import Contest, Proportion
from core.parsing.cells import Flags
from core.stats.intervals import Interval

_Z = float(special.ndtri(0.975))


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
