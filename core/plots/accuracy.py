"""Draws how often a guess is right, against how often it backs a win."""

from PIL import Image

from core.plots import theme
from core.plots.axes import (
    CEILING,
    FLOOR,
    Scale,
    draw_horizontal_axis,
    draw_rate_grid,
    percent_ticks,
)
from core.plots.canvas import Canvas, Spot, spots_around
from core.plots.header import draw_header
from core.plots.specs import AccuracySpec, Marker
from core.stats.guessing import MixedGuess
from core.stats.intervals import Interval

_TOP = CEILING - 38  # leaves room for a label above 100%
_ALL = Interval(0, 1)


def draw_accuracy(spec: AccuracySpec) -> Image.Image:
    canvas = Canvas()
    draw_header(canvas, spec.header)
    y = Scale(_ALL, FLOOR, _TOP)
    x = Scale(_ALL, *draw_rate_grid(canvas, y))
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)

    def point(q: float) -> tuple[float, float]:
        return x.at(q), y.at(MixedGuess(spec.chance, q).accuracy)

    limit = y.at(1 - spec.bayes_error)
    canvas.fill(x([0, 1, 1, 0]), [limit, limit, _TOP, _TOP], theme.HIGHLIGHT_WASH)
    canvas.line(x(_ALL), [limit, limit], theme.HIGHLIGHT, dashed=True)
    canvas.line(x(_ALL), y([1 - spec.chance, spec.chance]), theme.ACCENT, theme.BOLD_LINE)

    # Every mark goes down before any label, so that the labels can avoid them all.
    marks: list[tuple[Marker, str]] = [(spec.best, theme.ACCENT), (spec.matching, theme.MUTED)]
    canvas.dot(*point(spec.matching.at), theme.MUTED, "D")
    canvas.dot(*point(spec.best.at), theme.ACCENT)
    if spec.chosen:
        canvas.ring(*point(spec.chosen.at), theme.TEXT)
        marks.append((spec.chosen, theme.TEXT))
    for marker, colour in marks:
        canvas.label(marker.label, _spots_near(*point(marker.at)), colour)
    canvas.label(spec.bayes_error_label, _spots_on_gap(spec, x, limit), theme.HIGHLIGHT)
    return canvas.image()


def _spots_near(x: float, y: float) -> list[Spot]:
    """Nearest first, with rows further down for when all three marks fall together."""
    spots: list[Spot] = [(x, y + 22, "center"), (x, y - 44, "center")]
    spots += [(x - 4, y + 22, "right"), (x + 4, y + 22, "left"), *spots_around(x, y)]
    for drop in range(44, 220, 12):
        spots += [(x + 10, y - drop, "right"), (x - 10, y - drop, "left")]
    return [spot for spot in spots if FLOOR + 6 < spot[1] < CEILING - 12]


def _spots_on_gap(spec: AccuracySpec, x: Scale, limit: float) -> list[Spot]:
    """Inside the band, or beside it if it is thin, at the end where the line is low."""
    heights = ((limit + _TOP) / 2 - 10, _TOP - 32, _TOP + 12, limit - 36)
    left: list[Spot] = [(x.start + 14, height, "left") for height in heights]
    right: list[Spot] = [(x.end - 14, height, "right") for height in heights]
    return left + right if spec.chance >= 0.5 else right + left
