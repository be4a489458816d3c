"""Draws histograms of a sampler's draws, each under the exact curve."""

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import FLOOR, HEADER_HEIGHT, Scale, draw_horizontal_axis, percent_ticks
from core.plots.canvas import Canvas
from core.plots.header import draw_header
from core.plots.specs import SamplesSpec
from core.stats.intervals import Interval

_LEFT, _RIGHT = theme.MARGIN, theme.WIDTH - theme.MARGIN
_PANEL_HEIGHT, _PANEL_GAP = 180, 16


def draw_samples(spec: SamplesSpec) -> Image.Image:
    canvas = Canvas(FLOOR + len(spec.panels) * _PANEL_HEIGHT + HEADER_HEIGHT)
    draw_header(canvas, spec.header)
    x, rates = Scale(spec.window, _LEFT, _RIGHT), np.linspace(*spec.window, 200)
    exact = spec.exact.density(rates)
    tallest = max(exact.max(), *(max(panel.densities) for panel in spec.panels))
    for place, panel in enumerate(reversed(spec.panels)):
        floor = FLOOR + place * _PANEL_HEIGHT
        y = Scale(Interval(0, tallest), floor, floor + _PANEL_HEIGHT - _PANEL_GAP)
        edges = x(np.linspace(*spec.window, len(panel.densities) + 1))
        for start, end, top in zip(edges, edges[1:], y(panel.densities), strict=False):
            sides = [start + 1, end - 1, end - 1, start + 1]
            canvas.fill(sides, [floor, floor, top, top], theme.ACCENT)
        canvas.line([_LEFT, _RIGHT], [floor, floor], theme.MUTED, 1.5)
        canvas.line(x(rates), y(exact), theme.HIGHLIGHT, theme.BOLD_LINE)
        canvas.text(panel.label, (_LEFT, y.end - 50, "left"), theme.ACCENT)
        canvas.text(panel.note, (_LEFT, y.end - 88, "left"), theme.MUTED)
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)
    return canvas.image()
