"""Turns a spec into the bytes of an image file."""

from io import BytesIO
from typing import assert_never

from PIL import Image

from core.plots.accuracy import draw_accuracy
from core.plots.bars import draw_series, draw_wins
from core.plots.calibration import draw_calibration
from core.plots.canvas import Canvas
from core.plots.cells import draw_cells
from core.plots.curves import draw_curves
from core.plots.form import draw_form
from core.plots.header import draw_header
from core.plots.heat_map import draw_heat_map
from core.plots.intervals import draw_intervals
from core.plots.movement import draw_movement
from core.plots.overlay import draw_overlay
from core.plots.posterior import draw_posterior
from core.plots.ratings import draw_elo_curve, draw_ratings
from core.plots.samples import draw_samples
from core.plots.shares import draw_shares
from core.plots.specs import (
    AccuracySpec,
    CalibrationSpec,
    CellsSpec,
    CurvesSpec,
    EloCurveSpec,
    ForecastSpec,
    FormSpec,
    Header,
    HeatMapSpec,
    IntervalsSpec,
    LessonSpec,
    MovementSpec,
    OverlaySpec,
    PosteriorSpec,
    RatingsSpec,
    SamplesSpec,
    SeriesSpec,
    SharesSpec,
    Spec,
    StillSpec,
    TrendSpec,
    WinsSpec,
)
from core.plots.trend import draw_trend

_PLAY_MS, _SLOWEST_FRAME_MS, _HOLD_MS = 4500, 600, 2500


def warm_up() -> None:
    """Load the fonts and the encoder, which otherwise slow the first picture."""
    canvas = Canvas()
    draw_header(canvas, Header("勝率", "0–0", "", "50.0%", "β"))
    _png(canvas.image())


def render(spec: Spec) -> bytes:
    if isinstance(spec, MovementSpec):
        frames = list(draw_movement(spec))
        return _gif(frames) if spec.animated else _png(frames[-1])
    if isinstance(spec, HeatMapSpec):
        return _png(draw_heat_map(spec))
    if isinstance(spec, ForecastSpec):
        return _png(_draw_forecast(spec))
    return _png(_draw_lesson(spec) if isinstance(spec, LessonSpec) else _draw_still(spec))


def _draw_still(spec: StillSpec) -> Image.Image:
    match spec:
        case PosteriorSpec():
            return draw_posterior(spec)
        case TrendSpec():
            return draw_trend(spec)
        case OverlaySpec():
            return draw_overlay(spec)
        case IntervalsSpec():
            return draw_intervals(spec)
        case AccuracySpec():
            return draw_accuracy(spec)
        case WinsSpec():
            return draw_wins(spec)
        case SeriesSpec():
            return draw_series(spec)
        case _:
            assert_never(spec)


def _draw_forecast(spec: ForecastSpec) -> Image.Image:
    match spec:
        case FormSpec():
            return draw_form(spec)
        case CalibrationSpec():
            return draw_calibration(spec)
        case RatingsSpec():
            return draw_ratings(spec)
        case EloCurveSpec():
            return draw_elo_curve(spec)
        case _:
            assert_never(spec)


def _draw_lesson(spec: LessonSpec) -> Image.Image:
    match spec:
        case CurvesSpec():
            return draw_curves(spec)
        case SharesSpec():
            return draw_shares(spec)
        case CellsSpec():
            return draw_cells(spec)
        case SamplesSpec():
            return draw_samples(spec)
        case _:
            assert_never(spec)


def _paletted(image: Image.Image) -> Image.Image:
    """These pictures have few colours, and a palette encodes faster and smaller than RGB."""
    return image.quantize(method=Image.Quantize.FASTOCTREE)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    _paletted(image).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _gif(frames: list[Image.Image]) -> bytes:
    # The last frame has every colour, and one shared palette spares a search for each frame.
    palette = _paletted(frames[-1])
    *story, ending = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [_HOLD_MS] + [min(_PLAY_MS // len(frames), _SLOWEST_FRAME_MS)] * len(story)
    file = BytesIO()
    # The loop opens on the ending, which is all that a phone with autoplay off will show.
    ending.save(
        file, "GIF", save_all=True, append_images=story, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()
