"""Draws how forecasts are made and graded: Elo, accuracy, calibration, confusion and power."""

from itertools import product

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    Scale,
    count_ticks,
    draw_axes,
    headed_canvas,
    percent_ticks,
    rate_window,
    rating_ticks,
)
from core.plots.canvas import Canvas, Spot, spots_around
from core.plots.specs import (
    AccuracySpec,
    CalibrationSpec,
    CellsSpec,
    EloCurveSpec,
    Marker,
    PowerSpec,
)
from core.plots.theme import CEILING, FLOOR, LEFT, RIGHT, TOP
from core.stats.guessing import MixedGuess
from core.stats.intervals import Interval

_CERTAIN = CEILING - 38  # leaves room for a label above 100%
_ALL = Interval(0, 1)
_LEAST_REACH = 0.05  # of the window, on each side of a lone point
_CELLS_HEIGHT = 640
_CELLS_BOTTOM, _CELLS_TOP = 30, _CELLS_HEIGHT - 190
_CELL_GAP = 3
_NARROWEST_LEADS = 500


def draw_accuracy(spec: AccuracySpec) -> Image.Image:
    canvas = headed_canvas(spec.header)
    y = Scale(_ALL, FLOOR, _CERTAIN)
    x = draw_axes(canvas, y, _ALL, percent_ticks, spec.axis_label)

    def point(q: float) -> tuple[float, float]:
        return x.at(q), y.at(MixedGuess(spec.chance, q).accuracy)

    limit = y.at(1 - spec.bayes_error)
    canvas.box(x.start, x.end, limit, _CERTAIN, theme.HIGHLIGHT_WASH)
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
    heights = ((limit + _CERTAIN) / 2 - 10, _CERTAIN - 32, _CERTAIN + 12, limit - 36)
    left: list[Spot] = [(x.start + 14, height, "left") for height in heights]
    right: list[Spot] = [(x.end - 14, height, "right") for height in heights]
    return left + right if spec.chance >= 0.5 else right + left


def draw_calibration(spec: CalibrationSpec) -> Image.Image:
    rates = [rate for one in spec.bins for rate in (one.forecast, one.observed, *one.interval)]
    forecasts = _ALL if spec.whole_axes else [one.forecast for one in spec.bins]
    across = rate_window(min(forecasts) - _LEAST_REACH, max(forecasts) + _LEAST_REACH)
    y = Scale(rate_window(min(*rates, across.low), max(*rates, across.high)), FLOOR, TOP)

    canvas = headed_canvas(spec.header)
    x = draw_axes(canvas, y, across, percent_ticks, spec.axis_label)
    canvas.line(x(across), y(across), theme.HIGHLIGHT, dashed=True)
    for one in spec.bins:
        canvas.line(x([one.forecast] * 2), y(one.interval), theme.ACCENT, theme.BOLD_LINE)
        canvas.dot(x.at(one.forecast), y.at(one.observed), theme.ACCENT)

    corners: list[Spot] = [(x.start + 14, TOP - 34, "left"), (x.end - 14, FLOOR + 14, "right")]
    canvas.label(spec.observed_label, corners, theme.ACCENT)
    along = np.linspace(*across, 12)[-2:0:-1].tolist()
    spots: list[Spot] = [(x.at(rate), y.at(rate) - 44, "left") for rate in along]
    spots += [(x.at(rate), y.at(rate) + 20, "right") for rate in along]
    inside = [spot for spot in spots if FLOOR < spot[1] < TOP - theme.LABEL_SIZE]
    canvas.label(spec.ideal_label, inside + corners, theme.HIGHLIGHT)
    return canvas.image()


def draw_cells(spec: CellsSpec) -> Image.Image:
    canvas = headed_canvas(spec.header, _CELLS_HEIGHT)
    left = LEFT + max(canvas.width(guess.label) for guess in spec.guesses) + 20
    across = left + spec.outcomes[0].at * (RIGHT - left)
    down = _CELLS_TOP - spec.guesses[0].at * (_CELLS_TOP - _CELLS_BOTTOM)
    columns, rows = [(left, across), (across, RIGHT)], [(down, _CELLS_TOP), (_CELLS_BOTTOM, down)]

    for outcome, sides in zip(spec.outcomes, columns, strict=True):
        canvas.text(outcome.label, (sum(sides) / 2, _CELLS_TOP + 12, "center"), theme.MUTED)
    for (row, column), text in zip(product(range(2), repeat=2), spec.cells, strict=True):
        (x0, x1), (y0, y1) = columns[column], rows[row]
        if y0 == y1:
            continue  # this guess is never made
        right, baseline = row == column, (y0 + y1) / 2 - theme.TO_BASELINE
        fill = theme.ACCENT if right else theme.GRID
        canvas.box(x0 + _CELL_GAP, x1 - _CELL_GAP, y0 + _CELL_GAP, y1 - _CELL_GAP, fill)
        colour = theme.BACKGROUND if right else theme.TEXT
        canvas.text(text, ((x0 + x1) / 2, baseline, "center"), colour)
        if column == 0:
            canvas.text(spec.guesses[row].label, (LEFT, baseline, "left"), theme.MUTED)
    return canvas.image()


def draw_elo_curve(spec: EloCurveSpec) -> Image.Image:
    reach = max(1.2 * abs(spec.lead), _NARROWEST_LEADS)
    canvas = headed_canvas(spec.header)
    y = Scale(Interval(0, 1), FLOOR, TOP)
    x = draw_axes(canvas, y, Interval(-reach, reach), rating_ticks, spec.axis_label)
    leads = np.r_[np.linspace(-reach, reach, 400), spec.lead]
    across, up = x(leads), y(1 / (1 + 10 ** (-leads / 400).clip(-99, 99)))
    canvas.line(across[:-1], up[:-1], theme.ACCENT, theme.BOLD_LINE)
    _read_off(canvas, x, across[-1], up[-1], f"{round(spec.lead):+}")
    return canvas.image()


def draw_power(spec: PowerSpec) -> Image.Image:
    canvas, y = headed_canvas(spec.header), Scale(_ALL, FLOOR, TOP)
    x = draw_axes(canvas, y, Interval(0, spec.curve.games[-1]), count_ticks, spec.axis_label)
    canvas.line(x(spec.curve.games), y(spec.curve.values), theme.ACCENT, theme.BOLD_LINE)
    _read_off(canvas, x, x.at(spec.enough.at), y.at(spec.power), spec.enough.label)
    canvas.text(spec.curve.label, (x.end - 14, FLOOR + 14, "right"), theme.ACCENT)
    return canvas.image()


def _read_off(canvas: Canvas, x: Scale, across: float, up: float, label: str) -> None:
    """Mark a point of a curve, with a line to each axis."""
    canvas.line([x.start, across, across], [up, up, FLOOR], theme.HIGHLIGHT, dashed=True)
    canvas.dot(across, up, theme.HIGHLIGHT)
    spots = [spot for spot in spots_around(across, up) if FLOOR < spot[1] < TOP - 20]
    canvas.label(label, spots, theme.HIGHLIGHT)
