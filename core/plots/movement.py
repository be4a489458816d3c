"""Draws how the posterior moved from game to game, as a still or as frames."""

from collections.abc import Iterator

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
                _label(canvas, plot, step, theme.HIGHLIGHT, optional=False)
                if index == last:
                    for earlier in sorted(
                        {int(share * last) for share in _LABELLED_SHARES} - {last}
                    ):
                        _label(canvas, plot, spec.steps[earlier], theme.TEXT, optional=True)
                yield canvas.image()
        plot.curve(step.posterior, _trail_colour(index / max(last, 1)), 2)


def _window(spec: MovementSpec) -> Interval:
    # The first curves are wide and low. Fitting them in would squeeze the rest into a spike.
    later = spec.steps[len(spec.steps) // 8 :]
    intervals = [central_interval(step.posterior, 0.998) for step in later]
    return rate_window(min(low for low, _ in intervals), max(high for _, high in intervals))


def _trail_colour(progress: float) -> str:
    start, end = np.array(to_rgb(_EARLIEST_COLOUR)), np.array(to_rgb(theme.ACCENT))
    return to_hex(tuple(start + progress * (end - start)))


def _label(canvas: Canvas, plot: DensityPlot, step: Step, colour: str, *, optional: bool) -> None:
    x, y = plot.point(step.posterior, plot.crest(step.posterior))
    canvas.label(step.header.tally, spots_around(x, y), colour, optional=optional)
