"""A pair of axes for Beta densities over the win rate."""

from collections.abc import Iterable

import numpy as np
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from core.plots import theme
from core.plots.axes import CEILING, FLOOR, Scale, draw_horizontal_axis, percent_ticks
from core.plots.canvas import Canvas
from core.stats.beta import Beta
from core.stats.intervals import Interval, central_interval

_LEFT, _RIGHT = 52, theme.WIDTH - 92  # the right margin holds the label of a mark at 100%
_PEAK = CEILING - 46  # leaves room for a label above
_TOP = _PEAK + 14  # where a curve that climbs without limit is cut off
_CLIP = Bbox.from_extents(0, 0, theme.WIDTH, _TOP)
_POINTS = 300


class DensityPlot:
    def __init__(
        self, canvas: Canvas, window: Interval, beliefs: Iterable[Beta], height: float = 1
    ) -> None:
        """Scale the plot so that the tallest of `beliefs` takes this share of the height."""
        self._canvas = canvas
        self.x = Scale(window, _LEFT, _RIGHT)
        self.tallest = max(float(belief.density(self.crest(belief))) for belief in beliefs)
        self._y = Scale(Interval(0, self.tallest / height), FLOOR, _PEAK)

    def crest(self, belief: Beta) -> float:
        """The rate in view where the curve is highest, keeping clear of an infinite edge."""
        low, high = self.x.window
        bulk = central_interval(belief, 0.999)  # may be a sliver of a view shared with another
        inset = min(0.012 * (high - low), 0.1 * (bulk.high - bulk.low))
        in_view = Interval(low + inset * (belief.a < 1), high - inset * (belief.b < 1))
        rates = self._grid(belief, in_view)
        return float(rates[np.argmax(belief.log_density(rates))])

    def point(self, belief: Beta, rate: float) -> tuple[float, float]:
        return self.x.at(rate), min(float(self._heights(belief, rate)), _TOP)

    def axis(self, label: str) -> None:
        draw_horizontal_axis(self._canvas, self.x, percent_ticks, label)

    def curve(self, belief: Beta, colour: str, width: float, *, dashed: bool = False) -> None:
        rates = self._grid(belief, self.x.window)
        heights = self._heights(belief, rates)
        self._canvas.line(self.x(rates), heights, colour, width, dashed=dashed, clip=_CLIP)

    def shade(self, belief: Beta, interval: Interval, colour: str = theme.SHADE) -> None:
        low, high = np.clip(interval, *self.x.window)
        rates = self._grid(belief, Interval(low, high))
        outline = self.x(np.r_[low, rates, high]), np.r_[FLOOR, self._heights(belief, rates), FLOOR]
        self._canvas.fill(*outline, colour, clip=_CLIP)

    def _heights(self, belief: Beta, rates: ArrayLike) -> NDArray[np.float64]:
        # The cap keeps infinite densities drawable, well above where the clip hides them.
        log_cap = np.log(3 * self._y.window.high)
        return self._y(np.exp(np.minimum(belief.log_density(rates), log_cap)))

    @staticmethod
    def _grid(belief: Beta, view: Interval) -> NDArray[np.float64]:
        """Even steps across the view, and finer ones where the mass is, so no peak is missed."""
        low, high = np.clip(central_interval(belief, 0.999), *view)
        return np.union1d(np.linspace(*view, _POINTS), np.linspace(low, high, _POINTS // 3))
