"""Scales from data to pixels, and their ticks."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from core.plots import theme
from core.plots.canvas import Canvas
from core.stats.intervals import Interval

FLOOR = 88  # the height of the horizontal axis
HEADER_HEIGHT = 134
CEILING = theme.HEIGHT - HEADER_HEIGHT  # the underside of the header

_MOST_TICK_GAPS = 6
_TICK_LABEL_GAP = 36

Ticks = list[tuple[float, str]]


@dataclass(frozen=True)
class Scale:
    """Maps the values in `window` onto the pixels from `start` to `end`."""

    window: Interval
    start: float
    end: float

    def __call__(self, values: ArrayLike) -> NDArray[np.float64]:
        low, high = self.window
        fraction = (np.asarray(values, dtype=np.float64) - low) / (high - low)
        return self.start + fraction * (self.end - self.start)

    def at(self, value: float) -> float:
        return float(self(value))


def rate_window(low: float, high: float) -> Interval:
    """Room around a range of rates, reaching 0% or 100% when either is near."""
    span = high - low
    if span > 0.6:
        return Interval(0, 1)
    return Interval(
        0 if low < 0.3 * span else low - 0.12 * span,
        1 if 1 - high < 0.3 * span else high + 0.12 * span,
    )


def percent_ticks(window: Interval, gaps: int) -> Ticks:
    values, step = _round_values(MaxNLocator(gaps, steps=[1, 2, 5, 10]), window)
    decimals = max(0, math.ceil(-math.log10(100 * step) - 0.01))
    return [(value, f"{abs(value):.{0 if value in (0, 1) else decimals}%}") for value in values]


def count_ticks(window: Interval, gaps: int) -> Ticks:
    values, _ = _round_values(MaxNLocator(gaps, steps=[1, 2, 5, 10], integer=True), window)
    return [(value, f"{abs(value):,.0f}") for value in values]


def rating_ticks(window: Interval, gaps: int) -> Ticks:
    return [(value, str(round(value))) for value, _ in count_ticks(window, gaps)]


def _round_values(locator: MaxNLocator, window: Interval) -> tuple[list[float], float]:
    values = [round(float(value), 14) for value in locator.tick_values(*window)]
    return [value for value in values if window.low <= value <= window.high], values[1] - values[0]


def draw_rate_grid(
    canvas: Canvas, scale: Scale, make_ticks: Callable[[Interval, int], Ticks] = percent_ticks
) -> tuple[float, float]:
    """Label and rule a vertical axis of rates. Returns the left and right of the room beside it."""
    ticks = make_ticks(scale.window, 5)
    left = theme.MARGIN + max(canvas.width(text) for _, text in ticks) + 12
    right = theme.WIDTH - theme.MARGIN - 10
    for rate, text in ticks:
        canvas.line([left, right], scale([rate, rate]), theme.GRID, 1.5)
        canvas.text(text, (left - 12, scale.at(rate) - 8, "right"), theme.MUTED)
    return left, right


def draw_horizontal_axis(
    canvas: Canvas, scale: Scale, make_ticks: Callable[[Interval, int], Ticks], label: str
) -> None:
    """Draw the axis with as many ticks as there is room to label."""
    for gaps in range(_MOST_TICK_GAPS, 0, -1):
        ticks = make_ticks(scale.window, gaps)
        widest = canvas.width(max((text for _, text in ticks), key=len))
        # Labels at the ends are nudged inwards, so wide ones need half as much room again.
        needed = widest + max(_TICK_LABEL_GAP, widest / 2)
        if len(ticks) < 3 or scale.at(ticks[1][0]) - scale.at(ticks[0][0]) >= needed:
            break
    canvas.line([scale.start, scale.end], [FLOOR, FLOOR], theme.MUTED, 1.5)
    for value, text in ticks:
        x, reach = scale.at(value), canvas.width(text) / 2 + 8
        canvas.line([x, x], [FLOOR, FLOOR - 7], theme.MUTED, 1.5)
        centre = min(max(x, reach), theme.WIDTH - reach)
        canvas.text(text, (centre, FLOOR - 37, "center"), theme.MUTED)
    label = canvas.shortened(label, theme.WIDTH - 2 * theme.MARGIN)  # it may quote a name
    reach = canvas.width(label) / 2 + theme.MARGIN
    centre = min((scale.start + scale.end) / 2, theme.WIDTH - reach)
    canvas.text(label, (centre, 14, "center"), theme.MUTED)
