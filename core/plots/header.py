"""Draws the two rows at the top of every picture."""

from core.plots import theme
from core.plots.canvas import Canvas
from core.plots.lettering import drawable
from core.plots.specs import Header

_LEFT, _RIGHT = theme.MARGIN, theme.WIDTH - theme.MARGIN
_ROOM = _RIGHT - _LEFT - 28  # for a row's two texts, less the gap between them
_GAP = "  "  # after the name


def draw_header(canvas: Canvas, header: Header) -> None:
    def first_row_width(scale: float) -> float:
        number = canvas.width(header.number, int(theme.NUMBER_SIZE * scale), bold=True)
        return number + canvas.width(header.tally, int(theme.TITLE_SIZE * scale))

    first_row, second_row = canvas.height - 68, canvas.height - 112
    scale = min(1, _ROOM / first_row_width(1))
    number_size, title_size = int(theme.NUMBER_SIZE * scale), int(theme.TITLE_SIZE * scale)
    room = _ROOM - canvas.width(header.number, number_size, bold=True)
    # A label may end in a filter, so it is set smaller before any of it is cut.
    whole = canvas.width(drawable(header.name or "") + _GAP + header.tally, title_size)
    title_size = min(title_size, max(int(title_size * room / whole), theme.LABEL_SIZE - 2))
    name_room = room - canvas.width(_GAP + header.tally, title_size)
    name = canvas.shortened(header.name or "", name_room, title_size)
    title = name + _GAP + header.tally if name else header.tally
    canvas.text(title, (_LEFT, first_row + 6, "left"), theme.TEXT, title_size)
    canvas.text(header.number, (_RIGHT, first_row, "right"), theme.ACCENT, number_size, bold=True)

    subtitle, caption = drawable(header.subtitle), drawable(header.caption)  # they may quote a name
    scale = min(1, _ROOM / canvas.width(subtitle + caption))
    size = int(theme.LABEL_SIZE * scale)
    canvas.text(subtitle, (_LEFT, second_row, "left"), theme.MUTED, size)
    canvas.text(caption, (_RIGHT, second_row, "right"), theme.MUTED, size)
