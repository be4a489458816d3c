"""Draws rates with their intervals, one to a row."""

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    Scale,
    draw_horizontal_axis,
    headed_canvas,
    percent_ticks,
    rate_window,
    rating_ticks,
)
from core.plots.canvas import Canvas
from core.plots.specs import MOST_INTERVAL_ROWS, IntervalRow, IntervalsSpec
from core.plots.theme import FLOOR, HEADER_HEIGHT, LEFT, RIGHT
from core.stats.intervals import Interval

_ROW_HEIGHT = 46
_KEY_HEIGHT = 48  # of the line above the rows, which names the reference and the hollow marks
_SHORTEST_NAME = 90
_GAP = 28  # between the intervals and the text on either side
_NARROWEST_WINDOW = 1e-6


def draw_intervals(spec: IntervalsSpec) -> Image.Image:
    if not 1 <= len(spec.rows) <= MOST_INTERVAL_ROWS:
        raise ValueError(f"rows must number 1 to {MOST_INTERVAL_ROWS}, not {len(spec.rows)}")
    above = HEADER_HEIGHT + (_KEY_HEIGHT if spec.reference or spec.raw_label else 0)
    canvas = headed_canvas(
        spec.header, max(FLOOR + len(spec.rows) * _ROW_HEIGHT + above, theme.HEIGHT)
    )
    top = canvas.height - above

    names = [
        _fitted_name(canvas, row, place, spec.label_room) for place, row in enumerate(spec.rows, 1)
    ]
    label_width = max(
        canvas.width(name + row.note) for name, row in zip(names, spec.rows, strict=True)
    )
    value_width = max(canvas.width(row.value) for row in spec.rows)
    x = Scale(_window(spec), LEFT + label_width + _GAP, RIGHT - value_width - _GAP)
    heights = top - (np.arange(len(spec.rows)) + 0.5) * (top - FLOOR) / len(spec.rows)

    for y in heights:
        canvas.line([x.start, x.end], [y, y], theme.GRID, 1.5)
    draw_horizontal_axis(
        canvas, x, rating_ticks if spec.ratings else percent_ticks, spec.axis_label
    )
    _draw_key(canvas, spec, x, top)
    for row, name, y in zip(spec.rows, names, heights, strict=True):
        _draw_row(canvas, row, name, x, y)
    return canvas.image()


def _window(spec: IntervalsSpec) -> Interval:
    rates = [rate for row in spec.rows for rate in (row.point, *row.interval)]
    rates += [row.raw for row in spec.rows if row.raw is not None]
    rates += [spec.reference.at] if spec.reference else []
    if spec.ratings:
        return Interval(min(rates), max(rates))
    return rate_window(min(rates) - _NARROWEST_WINDOW / 2, max(rates) + _NARROWEST_WINDOW / 2)


def _fitted_name(canvas: Canvas, row: IntervalRow, place: int, label_room: int) -> str:
    """The name with the space before its note. One that the fonts cannot draw is its place."""
    space = " " if row.note else ""
    room = max(label_room - canvas.width(space + row.note), _SHORTEST_NAME)
    return (canvas.shortened(row.name, room) or f"#{place}") + space


def _draw_key(canvas: Canvas, spec: IntervalsSpec, x: Scale, top: float) -> None:
    baseline, free_from = top + 12, float(LEFT)
    if spec.raw_label:
        canvas.ring(LEFT + 12, baseline + theme.TO_BASELINE, theme.MUTED)
        canvas.text(spec.raw_label, (LEFT + 34, baseline, "left"), theme.MUTED)
        free_from += 34 + canvas.width(spec.raw_label) + _GAP
    if spec.reference:
        at = x.at(spec.reference.at)
        canvas.line([at, at], [FLOOR, top + 2], theme.TEXT, dashed=True)
        label = canvas.shortened(spec.reference.label, RIGHT - free_from)
        canvas.text_near(label, at, baseline, theme.TEXT, free_from)


def _draw_row(canvas: Canvas, row: IntervalRow, name: str, x: Scale, y: float) -> None:
    colour = theme.HIGHLIGHT if row.emphasised else theme.ACCENT
    text_colour = theme.HIGHLIGHT if row.emphasised else theme.TEXT
    baseline = y - theme.TO_BASELINE
    canvas.text(name, (LEFT, baseline, "left"), text_colour)
    canvas.text(row.note, (LEFT + canvas.width(name), baseline, "left"), theme.MUTED)
    canvas.text(row.value, (RIGHT, baseline, "right"), text_colour)
    if row.raw is not None:
        canvas.ring(x.at(row.raw), y, theme.MUTED)
    canvas.line(x(row.interval), [y, y], colour, theme.BOLD_LINE)
    canvas.dot(x.at(row.point), y, colour, "D" if row.emphasised else "o")
