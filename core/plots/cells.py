"""Draws outcome against guess as four cells, each with an area equal to its chance."""

from itertools import product

from PIL import Image

from core.plots import theme
from core.plots.canvas import Canvas
from core.plots.header import draw_header
from core.plots.specs import CellsSpec

_HEIGHT = 640
_RIGHT, _BOTTOM, _TOP = theme.WIDTH - theme.MARGIN, 30, _HEIGHT - 190
_GAP = 3
_TO_BASELINE = 10  # from the middle of a line of text


def draw_cells(spec: CellsSpec) -> Image.Image:
    canvas = Canvas(_HEIGHT)
    draw_header(canvas, spec.header)
    left = theme.MARGIN + max(canvas.width(guess.label) for guess in spec.guesses) + 20
    across = left + spec.outcomes[0].at * (_RIGHT - left)
    down = _TOP - spec.guesses[0].at * (_TOP - _BOTTOM)
    columns, rows = [(left, across), (across, _RIGHT)], [(down, _TOP), (_BOTTOM, down)]

    for outcome, sides in zip(spec.outcomes, columns, strict=True):
        canvas.text(outcome.label, (sum(sides) / 2, _TOP + 12, "center"), theme.MUTED)
    for (row, column), text in zip(product(range(2), repeat=2), spec.cells, strict=True):
        (x0, x1), (y0, y1) = columns[column], rows[row]
        if y0 == y1:
            continue  # this guess is never made
        right, baseline = row == column, (y0 + y1) / 2 - _TO_BASELINE
        xs, ys = [x0 + _GAP, x1 - _GAP, x1 - _GAP, x0 + _GAP], [y0 + _GAP] * 2 + [y1 - _GAP] * 2
        canvas.fill(xs, ys, theme.ACCENT if right else theme.GRID)
        colour = theme.BACKGROUND if right else theme.TEXT
        canvas.text(text, ((x0 + x1) / 2, baseline, "center"), colour)
        if column == 0:
            canvas.text(spec.guesses[row].label, (theme.MARGIN, baseline, "left"), theme.MUTED)
    return canvas.image()
