"""Draws a few named shares as bars from 0% to 100%."""

from PIL import Image

from core.plots import theme
from core.plots.axes import FLOOR, HEADER_HEIGHT, Scale, draw_horizontal_axis, percent_ticks
from core.plots.canvas import Canvas
from core.plots.header import draw_header
from core.plots.specs import SharesSpec
from core.stats.intervals import Interval

_LEFT, _RIGHT = theme.MARGIN, theme.WIDTH - theme.MARGIN
_ROW_HEIGHT, _BAR_HEIGHT = 88, 30
_KEY_HEIGHT = 44
_LEAST_LENGTH = 3  # so that a tiny share does not look like none


def draw_shares(spec: SharesSpec) -> Image.Image:
    above = HEADER_HEIGHT + (_KEY_HEIGHT if spec.limit else 0)
    canvas = Canvas(FLOOR + len(spec.bars) * _ROW_HEIGHT + above + 16)
    draw_header(canvas, spec.header)
    x, top = Scale(Interval(0, 1), _LEFT, _RIGHT), canvas.height - above
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)
    for place, bar in enumerate(spec.bars, 1):
        low = top - place * _ROW_HEIGHT
        heights = [low, low, low + _BAR_HEIGHT, low + _BAR_HEIGHT]
        end = max(x.at(bar.share), _LEFT + _LEAST_LENGTH * (bar.share > 0))
        colour = theme.HIGHLIGHT if bar.emphasised else theme.ACCENT
        canvas.fill([_LEFT, _RIGHT, _RIGHT, _LEFT], heights, theme.GRID)
        canvas.fill([_LEFT, end, end, _LEFT], heights, colour)
        baseline = low + _BAR_HEIGHT + 12
        canvas.text(bar.label, (_LEFT, baseline, "left"), theme.TEXT)
        canvas.text(bar.value, (_RIGHT, baseline, "right"), colour)
    if spec.limit:
        at, reach = x.at(spec.limit.at), canvas.width(spec.limit.label) / 2
        canvas.line([at, at], [FLOOR, top], theme.TEXT, dashed=True)
        canvas.text(spec.limit.label, (min(at, _RIGHT - reach), top + 10, "center"), theme.TEXT)
    return canvas.image()
