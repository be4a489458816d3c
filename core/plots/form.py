"""Draws a record's form with its band, and beneath it the player's rating."""

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    FLOOR,
    HEADER_HEIGHT,
    Scale,
    count_ticks,
    draw_horizontal_axis,
    draw_rate_grid,
    rate_window,
)
from core.plots.canvas import Canvas, Spot
from core.plots.header import draw_header
from core.plots.specs import FormSpec, Trail
from core.stats.intervals import Interval

_KEY_HEIGHT, _KEY_GAP = 64, 36
_RATING_HEIGHT = 190
_RING_RADIUS = 14


def draw_form(spec: FormSpec) -> Image.Image:
    games = np.array([point.games for point in spec.points])
    means = np.array([point.mean for point in spec.points])
    lows, highs = np.array([point.interval for point in spec.points]).T
    rates = [lows.min(), highs.max(), *(spec.stretches.values if spec.stretches else ())]
    below = _RATING_HEIGHT if spec.ratings else 0

    canvas = Canvas(theme.HEIGHT + _KEY_HEIGHT + below)
    draw_header(canvas, spec.header)
    top = canvas.height - HEADER_HEIGHT - _KEY_HEIGHT
    y = Scale(rate_window(min(rates), max(rates)), FLOOR + below + _RING_RADIUS, top)
    x = Scale(Interval(games[0], games[-1]), *draw_rate_grid(canvas, y))
    draw_horizontal_axis(canvas, x, count_ticks, spec.axis_label)
    canvas.fill(x(np.r_[games, games[::-1]]), y(np.r_[highs, lows[::-1]]), theme.ACCENT_WASH)

    key, baseline = theme.MARGIN + canvas.width(spec.band_label) + _KEY_GAP, top + 36
    canvas.text(spec.band_label, (theme.MARGIN, baseline, "left"), theme.ACCENT)
    if spec.stretches:
        canvas.ring(key + _RING_RADIUS, baseline + 10, theme.MUTED)
        canvas.text(spec.stretches.label, (key + _KEY_GAP, baseline, "left"), theme.MUTED)
        for middle, rate in zip(spec.stretches.games, spec.stretches.values, strict=True):
            canvas.ring(x.at(middle), y.at(rate), theme.MUTED)
    canvas.line(x(games), y(means), theme.ACCENT, theme.BOLD_LINE)
    canvas.dot(x.end, y.at(means[-1]), theme.ACCENT)
    if spec.ratings:
        _draw_ratings(canvas, spec.ratings, x)
    return canvas.image()


def _draw_ratings(canvas: Canvas, ratings: Trail, x: Scale) -> None:
    low, high = min(ratings.values), max(ratings.values)
    room = 1 + (high - low + abs(high) * 1e-6) / 10  # a level line has a window too
    y = Scale(Interval(low - room, high + room), FLOOR + 6, FLOOR + _RATING_HEIGHT - 56)
    spot: Spot = (x.start, y.end + 8, "left")
    canvas.text(ratings.label, spot, theme.HIGHLIGHT)
    canvas.line(x(ratings.games), y(ratings.values), theme.HIGHLIGHT, 1.5 * theme.THIN_LINE)
    canvas.dot(x.at(ratings.games[-1]), y.at(ratings.values[-1]), theme.HIGHLIGHT)
