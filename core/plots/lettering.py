"""Sets text from pieces that matplotlib has drawn before.

Laying text out is most of what a picture costs, yet from one picture to the next little changes
but the digits. So each digit, and each run of text between digits, is drawn once and kept.
"""

import math
import re
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.typing import NDArray

from core.plots.fonts import font

DPI = 72  # so that a point is a pixel
FIGURE = Figure(dpi=DPI)  # artists need one, though only for its resolution

Mask = NDArray[np.uint8]

_PIECES = re.compile("[0-9]|[^0-9]+")
_STEPS_A_PIXEL = 3  # whole pixels would space digits unevenly
_RULER = RendererAgg(1, 1, DPI)  # type: ignore[no-untyped-call]


def margin(size: int) -> int:
    """The room that a mask has to the left of its text, and below the baseline."""
    return size // 3


def text_width(text: str, size: int, bold: bool) -> float:
    return sum(_advance(piece, size, bold) for piece in _PIECES.findall(text))


def text_mask(text: str, size: int, bold: bool) -> Mask:
    """How much ink each pixel has, from the top row down."""
    columns = math.ceil(text_width(text, size, bold)) + 2 * margin(size) + 3
    mask, pen = np.zeros((_rows(size), columns), np.uint8), 0.0
    for piece in _PIECES.findall(text):
        left, step = divmod(round(pen * _STEPS_A_PIXEL), _STEPS_A_PIXEL)
        drawn = _drawn(piece, size, bold, step)
        place = mask[:, left : left + drawn.shape[1]]
        np.maximum(place, drawn, out=place)
        pen += _advance(piece, size, bold)
    return mask


def _rows(size: int) -> int:
    return margin(size) + size + size // 8


@lru_cache(maxsize=2_048)
def _advance(piece: str, size: int, bold: bool) -> float:
    def extent(text: str) -> float:
        face = font(size, bold=bold)
        return float(_RULER.get_text_width_height_descent(text, face, ismath=False)[0])  # type: ignore[no-untyped-call]

    return extent(f"|{piece}|") - extent("||")  # the bars make spaces at the ends count


@lru_cache(maxsize=512)
def _drawn(piece: str, size: int, bold: bool, step: int) -> Mask:
    columns = math.ceil(_advance(piece, size, bold)) + 2 * margin(size) + 1
    renderer = RendererAgg(columns, _rows(size), DPI)  # type: ignore[no-untyped-call]
    x, y = margin(size) + step / _STEPS_A_PIXEL, margin(size)
    # Without parse_math=False, a "$" in a name would start a formula.
    artist = Text(x, y, piece, fontproperties=font(size, bold=bold), parse_math=False)
    artist.set_figure(FIGURE)
    artist.draw(renderer)
    return np.asarray(renderer.buffer_rgba())[:, :, 3].copy()  # type: ignore[no-untyped-call]
