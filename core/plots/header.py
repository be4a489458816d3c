"""Draws the two rows at the top of every picture."""

from bisect import bisect_right

from core.plots import theme
from core.plots.canvas import Canvas
from core.plots.fonts import drawable
from core.plots.specs import Header

_LEFT, _RIGHT = theme.MARGIN, theme.WIDTH - theme.MARGIN
_FIRST_ROW, _SECOND_ROW = theme.HEIGHT - 68, theme.HEIGHT - 112
_ROOM = _RIGHT - _LEFT - 28  # for a row's two texts, less the gap between them


def draw_header(canvas: Canvas, header: Header) -> None:
    def first_row_width(scale: float) -> float:
        number = canvas.width(header.number, int(theme.NUMBER_SIZE * scale), bold=True)
        return number + canvas.width(header.tally, int(theme.TITLE_SIZE * scale))

    scale = min(1, _ROOM / first_row_width(1))
    number_size, title_size = int(theme.NUMBER_SIZE * scale), int(theme.TITLE_SIZE * scale)
    name = _fitted_name(canvas, header.name or "", _ROOM - first_row_width(scale), title_size)
    canvas.text(name + header.tally, (_LEFT, _FIRST_ROW + 6, "left"), theme.TEXT, title_size)
    canvas.text(header.number, (_RIGHT, _FIRST_ROW, "right"), theme.ACCENT, number_size, bold=True)

    scale = min(1, _ROOM / canvas.width(header.subtitle + header.caption))
    size = int(theme.LABEL_SIZE * scale)
    canvas.text(header.subtitle, (_LEFT, _SECOND_ROW, "left"), theme.MUTED, size)
    canvas.text(header.caption, (_RIGHT, _SECOND_ROW, "right"), theme.MUTED, size)


def _fitted_name(canvas: Canvas, full_name: str, room: float, size: int) -> str:
    """As much of the name as fits, with the space that follows it."""
    name = drawable(full_name)

    def shortened(length: int) -> str:
        if length == 0:
            return ""
        return name + "  " if length == len(name) else name[:length].rstrip() + "…  "

    def width(length: int) -> float:
        return canvas.width(shortened(length), size)

    if width(len(name)) <= room:
        return shortened(len(name))
    return shortened(bisect_right(range(1, len(name)), room, key=width))
