"""Draws win rates in a table of coloured tiles. One with few games is only outlined."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import headed_canvas
from core.plots.canvas import Canvas, Spot, blend
from core.plots.lettering import drawable
from core.plots.specs import Heading, HeatMapSpec, Tile
from core.plots.theme import HEADER_HEIGHT, LEFT, RIGHT

_LEAST_TILE_WIDTH, _TILE_HEIGHT = 124, 68
_NAME_ROOM = 264, 380  # the least and the most, left of the tiles
_LINE_HEIGHT, _FIGURES_HEIGHT, _KEY_HEIGHT = 38, 84, 72
_GAP, _TEXT_GAP, _OVERHANG = 3, 16, 26
_BAR_LENGTH = 150
_NAME_SIZES = theme.LABEL_SIZE, 27, 25
_VALUE_SIZE, _NOTE_SIZE = 31, 23

# The theme's two hues, dark enough for white text. They are reached at 50% ± 20 points.
_LOW, _EVEN, _HIGH = "#b86200", "#46484f", "#1479bd"
_STEP, _STEPS = 0.05, 4
_THIN_TINT = 0.22


def draw_heat_map(spec: HeatMapSpec) -> Image.Image:
    ruler = Canvas(1)
    wanted = max(ruler.width(drawable(heading.name)) for heading in spec.down) + _TEXT_GAP
    most = min(_NAME_ROOM[1], RIGHT - LEFT - _LEAST_TILE_WIDTH * len(spec.across))
    left = LEFT + max(min(wanted, most), _NAME_ROOM[0])
    edges = np.linspace(left, RIGHT, len(spec.across) + 1).tolist()
    size, tiers = _name_layout(ruler, spec.across, edges[1] - left)

    headed = any(heading.name for heading in spec.across)
    above = HEADER_HEIGHT + (tiers * _LINE_HEIGHT + _FIGURES_HEIGHT if headed else _LINE_HEIGHT)
    canvas = headed_canvas(spec.header, above + len(spec.down) * _TILE_HEIGHT + _KEY_HEIGHT)
    top = canvas.height - above
    _draw_names_across(canvas, spec.across, edges, top + _FIGURES_HEIGHT, size, tiers)
    _draw_figures_across(canvas, spec.across, edges, top)
    _write(canvas, spec.corner[0], (left - _TEXT_GAP, top + 46, "right"), left - LEFT)
    _write(canvas, spec.corner[1], (LEFT, top + 10, "left"), left - LEFT)
    for place, (heading, tiles) in enumerate(zip(spec.down, spec.tiles, strict=True), 1):
        bottom = top - place * _TILE_HEIGHT
        _draw_heading_down(canvas, heading, place, left - LEFT - _TEXT_GAP / 2, bottom)
        for tile, (x0, x1) in zip(tiles, pairwise(edges), strict=True):
            _draw_tile(canvas, tile, x0, x1, bottom)
    _draw_key(canvas, *spec.key)
    return canvas.image()


def _name_layout(ruler: Canvas, headings: Sequence[Heading], pitch: float) -> tuple[int, int]:
    """The names' size, and their lines. On two lines they take turns, for twice the room."""
    layouts = [(size, tiers) for tiers in (1, 2) for size in _NAME_SIZES]
    for size, tiers in layouts:
        rooms = _rooms(len(headings), pitch, tiers)
        widths = (ruler.width(drawable(heading.name), size) for heading in headings)
        if all(width <= room for width, room in zip(widths, rooms, strict=True)):
            return size, tiers
    return layouts[-1]


def _rooms(count: int, pitch: float, tiers: int) -> list[float]:
    room = tiers * pitch - _TEXT_GAP
    return [room] * (count - 1) + [min(room, (room + pitch) / 2 + _OVERHANG)]


def _draw_names_across(
    canvas: Canvas, headings: Sequence[Heading], edges: list[float], y: float, size: int, tiers: int
) -> None:
    rooms = _rooms(len(headings), edges[1] - edges[0], tiers)
    for place, heading in enumerate(headings):
        name = _name(canvas, heading, place + 1, rooms[place], size)
        middle = (edges[place] + edges[place + 1]) / 2
        rise = _LINE_HEIGHT * (tiers - 1 - place % tiers)
        x = min(middle, RIGHT + _OVERHANG - canvas.width(name, size) / 2)
        canvas.text(name, (x, y + 4 + rise, "center"), _ink(heading), size)


def _draw_figures_across(
    canvas: Canvas, headings: Sequence[Heading], edges: list[float], top: float
) -> None:
    for heading, (x0, x1) in zip(headings, pairwise(edges), strict=True):
        middle = (x0 + x1) / 2
        spot: Spot = middle, top + 46, "center"
        if heading.bar is None:
            canvas.text(heading.figure, spot, _ink(heading), _VALUE_SIZE, bold=True)
        else:
            _write(canvas, heading.figure, spot, x1 - x0)
        _write(canvas, heading.note, (middle, top + 14, "center"), x1 - x0)


def _draw_heading_down(
    canvas: Canvas, heading: Heading, place: int, room: float, bottom: float
) -> None:
    whole = drawable(heading.name)
    size = next((one for one in _NAME_SIZES if canvas.width(whole, one) <= room), _NAME_SIZES[-1])
    name = _name(canvas, heading, place, room, size)
    canvas.text(name, (LEFT, bottom + 35, "left"), _ink(heading), size)
    if heading.bar is None:
        canvas.text(
            heading.figure, (LEFT, bottom + 8, "left"), _ink(heading), _NOTE_SIZE, bold=True
        )
        _write(canvas, heading.note, (LEFT + 80, bottom + 8, "left"), room)
    else:
        end = LEFT + max(heading.bar * _BAR_LENGTH, 2)
        _box(canvas, LEFT, end, bottom + 11, bottom + 21, theme.MUTED)
        _write(canvas, heading.figure, (end + 10, bottom + 8, "left"), room)


def _draw_tile(canvas: Canvas, tile: Tile, x0: float, x1: float, bottom: float) -> None:
    middle, room = (x0 + x1) / 2, x1 - x0 - 4 * _GAP
    if not tile.tally:
        _write(canvas, tile.value, (middle, bottom + 26, "center"), room)
        return
    box = x0 + _GAP, x1 - _GAP, bottom + _GAP, bottom + _TILE_HEIGHT - _GAP
    _swatch(canvas, *box, _colour(tile.rate), thin=tile.thin)
    size = theme.LABEL_SIZE - 2 if tile.thin else _VALUE_SIZE
    canvas.text(tile.value, (middle, bottom + 35, "center"), theme.TEXT, size, bold=not tile.thin)
    ink = theme.MUTED if tile.thin else theme.TEXT
    _write(canvas, tile.tally, (middle, bottom + 11, "center"), room, ink)


def _draw_key(canvas: Canvas, low: str, high: str, thin: str) -> None:
    baseline, x = 24, LEFT + canvas.width(low, _NOTE_SIZE + 2) + 12
    canvas.text(low, (LEFT, baseline, "left"), theme.MUTED, _NOTE_SIZE + 2)
    for step in range(-_STEPS, _STEPS + 1):
        _box(canvas, x, x := x + 26, baseline - 2, baseline + 20, _colour(0.5 + step * _STEP))
    canvas.text(high, (x + 12, baseline, "left"), theme.MUTED, _NOTE_SIZE + 2)
    x = RIGHT - canvas.width(thin, _NOTE_SIZE + 2) - 12
    _swatch(canvas, x - 40, x, baseline - 4, baseline + 22, _HIGH, thin=True)
    canvas.text(thin, (RIGHT, baseline, "right"), theme.MUTED, _NOTE_SIZE + 2)


def _name(canvas: Canvas, heading: Heading, place: int, room: float, size: int) -> str:
    """One that the fonts cannot draw is its place."""
    return heading.name and (canvas.shortened(heading.name, room, size) or f"#{place}")


def _ink(heading: Heading) -> str:
    return {"best": theme.ACCENT, "worst": theme.HIGHLIGHT, None: theme.TEXT}[heading.standing]


def _write(canvas: Canvas, text: str, spot: Spot, room: float, colour: str = theme.MUTED) -> None:
    """Small print, which is left out rather than cut."""
    sizes = range(_NOTE_SIZE, _NOTE_SIZE - 6, -1)
    if size := next((size for size in sizes if canvas.width(text, size) <= room), None):
        canvas.text(text, spot, colour, size)


def _swatch(
    canvas: Canvas, x0: float, x1: float, y0: float, y1: float, colour: str, *, thin: bool
) -> None:
    _box(canvas, x0, x1, y0, y1, colour)
    if thin:
        inside = blend(theme.BACKGROUND, colour, _THIN_TINT)
        _box(canvas, x0 + 2, x1 - 2, y0 + 2, y1 - 2, inside)


def _box(canvas: Canvas, x0: float, x1: float, y0: float, y1: float, colour: str) -> None:
    canvas.box(round(x0), round(x1), round(y0), round(y1), colour)


def _colour(rate: float) -> str:
    steps = min(round(abs(rate - 0.5) / _STEP), _STEPS)
    return blend(_EVEN, _HIGH if rate > 0.5 else _LOW, steps / _STEPS)
