"""What frames every picture: its header, its scales from data to pixels, and their ticks."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from core.plots import theme
from core.plots.canvas import Canvas
from core.plots.lettering import drawable
from core.plots.specs import Header
from core.plots.theme import FLOOR, LEFT, RIGHT, TOP
from core.stats.intervals import Interval

WITHIN_AXES = Bbox.from_extents(0, FLOOR, theme.WIDTH, TOP)

_MOST_TICK_GAPS = 6
_TICK_LABEL_GAP = 36
_HEADER_ROOM = RIGHT - LEFT - 28  # for a row's two texts, less the gap between them
_AFTER_NAME = "  "

Ticks = list[tuple[float, str]]
Ticker = Callable[[Interval, int], Ticks]  # from a window, and the most gaps between ticks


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


def draw_axes(canvas: Canvas, y: Scale, window: Interval, make_ticks: Ticker, label: str) -> Scale:
    """Draw rates up the side and `window` along the bottom. Returns the horizontal scale."""
    x = Scale(window, *draw_grid(canvas, y))
    draw_horizontal_axis(canvas, x, make_ticks, label)
    return x


def draw_grid(
    canvas: Canvas, scale: Scale, make_ticks: Ticker = percent_ticks
) -> tuple[float, float]:
    """Label and rule a vertical axis. Returns the left and right of the room beside it."""
    ticks = make_ticks(scale.window, 5)
    left = LEFT + max(canvas.width(text) for _, text in ticks) + 12
    right = RIGHT - 10
    for rate, text in ticks:
        canvas.line([left, right], scale([rate, rate]), theme.GRID, 1.5)
        canvas.text(text, (left - 12, scale.at(rate) - 8, "right"), theme.MUTED)
    return left, right


def draw_horizontal_axis(canvas: Canvas, scale: Scale, make_ticks: Ticker, label: str) -> None:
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
    label = canvas.shortened(label, RIGHT - LEFT)  # it may quote a name
    canvas.text_near(label, (scale.start + scale.end) / 2, 14, theme.MUTED)


def headed_canvas(header: Header, height: int = theme.HEIGHT) -> Canvas:
    canvas = Canvas(height)
    draw_header(canvas, header)
    return canvas


def draw_header(canvas: Canvas, header: Header) -> None:
    def first_row_width(scale: float) -> float:
        number = canvas.width(header.number, int(theme.NUMBER_SIZE * scale), bold=True)
        return number + canvas.width(header.tally, int(theme.TITLE_SIZE * scale))

    first_row, second_row = canvas.height - 68, canvas.height - 112
    scale = min(1, _HEADER_ROOM / first_row_width(1))
    number_size, title_size = int(theme.NUMBER_SIZE * scale), int(theme.TITLE_SIZE * scale)
    room = _HEADER_ROOM - canvas.width(header.number, number_size, bold=True)
    # A label may end in a filter, so it is set smaller before any of it is cut.
    whole = canvas.width(drawable(header.name or "") + _AFTER_NAME + header.tally, title_size)
    title_size = min(title_size, max(int(title_size * room / whole), theme.LABEL_SIZE - 2))
    name_room = room - canvas.width(_AFTER_NAME + header.tally, title_size)
    name = canvas.shortened(header.name or "", name_room, title_size)
    title = name + _AFTER_NAME + header.tally if name else header.tally
    canvas.text(title, (LEFT, first_row + 6, "left"), theme.TEXT, title_size)
    canvas.text(header.number, (RIGHT, first_row, "right"), theme.ACCENT, number_size, bold=True)

    subtitle, caption = drawable(header.subtitle), drawable(header.caption)  # they may quote a name
    scale = min(1, _HEADER_ROOM / canvas.width(subtitle + caption))
    size = int(theme.LABEL_SIZE * scale)
    canvas.text(subtitle, (LEFT, second_row, "left"), theme.MUTED, size)
    canvas.text(caption, (RIGHT, second_row, "right"), theme.MUTED, size)
