"""Draws a tournament: a bracket with the chances by round, or a table with those of each place."""

import math
from itertools import pairwise

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import headed_canvas
from core.plots.canvas import Canvas, blend
from core.plots.lettering import drawable
from core.plots.specs import OddsRow, OddsSpec
from core.plots.theme import HEADER_HEIGHT, LEFT, RIGHT, TO_BASELINE

_HEADINGS_HEIGHT, _FOOTER_HEIGHT = 50, 60
_ROW_HEIGHTS, _NAME_ROOM = (46, 74), (150, 300)  # the least and the most
_GAP, _TEXT_GAP, _JOINT = 2, 22, 26
_SMALL_PRINT, _SMALLEST = 26, 21
_END_KEPT = 4
_SURE = "#1479bd"  # dark enough for white text


def draw_odds(spec: OddsSpec) -> Image.Image:
    around = HEADER_HEIGHT + _HEADINGS_HEIGHT + _FOOTER_HEIGHT
    pitch = int(np.clip((theme.HEIGHT - around) // len(spec.rows), *_ROW_HEIGHTS))
    canvas = headed_canvas(spec.header, around + pitch * len(spec.rows))
    top = canvas.height - HEADER_HEIGHT - _HEADINGS_HEIGHT
    middles = (top - (np.arange(len(spec.rows)) + 0.5) * pitch).tolist()

    room = float(np.clip(max(canvas.width(drawable(row.name)) for row in spec.rows), *_NAME_ROOM))
    for place, (row, y) in enumerate(zip(spec.rows, middles, strict=True), 1):
        canvas.text(
            _fitted(canvas, row.name, room) or f"#{place}",
            (LEFT, y - TO_BASELINE, "left"),
            _ink(row),
        )
    left = _draw_figures(canvas, spec, LEFT + room, top, middles) + _TEXT_GAP

    joint = _JOINT if spec.groups else 0
    edges = np.linspace(left + joint / 2, RIGHT + joint, len(spec.headings) + 1).round().tolist()
    columns = [(x0, x1 - joint) for x0, x1 in pairwise(edges)]
    _draw_headings(canvas, spec.headings, columns, top)
    values = [value for row in spec.rows for value in row.values]
    size = _size_to_fit(canvas, values, columns[0][1] - columns[0][0] - 6 * _GAP)
    for row, y in zip(spec.rows, middles, strict=True):
        for chance, value, (x0, x1) in zip(row.chances, row.values, columns, strict=True):
            colour = blend(theme.BACKGROUND, _SURE, math.sqrt(chance))
            canvas.box(x0, x1 - _GAP, y - pitch / 2 + _GAP, y + pitch / 2 - _GAP, colour)
            if size:
                canvas.text(value, ((x0 + x1) / 2, y - TO_BASELINE, "center"), theme.TEXT, size)
    for groups, (x0, _x1) in zip(spec.groups, columns, strict=False):
        for first, last in groups:
            _draw_joint(canvas, x0, middles[first], middles[last])
    canvas.text(spec.footer, (LEFT, 20, "left"), theme.MUTED, _SMALL_PRINT)
    return canvas.image()


def _fitted(canvas: Canvas, name: str, room: float) -> str:
    """A long name keeps its end, which is often all that parts one club's teams."""
    if canvas.width(whole := drawable(name)) <= room:
        return whole
    end = whole[-_END_KEPT:]
    return canvas.shortened(whole, room - canvas.width(end)) + end


def _draw_figures(
    canvas: Canvas, spec: OddsSpec, x: float, top: float, middles: list[float]
) -> float:
    """Returns where they end."""
    for at, heading in enumerate(spec.figure_headings):
        widths = (canvas.width(row.figures[at]) for row in spec.rows)
        x += _TEXT_GAP + max(canvas.width(heading, _SMALL_PRINT), *widths)
        canvas.text(heading, (x, top + 12, "right"), theme.MUTED, _SMALL_PRINT)
        for row, y in zip(spec.rows, middles, strict=True):
            canvas.text(row.figures[at], (x, y - TO_BASELINE, "right"), _ink(row))
    return x


def _draw_headings(
    canvas: Canvas, headings: tuple[str, ...], columns: list[tuple[float, float]], top: float
) -> None:
    """If they don't all fit, they are places, of which every few are enough."""
    pitch = (columns[-1][1] - columns[0][0]) / len(columns)
    size = _size_to_fit(canvas, list(headings), pitch - 4 * _GAP, _SMALL_PRINT)
    step = 1 if size else math.ceil((canvas.width(headings[-1], _SMALL_PRINT) + _TEXT_GAP) / pitch)
    for heading, (x0, x1) in zip(headings[::step], columns[::step], strict=True):
        canvas.text(heading, ((x0 + x1) / 2, top + 12, "center"), theme.MUTED, size or _SMALL_PRINT)


def _draw_joint(canvas: Canvas, x: float, high: float, low: float) -> None:
    """A bracket's fork, from those who play for a place to their chances of it."""
    back, spine = x - _JOINT + 2 * _GAP, x - _JOINT / 3
    canvas.line([back, spine, spine, back], [high, high, low, low], theme.MUTED)
    canvas.line([spine, x], [(high + low) / 2] * 2, theme.MUTED)


def _size_to_fit(
    canvas: Canvas, texts: list[str], room: float, largest: int = theme.LABEL_SIZE
) -> int | None:
    sizes = range(largest, _SMALLEST - 1, -1)
    return next((one for one in sizes if all(canvas.width(t, one) <= room for t in texts)), None)


def _ink(row: OddsRow) -> str:
    return theme.MUTED if row.is_out else theme.TEXT
