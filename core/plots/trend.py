"""Draws the estimate and its band through a record."""

import numpy as np
from matplotlib.transforms import Bbox
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    CEILING,
    FLOOR,
    Scale,
    count_ticks,
    draw_horizontal_axis,
    draw_rate_grid,
    rate_window,
)
from core.plots.canvas import Canvas, Spot
from core.plots.header import draw_header
from core.plots.specs import TrendSpec
from core.stats.intervals import Interval

_TOP = CEILING - 16
_CLIP = Bbox.from_extents(0, FLOOR, theme.WIDTH, _TOP)


def draw_trend(spec: TrendSpec) -> Image.Image:
    games = np.array([point.games for point in spec.points])
    means = np.array([point.mean for point in spec.points])
    lows, highs = np.array([point.interval for point in spec.points]).T
    # The band starts very wide. Fitting all of it in would flatten a long record.
    settled = slice(len(games) // 25, None)
    y = Scale(rate_window(lows[settled].min(), highs[settled].max()), FLOOR, _TOP)

    canvas = Canvas()
    draw_header(canvas, spec.header)
    x = Scale(Interval(games[0], games[-1]), *draw_rate_grid(canvas, y))

    band = x(np.r_[games, games[::-1]]), y(np.r_[highs, lows[::-1]])
    canvas.fill(*band, theme.ACCENT_WASH, clip=_CLIP)
    canvas.line([x.start, x.end], y([0.5, 0.5]), theme.MUTED, 2, dashed=True, clip=_CLIP)
    draw_horizontal_axis(canvas, x, count_ticks, spec.axis_label)
    canvas.line(x(games), y(means), theme.ACCENT, theme.BOLD_LINE, clip=_CLIP)
    canvas.dot(x.end, y.at(means[-1]), theme.HIGHLIGHT)

    below, above = y.at(lows[-1]), y.at(highs[-1])
    inside_then_outside = (below + 10, above - 32, below - 32, above + 12)
    heights = [height for height in inside_then_outside if FLOOR < height < _TOP]
    spots: list[Spot] = [(x.end - 14, height, "right") for height in heights]
    canvas.label(spec.band_label, spots, theme.ACCENT)
    return canvas.image()
