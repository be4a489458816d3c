"""Draws a ladder player's pictures: the paths towards a goal, and the recap of some games."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    Scale,
    count_ticks,
    draw_grid,
    draw_horizontal_axis,
    headed_canvas,
    rating_ticks,
)
from core.plots.canvas import Canvas, Spot
from core.plots.specs import FanSpec, RecapFact, RecapSpec, TallyBar, Trail
from core.plots.theme import FLOOR, HEADER_HEIGHT, LEFT, RIGHT
from core.stats.arrays import Floats
from core.stats.intervals import Interval

_FAN_HEIGHT = 620
_PATH_HEIGHT, _ROW_HEIGHT, _BLOCK_GAP = 270, 44, 20
_SECOND_COLUMN, _GAP = 300, 20


def draw_fan(spec: FanSpec) -> Image.Image:
    canvas = headed_canvas(spec.header, _FAN_HEIGHT)
    games = np.array(spec.levels[0].games)
    lows, medians, highs = (np.array(level.values) for level in spec.levels)
    window = _window(np.concatenate([lows, highs, [spec.goal.at], *spec.paths]))
    y = Scale(window, FLOOR, canvas.height - HEADER_HEIGHT - 24)
    x = Scale(Interval(0, games[-1]), *draw_grid(canvas, y, rating_ticks))
    draw_horizontal_axis(canvas, x, count_ticks, spec.axis_label)
    canvas.band(x(games), y(lows), y(highs), theme.ACCENT_WASH)
    for path in spec.paths:
        canvas.line(x(range(len(path))), y(path), theme.MUTED + "70", 2)
    canvas.line(x(games), y(medians), theme.ACCENT, theme.BOLD_LINE)
    goal = y.at(spec.goal.at)
    canvas.line([x.start, x.end], [goal, goal], theme.HIGHLIGHT, dashed=True)
    for path in spec.paths:
        if path[-1] >= spec.goal.at:
            canvas.dot(x.at(len(path) - 1), goal, theme.HIGHLIGHT)
    canvas.text(spec.goal.label, (x.start + 6, goal + 14, "left"), theme.HIGHLIGHT)
    spots: list[Spot] = [
        (x.end - 6, y.at(lows[-1]) - 36, "right"),
        (x.start + 6, FLOOR + 12, "left"),
    ]
    canvas.label(spec.band_label, [one for one in spots if one[1] > FLOOR], theme.ACCENT)
    return canvas.image()


def draw_recap(spec: RecapSpec) -> Image.Image:
    blocks: list[Sequence[TallyBar | RecapFact]] = [*spec.blocks]
    blocks += [spec.facts] if spec.facts else []
    rows = sum(len(block) * _ROW_HEIGHT + _BLOCK_GAP for block in blocks) + _BLOCK_GAP
    canvas = headed_canvas(spec.header, HEADER_HEIGHT + _PATH_HEIGHT * bool(spec.path) + rows)
    if spec.path:
        _draw_path(canvas, spec.path, rows)
    bars = [bar for block in spec.blocks for bar in block]
    most = max((bar.tally.games for bar in bars), default=1)
    figures = max((canvas.width(bar.tally_text) for bar in bars), default=0)
    figures += canvas.width("00.0%") + 2 * _GAP
    x, top = Scale(Interval(0, most), _SECOND_COLUMN, RIGHT - figures), rows
    for block in blocks:
        canvas.line([LEFT, RIGHT], [top - _BLOCK_GAP / 2] * 2, theme.GRID, 1.5)
        top -= _BLOCK_GAP
        for row in block:
            top -= _ROW_HEIGHT
            if isinstance(row, TallyBar):
                _draw_bar(canvas, row, x, top + 12)
            else:
                _draw_fact(canvas, row, top + 12)
    return canvas.image()


def _draw_path(canvas: Canvas, path: Trail, floor: float) -> None:
    y = Scale(_window(np.array(path.values)), floor + 8, floor + _PATH_HEIGHT - 62)
    canvas.text(path.label, (LEFT, y.end + 22, "left"), theme.TEXT)
    x = Scale(Interval(path.games[0], path.games[-1]), *draw_grid(canvas, y, rating_ticks))
    across, heights = x(path.games), y(path.values)
    canvas.band(across, np.full(len(heights), heights[0]), heights, theme.ACCENT_WASH)
    canvas.line(across, heights, theme.ACCENT, theme.BOLD_LINE)
    canvas.dot(x.end, heights[-1], theme.TEXT)


def _draw_bar(canvas: Canvas, bar: TallyBar, x: Scale, baseline: float) -> None:
    name = canvas.shortened(bar.name, _SECOND_COLUMN - LEFT - _GAP)
    canvas.text(name, (LEFT, baseline, "left"), theme.TEXT)
    ends = x(np.cumsum([0, bar.tally.wins, bar.tally.draws, bar.tally.losses]))
    for at, colour in enumerate([theme.ACCENT, theme.FAINT, theme.HIGHLIGHT]):
        canvas.box(ends[at], ends[at + 1], baseline - 2, baseline + 22, colour)
    canvas.text(bar.tally_text, (x.end + _GAP, baseline, "left"), theme.TEXT)
    canvas.text(bar.value, (RIGHT, baseline, "right"), theme.MUTED)


def _draw_fact(canvas: Canvas, fact: RecapFact, baseline: float) -> None:
    canvas.text(fact.term, (LEFT, baseline, "left"), theme.MUTED)
    name = canvas.shortened(fact.name, RIGHT - _SECOND_COLUMN - canvas.width(fact.figure) - _GAP)
    canvas.text(f"{name}  {fact.figure}".strip(), (_SECOND_COLUMN, baseline, "left"), theme.TEXT)


def _window(values: Floats) -> Interval:
    low, high = float(values.min()), float(values.max())
    room = max((high - low) / 12, abs(high) * 1e-6, 0.6)  # a level line has a window too
    return Interval(low - room, high + room)
