"""Draws one posterior with its prior, credible region and point estimates."""

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import FLOOR, rate_window
from core.plots.canvas import Canvas, Spot, spots_around
from core.plots.density import DensityPlot
from core.plots.header import draw_header
from core.plots.specs import Marker, PosteriorSpec
from core.stats.intervals import Interval, central_interval

_LOWEST_VISIBLE_CURVE = FLOOR + 6


def draw_posterior(spec: PosteriorSpec) -> Image.Image:
    canvas = Canvas()
    plot = DensityPlot(canvas, _window(spec), [spec.posterior])
    draw_header(canvas, spec.header)
    for interval in spec.region:
        plot.shade(spec.posterior, interval)
    plot.axis(spec.axis_label)

    prior_shows = (
        spec.prior != spec.posterior
        and plot.point(spec.prior, plot.crest(spec.prior))[1] > _LOWEST_VISIBLE_CURVE
    )
    if prior_shows:
        plot.curve(spec.prior, theme.MUTED, theme.THIN_LINE, dashed=True)
    plot.curve(spec.posterior, theme.ACCENT, theme.BOLD_LINE)

    # Every mark goes down before any label, so that the labels can avoid them all.
    labels = [_mark_mean(canvas, plot, spec)]
    if spec.mle:
        labels.insert(0, _mark_mle(canvas, plot, spec.mle))
    if spec.map:
        x, y = plot.point(spec.posterior, spec.map.at)
        canvas.dot(x, y, theme.HIGHLIGHT)
        labels.insert(0, (spec.map.label, spots_around(x, y), theme.HIGHLIGHT))
    if prior_shows:
        labels.append((spec.prior_label, _spots_along_prior(plot, spec), theme.MUTED))
    for text, spots, colour in labels:
        canvas.label(text, spots, colour)
    return canvas.image()


def _window(spec: PosteriorSpec) -> Interval:
    low, high = central_interval(spec.posterior, 0.999)
    reach = high - low
    nearby = [
        mark.at for mark in (spec.map, spec.mle) if mark and low - reach < mark.at < high + reach
    ]
    return rate_window(min(low, spec.mean.at, *nearby), max(high, spec.mean.at, *nearby))


def _mark_mean(
    canvas: Canvas, plot: DensityPlot, spec: PosteriorSpec
) -> tuple[str, list[Spot], str]:
    x, top = plot.point(spec.posterior, spec.mean.at)
    canvas.line([x, x], [FLOOR, top], theme.TEXT, 3)
    beside: list[Spot] = []
    for share in (0.5, 0.35, 0.2):
        y = max(FLOOR + share * (top - FLOOR), FLOOR + 12)
        beside += [(x - 10, y, "right"), (x + 10, y, "left")]
    return spec.mean.label, beside + spots_around(x, top), theme.TEXT


def _mark_mle(canvas: Canvas, plot: DensityPlot, mle: Marker) -> tuple[str, list[Spot], str]:
    """A diamond on the axis, or an arrow towards an MLE that is out of view."""
    low, high = plot.x.window
    heights = range(FLOOR + 16, FLOOR + 200, 24)
    if mle.at < low:
        return f"← {mle.label}", [(theme.MARGIN, y, "left") for y in heights], theme.MUTED
    if mle.at > high:
        right = theme.WIDTH - theme.MARGIN
        return f"{mle.label} →", [(right, y, "right") for y in heights], theme.MUTED
    x = plot.x.at(mle.at)
    canvas.dot(x, FLOOR, theme.MUTED, "D")
    spots: list[Spot] = []
    for y in heights[:4]:
        spots += [(x, y + 4, "center"), (x + 10, y, "left"), (x - 10, y, "right")]
    return mle.label, spots, theme.MUTED


def _spots_along_prior(plot: DensityPlot, spec: PosteriorSpec) -> list[Spot]:
    """Places above or beside the prior, starting at the end of the plot where it is higher."""
    rates = np.linspace(*plot.x.window, 21)
    points = [plot.point(spec.prior, rate) for rate in rates]
    if points[-1][1] > points[0][1] + 1:
        points.reverse()
    spots: list[Spot] = []
    for x, y in points:
        if y > _LOWEST_VISIBLE_CURVE:
            spots += [(x, y + rise, align) for rise in (14, 28) for align in ("left", "right")]
    return spots or spots_around(*plot.point(spec.prior, plot.crest(spec.prior)))
