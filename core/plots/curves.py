"""Draws named curves over a rate: priors, likelihoods, or two classes that overlap."""

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import CEILING, FLOOR
from core.plots.canvas import Canvas, Spot, spots_around
from core.plots.density import DensityPlot
from core.plots.header import draw_header
from core.plots.specs import CurvesSpec, NamedCurve
from core.stats.intervals import Interval

_COLOURS = {"main": theme.ACCENT, "second": theme.HIGHLIGHT, "faint": theme.MUTED}
_ALL = Interval(0, 1)


def draw_curves(spec: CurvesSpec) -> Image.Image:
    canvas = Canvas()
    draw_header(canvas, spec.header)
    shapes = [curve.shape for curve in spec.curves]
    plots = [DensityPlot(canvas, _ALL, [shape] if spec.same_height else shapes) for shape in shapes]
    if spec.overlap:
        left, right = sorted(shapes, key=lambda shape: shape.mean)
        plots[0].shade(right, Interval(0, spec.overlap.at), theme.SHADE)
        plots[0].shade(left, Interval(spec.overlap.at, 1), theme.SHADE)
    plots[0].axis(spec.axis_label)

    # Every curve and mark goes down before any label, so that the labels can avoid them all.
    layers = list(zip(spec.curves, plots, strict=True))
    for curve, plot in layers:
        width = theme.THIN_LINE if curve.tone == "faint" else theme.BOLD_LINE
        plot.curve(curve.shape, _COLOURS[curve.tone], width, dashed=curve.tone != "main")
    for curve, plot in layers:
        if curve.mark:
            canvas.dot(*plot.point(curve.shape, curve.mark.at), _COLOURS[curve.tone])
    if spec.overlap:
        x = plots[0].x.at(spec.overlap.at)
        canvas.line([x, x], [FLOOR + 52, CEILING - 30], theme.TEXT, dashed=True)
        canvas.text(spec.overlap.label, (x, FLOOR + 14, "center"), theme.TEXT)
    for curve, plot in layers:
        colour = _COLOURS[curve.tone]
        if curve.mark:
            canvas.label(
                curve.mark.label, spots_around(*plot.point(curve.shape, curve.mark.at)), colour
            )
        canvas.label(curve.label, _spots_along(curve, plot), colour)
    return canvas.image()


def _spots_along(curve: NamedCurve, plot: DensityPlot) -> list[Spot]:
    """Outside the curve, from its crest down."""
    crest = 0.0 if curve.shape.is_flat else plot.crest(curve.shape)
    points = [(rate, *plot.point(curve.shape, rate)) for rate in np.linspace(0, 1, 201)]
    points.sort(key=lambda point: -round(point[2]))
    x, top = plot.point(curve.shape, crest)
    spots: list[Spot] = [] if curve.mark else [(x, top + 18, "center")]
    for rate, x, y in points:
        if not curve.mark or y < top - 60:  # clear of the mark's own label
            spots.append((x - 14, y + 14, "right") if rate < crest else (x + 14, y + 14, "left"))
    return spots
