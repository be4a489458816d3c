"""A surface to paint on, in pixels from the bottom left.

Each artist is drawn as it is made, with no `Axes`. That skips most of matplotlib's work, and
lets a label look at the pixels for a clear spot.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike
from PIL import Image

from core.plots import theme
from core.plots.fonts import drawable, font

Align = Literal["left", "center", "right"]
Spot = tuple[float, float, Align]  # x, the baseline's y, and which part of the text is at x

_INK_BRIGHTNESS = 110  # lines and text are brighter than this; shading and grids are darker
_LABEL_PADDING = 4
_EDGE = 8
_LONGEST_TEXT = 200  # more characters than fit across the canvas


class Canvas:
    def __init__(self, height: int = theme.HEIGHT) -> None:
        self.height = height
        # At 72 dots per inch, a point is a pixel.
        self._figure = Figure((theme.WIDTH / 72, height / 72), 72, facecolor=theme.BACKGROUND)
        agg = FigureCanvasAgg(self._figure)
        agg.draw()  # type: ignore[no-untyped-call]
        self._pixels = np.asarray(agg.buffer_rgba())  # type: ignore[no-untyped-call]
        self._renderer = agg.renderer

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
        line = Line2D(x, y, color=colour, linewidth=width, solid_capstyle="butt")
        line.set_linestyle("--" if dashed else "-")
        self._draw(line, clip)

    def fill(self, x: ArrayLike, y: ArrayLike, colour: str, *, clip: Bbox | None = None) -> None:
        self._draw(Polygon(np.column_stack([x, y]), facecolor=colour, linewidth=0), clip)

    def dot(self, x: float, y: float, colour: str, shape: str = "o") -> None:
        self._draw(Line2D([x], [y], color=colour, marker=shape, markersize=16))

    def ring(self, x: float, y: float, colour: str) -> None:
        ring = Line2D([x], [y], color=colour, marker="o", markersize=22, fillstyle="none")
        ring.set_markeredgewidth(theme.THIN_LINE)
        self._draw(ring)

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
        artist = self._text(text, size, bold=bold)
        artist.set(position=(x, y), horizontalalignment=align, color=colour)
        self._draw(artist)

    def width(self, text: str, size: int = theme.LABEL_SIZE, *, bold: bool = False) -> float:
        return self._text(text, size, bold=bold).get_window_extent(self._renderer).width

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
        width = self.width(text)
        ink, spot = min(((self._ink(spot, width), spot) for spot in spots), key=lambda x: x[0])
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

    def _text(self, text: str, size: int, *, bold: bool) -> Text:
        # Without parse_math=False, a "$" in a name would start a formula.
        artist = Text(text=text, fontproperties=font(size, bold=bold), parse_math=False)
        artist.set_figure(self._figure)
        return artist

    def _draw(self, artist: Artist, clip: Bbox | None = None) -> None:
        artist.set_figure(self._figure)
        artist.set_clip_box(clip)
        artist.draw(self._renderer)

    def _ink(self, spot: Spot, width: float) -> float:
        """How many painted pixels a label at this spot would cover."""
        x, baseline, align = spot
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        box = Bbox.from_bounds(left, baseline - 3, width, theme.LABEL_SIZE).padded(_LABEL_PADDING)
        x0, y0, x1, y1 = (round(edge) for edge in box.extents)
        if x0 < _EDGE or y0 < 0 or x1 > theme.WIDTH - _EDGE or y1 > self.height:
            return np.inf
        covered = self._pixels[self.height - y1 : self.height - y0, x0:x1, :3]
        return float(np.count_nonzero(covered > _INK_BRIGHTNESS))


def spots_around(x: float, y: float) -> list[Spot]:
    """Places for the label of a point: above it, then to each side, then further out."""
    spots: list[Spot] = [(x, y + 18, "center")]
    for reach in (16, 30, 48):
        for rise in (10, -9, 26, -36):
            spots += [(x - reach, y + rise, "right"), (x + reach, y + rise, "left")]
    return spots
