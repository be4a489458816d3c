"""Draws a Beta posterior over the win rate: by itself, or as it moved from game to game."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    Scale,
    draw_header,
    draw_horizontal_axis,
    headed_canvas,
    percent_ticks,
    rate_window,
)
from core.plots.canvas import Canvas, Spot, blend, spots_around
from core.plots.specs import Marker, MovementFrame, MovementSpec, PosteriorSpec
from core.plots.theme import CEILING, FLOOR, LEFT, RIGHT
from core.stats.beta import Beta
from core.stats.intervals import Interval, central_interval

_START, _END = 52, theme.WIDTH - 92  # the right margin holds the label of a mark at 100%
_PEAK = CEILING - 46  # leaves room for a label above
_CUT_OFF = _PEAK + 14  # where a curve that climbs without limit is cut off
_CLIP = Bbox.from_extents(0, 0, theme.WIDTH, _CUT_OFF)
_POINTS = 300
_LOWEST_VISIBLE_CURVE = FLOOR + 6
_LABELLED_SHARES = (0, 0.25, 0.5, 0.75)  # of the way through the steps
_LABELLED_PEAK_GAP = 36


class DensityPlot:
    def __init__(
        self, canvas: Canvas, window: Interval, beliefs: Iterable[Beta], height: float = 1
    ) -> None:
        """Scale the plot so that the tallest of `beliefs` takes this share of the height."""
        self._canvas = canvas
        self.x = Scale(window, _START, _END)
        self.tallest = max(float(belief.density(self.crest(belief))) for belief in beliefs)
        self._y = Scale(Interval(0, self.tallest / height), FLOOR, _PEAK)

    def crest(self, belief: Beta) -> float:
        """The rate in view where the curve is highest, keeping clear of an infinite edge."""
        low, high = self.x.window
        bulk = central_interval(belief, 0.999)  # may be a sliver of a view shared with another
        inset = min(0.012 * (high - low), 0.1 * (bulk.high - bulk.low))
        in_view = Interval(low + inset * (belief.a < 1), high - inset * (belief.b < 1))
        rates = self._grid(belief, in_view)
        return float(rates[np.argmax(belief.log_density(rates))])

    def point(self, belief: Beta, rate: float) -> tuple[float, float]:
        return self.x.at(rate), min(float(self._heights(belief, rate)), _CUT_OFF)

    def axis(self, label: str) -> None:
        draw_horizontal_axis(self._canvas, self.x, percent_ticks, label)

    def curve(self, belief: Beta, colour: str, width: float, *, dashed: bool = False) -> None:
        rates = self._grid(belief, self.x.window)
        heights = self._heights(belief, rates)
        self._canvas.line(self.x(rates), heights, colour, width, dashed=dashed, clip=_CLIP)

    def shade(self, belief: Beta, interval: Interval, colour: str = theme.SHADE) -> None:
        low, high = np.clip(interval, *self.x.window)
        rates = self._grid(belief, Interval(low, high))
        outline = self.x(np.r_[low, rates, high]), np.r_[FLOOR, self._heights(belief, rates), FLOOR]
        self._canvas.fill(*outline, colour, clip=_CLIP)

    def _heights(self, belief: Beta, rates: ArrayLike) -> NDArray[np.float64]:
        # The cap keeps infinite densities drawable, well above where the clip hides them.
        log_cap = np.log(3 * self._y.window.high)
        return self._y(np.exp(np.minimum(belief.log_density(rates), log_cap)))

    @staticmethod
    def _grid(belief: Beta, view: Interval) -> NDArray[np.float64]:
        """Even steps across the view, and finer ones where the mass is, so no peak is missed."""
        low, high = np.clip(central_interval(belief, 0.999), *view)
        return np.union1d(np.linspace(*view, _POINTS), np.linspace(low, high, _POINTS // 3))


def draw_posterior(spec: PosteriorSpec) -> Image.Image:
    canvas = headed_canvas(spec.header)
    plot = DensityPlot(canvas, _window(spec), [spec.posterior])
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
        return f"← {mle.label}", [(LEFT, y, "left") for y in heights], theme.MUTED
    if mle.at > high:
        return f"{mle.label} →", [(RIGHT, y, "right") for y in heights], theme.MUTED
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


def draw_movement(spec: MovementSpec) -> Iterator[Image.Image]:
    """Yield a frame for every step if animated, else for the last alone."""
    canvas = Canvas()
    plot = DensityPlot(canvas, _movement_window(spec), [step.posterior for step in spec.steps])
    plot.axis(spec.axis_label)
    last = len(spec.steps) - 1
    for index, step in enumerate(spec.steps):
        if spec.animated or index == last:
            with canvas.overlay():
                draw_header(canvas, step.header)
                plot.curve(step.posterior, theme.HIGHLIGHT, theme.BOLD_LINE)
                crest = _crest(plot, step)
                canvas.label(step.header.tally, spots_around(*crest), theme.HIGHLIGHT)
                if index == last:
                    _label_earlier_curves(canvas, plot, spec.steps)
                yield canvas.image()
        plot.curve(step.posterior, blend(theme.FAINT, theme.ACCENT, index / max(last, 1)), 2)


def _movement_window(spec: MovementSpec) -> Interval:
    # The first curves are wide and low. Fitting them in would squeeze the rest into a spike.
    later = spec.steps[len(spec.steps) // 4 :]
    rates = [end for step in later for end in central_interval(step.posterior, 0.995)]
    rates += [step.posterior.mean for step in spec.steps[1:]]
    return rate_window(min(rates), max(rates))


def _crest(plot: DensityPlot, step: MovementFrame) -> tuple[float, float]:
    return plot.point(step.posterior, plot.crest(step.posterior))


def _label_earlier_curves(
    canvas: Canvas, plot: DensityPlot, steps: Sequence[MovementFrame]
) -> None:
    """Name a few curves at their peaks, where there is room and no doubt which is meant."""
    named = [_crest(plot, steps[-1])]
    for share in _LABELLED_SHARES:
        step = steps[int(share * (len(steps) - 1))]
        crest = _crest(plot, step)
        apart = all(math.dist(crest, other) > _LABELLED_PEAK_GAP for other in named)
        spots = spots_around(*crest)
        if apart and canvas.label(step.header.tally, spots, theme.TEXT, optional=True):
            canvas.dot(*crest, theme.TEXT, shape=".")
            named.append(crest)
