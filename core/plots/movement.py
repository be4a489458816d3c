"""Draws how the posterior moved from game to game, as a still or as frames."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from PIL import Image

from core.plots import theme
from core.plots.axes import rate_window
from core.plots.canvas import Canvas, spots_around
from core.plots.density import DensityPlot
from core.plots.header import draw_header
from core.plots.specs import MovementSpec, Step
from core.stats.intervals import Interval, central_interval

_EARLIEST_COLOUR = "#5f6470"
_LABELLED_SHARES = (0, 0.25, 0.5, 0.75)  # of the way through the steps
_LABELLED_PEAK_GAP = 36


def draw_movement(spec: MovementSpec) -> Iterator[Image.Image]:
    """Yield a frame for every step if animated, else for the last alone."""
    canvas = Canvas()
    plot = DensityPlot(canvas, _window(spec), [step.posterior for step in spec.steps])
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
        plot.curve(step.posterior, _trail_colour(index / max(last, 1)), 2)


def _window(spec: MovementSpec) -> Interval:
    # The first curves are wide and low. Fitting them in would squeeze the rest into a spike.
    later = spec.steps[len(spec.steps) // 4 :]
    rates = [end for step in later for end in central_interval(step.posterior, 0.995)]
    rates += [step.posterior.mean for step in spec.steps[1:]]
    return rate_window(min(rates), max(rates))


def _trail_colour(progress: float) -> str:
    start, end = np.array(to_rgb(_EARLIEST_COLOUR)), np.array(to_rgb(theme.ACCENT))
    return to_hex(tuple(start + progress * (end - start)))


def _crest(plot: DensityPlot, step: Step) -> tuple[float, float]:
    return plot.point(step.posterior, plot.crest(step.posterior))


def _label_earlier_curves(canvas: Canvas, plot: DensityPlot, steps: Sequence[Step]) -> None:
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
