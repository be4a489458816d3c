"""A posterior's outline in a unit square, for a page to draw and to move."""

from typing import NamedTuple

import numpy as np

from core.stats.beta import Beta
from core.stats.intervals import Interval, central_interval

_POINTS = 81
_BULK = 0.9999
_SPANS = [step / 10**power for power in range(8) for step in (1, 0.5, 0.2)]
_MOST_FILLED = 0.75
_EDGE = 0.004  # keeps clear of a density that is infinite at 0 or 1


class Outline(NamedTuple):
    window: Interval  # the rates at the square's left and right
    # The same number every time, spread over the bulk, so that a peak slides to its next place.
    xs: list[float]
    ys: list[float]

    def x_of(self, rate: float) -> float:
        low, high = self.window
        return (rate - low) / (high - low)


def outline(belief: Beta) -> Outline:
    low, high = central_interval(belief, _BULK)
    window = _window_around(Interval(low, high))
    inset = _EDGE * (high - low)
    rates = np.linspace(low + inset * (belief.a < 1), high - inset * (belief.b < 1), _POINTS)
    heights = belief.log_density(rates)
    xs = (rates - window.low) / (window.high - window.low)
    return Outline(window, xs.round(4).tolist(), np.exp(heights - heights.max()).round(4).tolist())


def _window_around(bulk: Interval) -> Interval:
    """It keeps to round rates, so that from game to game the curve moves and the axis does not."""
    span = min((one for one in _SPANS if bulk.high - bulk.low <= _MOST_FILLED * one), default=1)
    step = span / 5
    low = round(((bulk.low + bulk.high) / 2 - span / 2) / step) * step
    low = min(max(low, 0), 1 - span)
    return Interval(round(low, 12), round(low + span, 12))
