"""Sets text in the bundled fonts, so that a picture looks the same on every machine.

Laying text out is most of what a picture costs, yet from one picture to the next little changes
but the digits. So each digit, and each run of text between digits, is drawn once and kept.
"""

import math
import re
from functools import cache, lru_cache

import matplotlib_fontja  # noqa: F401  (importing it registers IPAexGothic)
import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont, get_font
from numpy.typing import NDArray

from core.parsing.text import tidy
from core.plots import theme

DPI = 72  # so that a point is a pixel

Mask = NDArray[np.uint8]

_JAPANESE = "\u3000-\uffff"
_PIECES = re.compile(f"[0-9]|[{_JAPANESE}]+|[^0-9{_JAPANESE}]+")
_STEPS_A_PIXEL = 3  # whole pixels would space digits unevenly
_RULER = RendererAgg(1, 1, DPI)  # type: ignore[no-untyped-call]
_FAMILIES = ["DejaVu Sans", "IPAexGothic"]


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
        face = _font_for(piece, size, bold)
        return float(_RULER.get_text_width_height_descent(text, face, ismath=False)[0])  # type: ignore[no-untyped-call]

    return extent(f"|{piece}|") - extent("||")  # the bars make spaces at the ends count


@lru_cache(maxsize=512)
def _drawn(piece: str, size: int, bold: bool, step: int) -> Mask:
    columns = math.ceil(_advance(piece, size, bold)) + 2 * margin(size) + 1
    renderer = RendererAgg(columns, _rows(size), DPI)  # type: ignore[no-untyped-call]
    x, y = margin(size) + step / _STEPS_A_PIXEL, _rows(size) - margin(size)
    # Not through a `Text`, which needs a `Figure`: importing that takes longer than any picture.
    renderer.draw_text(renderer.new_gc(), x, y, piece, _font_for(piece, size, bold), 0)  # type: ignore[no-untyped-call]
    return np.asarray(renderer.buffer_rgba())[:, :, 3].copy()  # type: ignore[no-untyped-call]


@cache
def font(size: int, *, bold: bool = False) -> FontProperties:
    if bold:
        return FontProperties(family=_FAMILIES[:1], size=size, weight="bold")
    return FontProperties(family=_FAMILIES, size=size)


def _font_for(piece: str, size: int, bold: bool) -> FontProperties:
    """IPAexGothic has no bold face, so a sign such as 〜 stays light among bold digits."""
    return font(size, bold=bold and not re.match(f"[{_JAPANESE}]", piece))


def drawable(text: str) -> str:
    """The text without the characters that would be drawn as boxes."""
    return tidy("".join(filter(_has_glyph, text)))


@lru_cache(maxsize=4_096)
def _has_glyph(character: str) -> bool:
    paths = (findfont(FontProperties(family=[name], size=theme.LABEL_SIZE)) for name in _FAMILIES)
    return any(get_font(path).get_char_index(ord(character)) for path in paths)
