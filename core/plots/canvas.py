"""A surface to paint on, in pixels from the bottom left.

Each path goes straight to the renderer, with no `Axes`. That skips most of matplotlib's work, and
lets a label look at the pixels for a clear spot.
"""

import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from operator import itemgetter
from typing import Literal

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike
from PIL import Image, ImageColor

from core.plots import theme
from core.plots.lettering import DPI, drawable, margin, text_mask, text_width
from core.plots.theme import LEFT, RIGHT
from core.stats.arrays import Floats

Align = Literal["left", "center", "right"]
Spot = tuple[float, float, Align]  # x, the baseline's y, and which part of the text is at x

_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
_INK_BRIGHTNESS = 110  # lines and text are brighter than this; shading and grids are darker
_LABEL_PADDING = 4
_EDGE = 8
_DASHES = 3.7, 1.6  # in line widths
_IN_PIXELS = IdentityTransform()
_LONGEST_TEXT = 200  # more characters than fit across the canvas


class Canvas:
    def __init__(self, height: int = theme.HEIGHT) -> None:
        self.height = height
        self._renderer = RendererAgg(theme.WIDTH, height, DPI)  # type: ignore[no-untyped-call]
        self._pixels = np.asarray(self._renderer.buffer_rgba())  # type: ignore[no-untyped-call]
        self._pixels.view(np.uint32)[:] = _packed(theme.BACKGROUND)

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        width: float = theme.THIN_LINE,
        *,
        dashed: bool = False,
        clip: Bbox | None = None,
    ) -> None:
        pen = self._pen(colour, width, clip)
        pen.set_joinstyle("round")
        if dashed:
            pen.set_dashes(0, [width * length for length in _DASHES])
        self._renderer.draw_path(pen, Path(np.column_stack([x, y])), _IN_PIXELS)  # type: ignore[no-untyped-call]

    def fill(self, x: ArrayLike, y: ArrayLike, colour: str, *, clip: Bbox | None = None) -> None:
        outline = np.column_stack([x, y])
        path = Path(np.vstack([outline, outline[:1]]), closed=True)
        self._renderer.draw_path(self._pen(colour, 0, clip), path, _IN_PIXELS, to_rgba(colour))  # type: ignore[no-untyped-call]

    def box(self, x0: float, x1: float, y0: float, y1: float, colour: str) -> None:
        self.fill([x0, x1, x1, x0], [y0, y0, y1, y1], colour)

    def band(
        self, x: Floats, lows: Floats, highs: Floats, colour: str, *, clip: Bbox | None = None
    ) -> None:
        self.fill(np.r_[x, x[::-1]], np.r_[highs, lows[::-1]], colour, clip=clip)

    def dot(self, x: float, y: float, colour: str, shape: str = "o") -> None:
        self._mark(self._pen(colour, 1), x, y, _marker(shape, 16), to_rgba(colour))

    def ring(self, x: float, y: float, colour: str) -> None:
        self._mark(self._pen(colour, theme.THIN_LINE), x, y, _marker("o", 22), None)

    def text(
        self,
        text: str,
        spot: Spot,
        colour: str,
        size: int = theme.LABEL_SIZE,
        *,
        bold: bool = False,
    ) -> None:
        x, y, align = spot
        mask = text_mask(text, size, bold)[::-1]
        ink = np.full(mask.shape, _packed(colour)).view(np.uint8).reshape(*mask.shape, 4)
        ink[:, :, 3] = mask
        left = x - self.width(text, size, bold=bold) * _ALIGNMENTS[align]
        corner = round(left) - margin(size), round(y) - margin(size)
        self._renderer.draw_image(self._renderer.new_gc(), *corner, ink)

    def text_near(self, text: str, x: float, y: float, colour: str, left: float = LEFT) -> None:
        """Centred on x, or as near as the margins allow."""
        reach = self.width(text) / 2
        self.text(text, (min(max(x, left + reach), RIGHT - reach), y, "center"), colour)

    def width(self, text: str, size: int = theme.LABEL_SIZE, *, bold: bool = False) -> float:
        return text_width(text, size, bold)

    def shortened(self, text: str, room: float, size: int = theme.LABEL_SIZE) -> str:
        """As much of a user's text as can be drawn in `room`, which may be none."""
        whole = drawable(text)[:_LONGEST_TEXT]
        if self.width(whole, size) <= room:
            return whole

        def cut(length: int) -> str:
            return whole[:length].rstrip() + "…" if length else ""

        return cut(bisect_right(range(1, len(whole)), room, key=lambda n: self.width(cut(n), size)))

    def label(
        self, text: str, spots: Iterable[Spot], colour: str, *, optional: bool = False
    ) -> bool:
        """Write at the first clear spot, or else the clearest. Returns whether it wrote.

        An `optional` label is left out unless a spot is clear.
        """
        width, tried = self.width(text), []
        for spot in spots:
            tried.append((self._ink(spot, width), spot))
            if not tried[-1][0]:
                break
        ink, spot = min(tried, key=itemgetter(0))
        if ink and optional:
            return False
        self.text(text, spot, colour)
        return True

    @contextmanager
    def overlay(self) -> Iterator[None]:
        """Wipe off, on leaving, whatever was drawn inside."""
        before = self._pixels.copy()
        yield
        self._pixels[:] = before

    def image(self) -> Image.Image:
        return Image.fromarray(self._pixels).convert("RGB")

    def _pen(self, colour: str, width: float, clip: Bbox | None = None) -> GraphicsContextBase:
        pen = self._renderer.new_gc()
        pen.set_foreground(colour)
        pen.set_linewidth(width)
        pen.set_clip_rectangle(clip)
        return pen

    def _mark(
        self, pen: GraphicsContextBase, x: float, y: float, marker: Path, face: ColorType | None
    ) -> None:
        pen.set_joinstyle("miter")
        self._renderer.draw_markers(pen, marker, _IN_PIXELS, Path([(x, y)]), _IN_PIXELS, face)

    def _ink(self, spot: Spot, width: float) -> float:
        """How many painted pixels a label at this spot would cover."""
        x, baseline, align = spot
        left, bottom = x - width * _ALIGNMENTS[align], baseline - 3
        x0, x1 = round(left - _LABEL_PADDING), round(left + width + _LABEL_PADDING)
        y0, y1 = round(bottom - _LABEL_PADDING), round(bottom + theme.LABEL_SIZE + _LABEL_PADDING)
        if x0 < _EDGE or y0 < 0 or x1 > theme.WIDTH - _EDGE or y1 > self.height:
            return np.inf
        covered = self._pixels[self.height - y1 : self.height - y0, x0:x1]
        opaque = (x1 - x0) * (y1 - y0)  # slicing alpha off would be slower than counting it
        return float(np.count_nonzero(covered > _INK_BRIGHTNESS) - opaque)


@cache
def _marker(shape: str, size: int) -> Path:
    style = MarkerStyle(shape)
    return style.get_path().transformed(style.get_transform() + Affine2D().scale(size))


def _packed(colour: str) -> np.uint32:
    """An opaque colour's four bytes as one number, which fills an array far faster."""
    return np.uint32(int.from_bytes(bytes([*ImageColor.getrgb(colour)[:3], 255]), sys.byteorder))


def blend(start: str, end: str, share: float) -> str:
    red, green, blue = np.average([to_rgb(start), to_rgb(end)], axis=0, weights=[1 - share, share])
    return to_hex((red, green, blue))


def spots_around(x: float, y: float) -> list[Spot]:
    """Places for the label of a point: above it, then to each side, then further out."""
    spots: list[Spot] = [(x, y + 18, "center")]
    for reach in (16, 30, 48):
        for rise in (10, -9, 26, -36):
            spots += [(x - reach, y + rise, "right"), (x + reach, y + rise, "left")]
    return spots
