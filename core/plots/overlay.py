"""Draws two posteriors on one axis."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import CEILING, FLOOR, rate_window
from core.plots.canvas import Canvas, Spot, spots_around
from core.plots.density import DensityPlot
from core.plots.header import draw_header
from core.plots.specs import Curve, OverlaySpec
from core.stats.intervals import Interval, central_interval

_LEAST_HEIGHT = 0.25  # beside a needle, a wide curve drawn to scale would lie flat on the axis
_NAME_ROOM = 230
_SAME_PLACE = 0.5  # pixels


@dataclass(frozen=True)
class _Layer:
    curve: Curve
    plot: DensityPlot
    colour: str
    wash: str
    dashed: bool  # so that the other curve shows through where the two coincide

    def point(self, rate: float) -> tuple[float, float]:
        return self.plot.point(self.curve.posterior, rate)

    @property
    def crest(self) -> tuple[float, float]:
        belief = self.curve.posterior
        return self.point(belief.mean if belief.is_flat else self.plot.crest(belief))


def draw_overlay(spec: OverlaySpec) -> Image.Image:
    canvas = Canvas()
    draw_header(canvas, spec.header)
    layers = _layers(canvas, spec)
    for layer in layers:
        layer.plot.shade(layer.curve.posterior, layer.curve.interval, layer.wash)
    layers[0].plot.axis(spec.axis_label)
    for layer in layers:
        layer.plot.curve(layer.curve.posterior, layer.colour, theme.BOLD_LINE, dashed=layer.dashed)

    peaks = [
        (layer.point(layer.curve.posterior.turning_point), layer.colour)
        for layer in layers
        if layer.curve.posterior.is_peaked
    ]
    points = [point for point, _ in peaks]
    same_map = len(points) == 2 and abs(points[0][0] - points[1][0]) < _SAME_PLACE
    if same_map:
        x, top = max(points, key=lambda point: point[1])
        canvas.line([x, x], [FLOOR, top], theme.TEXT, dashed=True)
    for point, colour in peaks:
        canvas.dot(*point, colour)

    first, second = layers
    for layer, other in ((first, second), (second, first)):
        label = (
            f"{canvas.shortened(layer.curve.name or '', _NAME_ROOM)} {layer.curve.tally}".strip()
        )
        canvas.label(label, _label_spots(layer, other), layer.colour)
    if same_map:
        canvas.label(spec.same_map_label, _spots_below_peak(x, top), theme.TEXT, optional=True)
    return canvas.image()


def _layers(canvas: Canvas, spec: OverlaySpec) -> tuple[_Layer, _Layer]:
    beliefs = [curve.posterior for curve in spec.curves]
    rates = [rate for belief in beliefs for rate in (*central_interval(belief, 0.999), belief.mean)]
    window = rate_window(min(rates), max(rates))
    peaks = [DensityPlot(canvas, window, [belief]).tallest for belief in beliefs]
    first, second = (
        DensityPlot(canvas, window, [belief], max(peak / max(peaks), _LEAST_HEIGHT))
        for belief, peak in zip(beliefs, peaks, strict=True)
    )
    return (
        _Layer(spec.curves[0], first, theme.ACCENT, theme.ACCENT_WASH, dashed=False),
        _Layer(spec.curves[1], second, theme.HIGHLIGHT, theme.HIGHLIGHT_WASH, dashed=True),
    )


def _label_spots(layer: _Layer, other: _Layer) -> list[Spot]:
    """By the crest, else down the flanks, the one away from the other curve first."""
    x, top = layer.crest
    reach = Interval(*np.clip(central_interval(layer.curve.posterior, 0.99), *layer.plot.x.window))
    flanks = [layer.point(rate) for rate in np.linspace(*reach, 25)]
    flanks.sort(key=lambda point: ((point[0] < x) != (x <= other.crest[0]), -point[1]))
    spots: list[Spot] = [(x, top + 18, "center")]
    spots += [
        (at - 16, y + 12, "right") if at < x else (at + 16, y + 12, "left") for at, y in flanks
    ]
    spots += spots_around(x, top)
    for y in range(CEILING - 30, FLOOR, -40):  # for a label too long to sit beside its curve
        spots += [(theme.MARGIN, y, "left"), (theme.WIDTH - theme.MARGIN, y, "right")]
    return [spot for spot in spots if spot[1] < CEILING - 20]


def _spots_below_peak(x: float, top: float) -> list[Spot]:
    spots: list[Spot] = []
    for drop in (50, 90, 130):
        for reach in (30, 50, 80, 130):
            spots += [(x - reach, top - drop, "right"), (x + reach, top - drop, "left")]
    return spots
