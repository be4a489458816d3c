"""Draws what happened against what was forecast."""

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    CEILING,
    FLOOR,
    Scale,
    draw_horizontal_axis,
    draw_rate_grid,
    percent_ticks,
    rate_window,
)
from core.plots.canvas import Canvas, Spot
from core.plots.header import draw_header
from core.plots.specs import CalibrationSpec

_TOP = CEILING - 16
_LEAST_REACH = 0.05  # of the window, on each side of a lone point


def draw_calibration(spec: CalibrationSpec) -> Image.Image:
    rates = [rate for one in spec.bins for rate in (one.forecast, one.observed, *one.interval)]
    forecasts = [one.forecast for one in spec.bins]
    across = rate_window(min(forecasts) - _LEAST_REACH, max(forecasts) + _LEAST_REACH)
    y = Scale(rate_window(min(*rates, across.low), max(*rates, across.high)), FLOOR, _TOP)

    canvas = Canvas()
    draw_header(canvas, spec.header)
    x = Scale(across, *draw_rate_grid(canvas, y))
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)
    canvas.line(x(across), y(across), theme.HIGHLIGHT, dashed=True)
    for one in spec.bins:
        canvas.line(x([one.forecast] * 2), y(one.interval), theme.ACCENT, theme.BOLD_LINE)
        canvas.dot(x.at(one.forecast), y.at(one.observed), theme.ACCENT)

    corners: list[Spot] = [(x.start + 14, _TOP - 34, "left"), (x.end - 14, FLOOR + 14, "right")]
    canvas.label(spec.observed_label, corners, theme.ACCENT)
    along = np.linspace(*across, 12)[-2:0:-1].tolist()
    spots: list[Spot] = [(x.at(rate), y.at(rate) - 44, "left") for rate in along]
    spots += [(x.at(rate), y.at(rate) + 20, "right") for rate in along]
    inside = [spot for spot in spots if FLOOR < spot[1] < _TOP - theme.LABEL_SIZE]
    canvas.label(spec.ideal_label, inside + corners, theme.HIGHLIGHT)
    return canvas.image()
