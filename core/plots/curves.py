"""Draws several densities on one axis: two posteriors, or priors, likelihoods and classes."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import Scale, draw_horizontal_axis, headed_canvas, percent_ticks, rate_window
from core.plots.canvas import Canvas, Spot, spots_around
from core.plots.posterior import DensityPlot
from core.plots.specs import BeliefsSpec, Curve, CurvesSpec, NamedCurve, OverlaySpec
from core.plots.theme import CEILING, FLOOR, HEADER_HEIGHT, LEFT, RIGHT
from core.stats.intervals import Interval, central_interval

_COLOURS = {"main": theme.ACCENT, "second": theme.HIGHLIGHT, "faint": theme.MUTED}
_ALL = Interval(0, 1)
_LEAST_HEIGHT = 0.25  # beside a needle, a wide curve drawn to scale would lie flat on the axis
_NAME_ROOM = 230
_SAME_PLACE = 0.5  # pixels
_BELIEFS_HEIGHT, _ABOVE_A_PANEL, _BELIEF_LINE = 680, 56, 3.5
_INSIDE = np.linspace(0.002, 0.998, 499)  # clear of an infinite edge
_FLAT = 2  # the least density at a panel's top, so that a flat prior lies low


def draw_curves(spec: CurvesSpec) -> Image.Image:
    canvas = headed_canvas(spec.header)
    shapes = [curve.shape for curve in spec.curves]
    plots = [DensityPlot(canvas, _ALL, [shape] if spec.same_height else shapes) for shape in shapes]
    if spec.overlap:
        left, right = sorted(shapes, key=lambda shape: shape.mean)
        plots[0].shade(right, Interval(0, spec.overlap.at), theme.SHADE)
        plots[0].shade(left, Interval(spec.overlap.at, 1), theme.SHADE)
    plots[0].axis(spec.axis_label)

    # Every curve and mark goes down before any label, so that the labels can avoid them all.
    layers = list(zip(spec.curves, plots, strict=True))
    for curve, plot in layers:
        width = theme.THIN_LINE if curve.tone == "faint" else theme.BOLD_LINE
        plot.curve(curve.shape, _COLOURS[curve.tone], width, dashed=curve.tone != "main")
    for curve, plot in layers:
        if curve.mark:
            canvas.dot(*plot.point(curve.shape, curve.mark.at), _COLOURS[curve.tone])
    if spec.overlap:
        x = plots[0].x.at(spec.overlap.at)
        canvas.line([x, x], [FLOOR + 52, CEILING - 30], theme.TEXT, dashed=True)
        canvas.text(spec.overlap.label, (x, FLOOR + 14, "center"), theme.TEXT)
    for curve, plot in layers:
        colour = _COLOURS[curve.tone]
        if curve.mark:
            canvas.label(
                curve.mark.label, spots_around(*plot.point(curve.shape, curve.mark.at)), colour
            )
        canvas.label(curve.label, _spots_along(curve, plot), colour)
    return canvas.image()


def _spots_along(curve: NamedCurve, plot: DensityPlot) -> list[Spot]:
    """Outside the curve, from its crest down."""
    crest = 0.0 if curve.shape.is_flat else plot.crest(curve.shape)
    points = [(rate, *plot.point(curve.shape, rate)) for rate in np.linspace(0, 1, 201)]
    points.sort(key=lambda point: -round(point[2]))
    x, top = plot.point(curve.shape, crest)
    spots: list[Spot] = [] if curve.mark else [(x, top + 18, "center")]
    for rate, x, y in points:
        if not curve.mark or y < top - 60:  # clear of the mark's own label
            spots.append((x - 14, y + 14, "right") if rate < crest else (x + 14, y + 14, "left"))
    return spots


def draw_beliefs(spec: BeliefsSpec) -> Image.Image:
    canvas = headed_canvas(spec.header, _BELIEFS_HEIGHT)
    x, pitch = Scale(_ALL, LEFT, RIGHT), (canvas.height - HEADER_HEIGHT - FLOOR) / len(spec.panels)
    for place, (label, beliefs) in enumerate(reversed(spec.panels)):
        floor = FLOOR + place * pitch
        colour = theme.HIGHLIGHT if place == len(spec.panels) - 1 else theme.ACCENT
        rates = [np.union1d(_INSIDE, np.clip(one.mean, *_INSIDE[[0, -1]])) for one in beliefs]
        heights = [one.density(at) for one, at in zip(beliefs, rates, strict=True)]
        tallest = max(one.max() for one in heights)
        for at, height in zip(rates, heights, strict=True):
            top = max(tallest * height.max() / max(height.max(), tallest * _LEAST_HEIGHT), _FLAT)
            y = Scale(Interval(0, top), floor, floor + pitch - _ABOVE_A_PANEL)(height)
            canvas.line(x(at), y, colour, _BELIEF_LINE)
        canvas.line([LEFT, RIGHT], [floor, floor], theme.MUTED, 1.5)
        canvas.text(label, (LEFT, floor + pitch - 40, "left"), colour)
    draw_horizontal_axis(canvas, x, percent_ticks, spec.axis_label)
    return canvas.image()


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
    canvas = headed_canvas(spec.header)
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
        name = canvas.shortened(layer.curve.name or "", _NAME_ROOM)
        canvas.label(
            f"{name} {layer.curve.tally}".strip(), _label_spots(layer, other), layer.colour
        )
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
        spots += [(LEFT, y, "left"), (RIGHT, y, "right")]
    return [spot for spot in spots if spot[1] < CEILING - 20]


def _spots_below_peak(x: float, top: float) -> list[Spot]:
    spots: list[Spot] = []
    for drop in (50, 90, 130):
        for reach in (30, 50, 80, 130):
            spots += [(x - reach, top - drop, "right"), (x + reach, top - drop, "left")]
    return spots
