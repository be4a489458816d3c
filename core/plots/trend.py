"""Draws a win rate and its band through a record: the running estimate, or current form."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    FLOOR,
    HEADER_HEIGHT,
    TOP,
    WITHIN_AXES,
    Scale,
    count_ticks,
    draw_axes,
    headed_canvas,
    rate_window,
)
from core.plots.canvas import Canvas, Spot
from core.plots.specs import FormSpec, Trail, TrendPoint, TrendSpec
from core.plots.theme import LEFT
from core.stats.arrays import Floats
from core.stats.intervals import Interval

_KEY_HEIGHT, _KEY_GAP = 64, 36
_RATING_HEIGHT = 190
_RING_RADIUS = 14


def draw_trend(spec: TrendSpec) -> Image.Image:
    games, means, lows, highs = _columns(spec.points)
    # The band starts very wide. Fitting all of it in would flatten a long record.
    settled = slice(len(games) // 25, None)
    y = Scale(rate_window(lows[settled].min(), highs[settled].max()), FLOOR, TOP)

    canvas = headed_canvas(spec.header)
    x = draw_axes(canvas, y, Interval(games[0], games[-1]), count_ticks, spec.axis_label)
    canvas.band(x(games), y(lows), y(highs), theme.ACCENT_WASH, clip=WITHIN_AXES)
    canvas.line([x.start, x.end], y([0.5, 0.5]), theme.MUTED, 2, dashed=True, clip=WITHIN_AXES)
    canvas.line(x(games), y(means), theme.ACCENT, theme.BOLD_LINE, clip=WITHIN_AXES)
    canvas.dot(x.end, y.at(means[-1]), theme.HIGHLIGHT)

    below, above = y.at(lows[-1]), y.at(highs[-1])
    inside_then_outside = (below + 10, above - 32, below - 32, above + 12)
    heights = [height for height in inside_then_outside if FLOOR < height < TOP]
    spots: list[Spot] = [(x.end - 14, height, "right") for height in heights]
    canvas.label(spec.band_label, spots, theme.ACCENT)
    return canvas.image()


def _columns(points: Sequence[TrendPoint]) -> Floats:
    return np.array([(point.games, point.mean, *point.interval) for point in points]).T


def draw_form(spec: FormSpec) -> Image.Image:
    games, means, lows, highs = _columns(spec.points)
    rates = [lows.min(), highs.max(), *(spec.stretches.values if spec.stretches else ())]
    below = _RATING_HEIGHT if spec.ratings else 0

    canvas = headed_canvas(spec.header, theme.HEIGHT + _KEY_HEIGHT + below)
    top = canvas.height - HEADER_HEIGHT - _KEY_HEIGHT
    y = Scale(rate_window(min(rates), max(rates)), FLOOR + below + _RING_RADIUS, top)
    x = draw_axes(canvas, y, Interval(games[0], games[-1]), count_ticks, spec.axis_label)
    canvas.band(x(games), y(lows), y(highs), theme.ACCENT_WASH)

    key, baseline = LEFT + canvas.width(spec.band_label) + _KEY_GAP, top + 36
    canvas.text(spec.band_label, (LEFT, baseline, "left"), theme.ACCENT)
    if spec.stretches:
        canvas.ring(key + _RING_RADIUS, baseline + 10, theme.MUTED)
        canvas.text(spec.stretches.label, (key + _KEY_GAP, baseline, "left"), theme.MUTED)
        for middle, rate in zip(spec.stretches.games, spec.stretches.values, strict=True):
            canvas.ring(x.at(middle), y.at(rate), theme.MUTED)
    canvas.line(x(games), y(means), theme.ACCENT, theme.BOLD_LINE)
    canvas.dot(x.end, y.at(means[-1]), theme.ACCENT)
    if spec.ratings:
        _draw_rating_beneath(canvas, spec.ratings, x)
    return canvas.image()


def _draw_rating_beneath(canvas: Canvas, ratings: Trail, x: Scale) -> None:
    low, high = min(ratings.values), max(ratings.values)
    room = 1 + (high - low + abs(high) * 1e-6) / 10  # a level line has a window too
    y = Scale(Interval(low - room, high + room), FLOOR + 6, FLOOR + _RATING_HEIGHT - 56)
    spot: Spot = (x.start, y.end + 8, "left")
    canvas.text(ratings.label, spot, theme.HIGHLIGHT)
    canvas.line(x(ratings.games), y(ratings.values), theme.HIGHLIGHT, 1.5 * theme.THIN_LINE)
    canvas.dot(x.at(ratings.games[-1]), y.at(ratings.values[-1]), theme.HIGHLIGHT)
