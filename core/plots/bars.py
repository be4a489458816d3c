"""Draws bar charts: wins in the games ahead, final scores, shares and a sampler's draws."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from core.plots import theme
from core.plots.axes import Scale, count_ticks, draw_horizontal_axis, headed_canvas, percent_ticks
from core.plots.canvas import Canvas, Spot, spots_around
from core.plots.specs import SamplesSpec, SeriesSpec, SharesSpec, SpreadSpec, WinsSpec
from core.plots.theme import CEILING, FLOOR, HEADER_HEIGHT, LEFT, RIGHT
from core.stats.intervals import Interval

_KEY = CEILING - 34  # the baseline of the labels above the bars
_PEAK = _KEY - 66  # leaves room for the tallest bar's own label
_ALWAYS_SHOWN = 21  # bars. Of any more, the tails that are all but empty are left out
_HIDDEN_TAIL = 1e-4
_FEWEST_BARS = 6
_LEAST_HEIGHT = 2  # so that an unlikely count does not look impossible
_WIDEST_BAR, _NARROWEST_SPACED_BAR = 150, 8
_FEW_SCORES, _WORTH_A_VALUE = 8, 0.01  # of any more, only the tails would have room for values
_ROW_HEIGHT, _BAR_HEIGHT = 88, 30
_KEY_HEIGHT, _BETWEEN_LABELS = 44, 20
_LEAST_LENGTH = 3  # so that a tiny share does not look like none
_PANEL_HEIGHT, _PANEL_GAP = 180, 16


class _BarPlot:
    def __init__(self, canvas: Canvas, chances: ArrayLike) -> None:
        self._canvas, self._chances = canvas, np.asarray(chances, dtype=np.float64)
        self.shown = _worth_showing(self._chances)
        self.x = Scale(Interval(self.shown.start - 0.5, self.shown.stop - 0.5), LEFT, RIGHT)
        self.pitch = (RIGHT - LEFT) / len(self.shown)
        scaled = Scale(Interval(0, self._chances.max()), FLOOR, _PEAK)(self._chances)
        self.tops = np.maximum(scaled, FLOOR + _LEAST_HEIGHT * (self._chances > 0))

    def bars(self, start: int, stop: int, colour: str) -> None:
        places = np.arange(max(start, self.shown.start), min(stop, self.shown.stop))
        if not len(places):
            return
        centres, tops = self.x(places), self.tops[places]
        if self.pitch >= _NARROWEST_SPACED_BAR:
            reach = min(0.42 * self.pitch, _WIDEST_BAR / 2)
            xs = centres[:, None] + reach * np.array([-1, -1, 1, 1])
            ys = FLOOR + (tops[:, None] - FLOOR) * np.array([0, 1, 1, 0])
            self._canvas.fill(xs.ravel(), ys.ravel(), colour)
        else:  # one outline, drawn as well as filled, since a bar may be thinner than a pixel
            steps = (centres[:, None] + self.pitch * np.array([-0.5, 0.5])).ravel()
            outline = np.r_[steps[0], steps, steps[-1]], np.r_[FLOOR, tops.repeat(2), FLOOR]
            self._canvas.fill(*outline, colour)
            self._canvas.line(*outline, colour)


def _worth_showing(chances: NDArray[np.float64]) -> range:
    count = len(chances)
    if count <= _ALWAYS_SHOWN:
        return range(count)
    start = int(np.searchsorted(np.cumsum(chances), _HIDDEN_TAIL))
    stop = count - int(np.searchsorted(np.cumsum(chances[::-1]), _HIDDEN_TAIL))
    padding = max(_FEWEST_BARS - (stop - start), 0)
    return range(max(start - padding, 0), min(stop + padding, count))


def draw_wins(spec: WinsSpec) -> Image.Image:
    canvas = headed_canvas(spec.header)
    plot = _BarPlot(canvas, spec.chances)
    plot.bars(0, spec.fewest, theme.FAINT)
    plot.bars(spec.most + 1, len(spec.chances), theme.FAINT)
    plot.bars(spec.fewest, spec.most + 1, theme.ACCENT)
    draw_horizontal_axis(canvas, plot.x, count_ticks, spec.axis_label)

    left, right = plot.x([spec.fewest - 0.5, spec.most + 0.5])
    bracket = _KEY - np.array([22, 12, 12, 22])
    canvas.line([left, left, right, right], bracket, theme.ACCENT)
    canvas.text_near(spec.range_label, (left + right) / 2, _KEY, theme.ACCENT)
    if spec.peak:
        x, top = plot.x.at(spec.peak.at), plot.tops[round(spec.peak.at)]
        canvas.dot(x, top, theme.HIGHLIGHT)
        canvas.label(spec.peak.label, spots_around(x, top - 2), theme.HIGHLIGHT)
    return canvas.image()


def draw_spread(spec: SpreadSpec) -> Image.Image:
    canvas = headed_canvas(spec.header)
    plot, last = _BarPlot(canvas, spec.counts), len(spec.counts) - 1
    x = Scale(Interval(0, 1), *plot.x([0, last]))
    plot.bars(0, last + 1, theme.ACCENT)
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)
    for place in np.flatnonzero(spec.counts).tolist():
        above: Spot = (plot.x.at(place), plot.tops[place] + 10, "center")
        canvas.label(f"{spec.counts[place]:,}", [above], theme.TEXT, optional=True)
    marks = sorted(
        zip(spec.marks, (theme.HIGHLIGHT, theme.MUTED), strict=False), key=lambda pair: pair[0].at
    )
    widths, free_from = (
        [canvas.width(mark.label) + _BETWEEN_LABELS for mark, _ in marks],
        float(LEFT),
    )
    for place, (mark, colour) in enumerate(marks):  # from the left, leaving room for the rest
        at = x.at(mark.at)
        canvas.line([at, at], [FLOOR, _KEY - 10], colour, dashed=True)
        left = max(free_from, min(at - widths[place] / 2, RIGHT - sum(widths[place:])))
        canvas.text(mark.label, (left + widths[place] / 2, _KEY, "center"), colour)
        free_from = left + widths[place]
    return canvas.image()


def draw_series(spec: SeriesSpec) -> Image.Image:
    canvas = headed_canvas(spec.header)
    plot = _BarPlot(canvas, [bar.chance for bar in spec.bars])
    defeats = sum(not bar.won for bar in spec.bars)
    plot.bars(0, defeats, theme.HIGHLIGHT)
    plot.bars(defeats, len(spec.bars), theme.ACCENT)
    if plot.shown.start < defeats < plot.shown.stop:
        divide = plot.x.at(defeats - 0.5)
        canvas.line([divide, divide], [FLOOR, _KEY - 16], theme.MUTED, 1.5, dashed=True)
    canvas.text(spec.lost_label, (LEFT, _KEY, "left"), theme.HIGHLIGHT)
    canvas.text(spec.won_label, (RIGHT, _KEY, "right"), theme.ACCENT)

    canvas.line([LEFT, RIGHT], [FLOOR, FLOOR], theme.MUTED, 1.5)
    canvas.text(spec.axis_label, (theme.WIDTH / 2, 14, "center"), theme.MUTED)
    for place in _labelled_places(canvas, spec, plot):
        bar, x = spec.bars[place], plot.x.at(place)
        canvas.line([x, x], [FLOOR, FLOOR - 7], theme.MUTED, 1.5)
        canvas.text(bar.score, (x, FLOOR - 37, "center"), theme.MUTED)
        if bar.chance >= _WORTH_A_VALUE or len(spec.bars) <= _FEW_SCORES:
            above: Spot = (x, plot.tops[place] + 12, "center")
            canvas.label(bar.value, [above], theme.TEXT, optional=True)
    return canvas.image()


def _labelled_places(canvas: Canvas, spec: SeriesSpec, plot: _BarPlot) -> list[int]:
    """As many evenly spaced bars as have room for their scores, starting from the likeliest."""
    width = canvas.width(max((spec.bars[place].score for place in plot.shown), key=len))
    stride, likeliest = math.ceil((width + 20) / plot.pitch), int(plot.tops.argmax())
    spaced = [place for place in plot.shown if (place - likeliest) % stride == 0]
    inside = [
        place for place in spaced if width / 2 + 8 < plot.x.at(place) < theme.WIDTH - width / 2 - 8
    ]
    return sorted(inside, key=lambda place: -plot.tops[place])


def draw_shares(spec: SharesSpec) -> Image.Image:
    above = HEADER_HEIGHT + (_KEY_HEIGHT if spec.limit else 0)
    canvas = headed_canvas(spec.header, FLOOR + len(spec.bars) * _ROW_HEIGHT + above + 16)
    x, top = Scale(Interval(0, 1), LEFT, RIGHT), canvas.height - above
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)
    for place, bar in enumerate(spec.bars, 1):
        low = top - place * _ROW_HEIGHT
        end = max(x.at(bar.share), LEFT + _LEAST_LENGTH * (bar.share > 0))
        colour = theme.HIGHLIGHT if bar.emphasised else theme.ACCENT
        canvas.box(LEFT, RIGHT, low, low + _BAR_HEIGHT, theme.GRID)
        canvas.box(LEFT, end, low, low + _BAR_HEIGHT, colour)
        baseline = low + _BAR_HEIGHT + 12
        canvas.text(bar.label, (LEFT, baseline, "left"), theme.TEXT)
        canvas.text(bar.value, (RIGHT, baseline, "right"), colour)
    if spec.limit:
        at = x.at(spec.limit.at)
        canvas.line([at, at], [FLOOR, top], theme.TEXT, dashed=True)
        canvas.text_near(spec.limit.label, at, top + 10, theme.TEXT)
    return canvas.image()


def draw_samples(spec: SamplesSpec) -> Image.Image:
    canvas = headed_canvas(spec.header, FLOOR + len(spec.panels) * _PANEL_HEIGHT + HEADER_HEIGHT)
    x, rates = Scale(spec.window, LEFT, RIGHT), np.linspace(*spec.window, 200)
    exact = spec.exact.density(rates)
    tallest = max(exact.max(), *(max(panel.densities) for panel in spec.panels))
    for place, panel in enumerate(reversed(spec.panels)):
        floor = FLOOR + place * _PANEL_HEIGHT
        y = Scale(Interval(0, tallest), floor, floor + _PANEL_HEIGHT - _PANEL_GAP)
        edges = x(np.linspace(*spec.window, len(panel.densities) + 1))
        for start, end, top in zip(edges, edges[1:], y(panel.densities), strict=False):
            canvas.box(start + 1, end - 1, floor, top, theme.ACCENT)
        canvas.line([LEFT, RIGHT], [floor, floor], theme.MUTED, 1.5)
        canvas.line(x(rates), y(exact), theme.HIGHLIGHT, theme.BOLD_LINE)
        canvas.text(panel.label, (LEFT, y.end - 50, "left"), theme.ACCENT)
        canvas.text(panel.note, (LEFT, y.end - 88, "left"), theme.MUTED)
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)
    return canvas.image()
