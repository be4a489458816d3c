"""Turns a spec into the bytes of an image file."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, get_type_hints

import numpy as np
from PIL import Image

from core.plots.axes import headed_canvas
from core.plots.bars import draw_samples, draw_series, draw_shares, draw_spread, draw_wins
from core.plots.curves import draw_beliefs, draw_curves, draw_overlay
from core.plots.forecasts import (
    draw_accuracy,
    draw_calibration,
    draw_cells,
    draw_elo_curve,
    draw_power,
)
from core.plots.heat_map import draw_heat_map
from core.plots.intervals import draw_intervals
from core.plots.ladder import draw_fan, draw_recap
from core.plots.odds import draw_odds
from core.plots.posterior import draw_movement, draw_posterior
from core.plots.specs import Header, MovementSpec, Spec
from core.plots.timelines import draw_form, draw_ratings, draw_trend

_PLAY_MS, _SLOWEST_FRAME_MS, _HOLD_MS = 4500, 600, 2500
_SAMPLE_EVERY = 61  # pixels; a prime, so that the samples do not line up in columns

_STILLS: list[Callable[[Any], Image.Image]] = [
    draw_accuracy, draw_calibration, draw_cells, draw_curves, draw_elo_curve, draw_form,
    draw_heat_map, draw_intervals, draw_overlay, draw_posterior, draw_ratings, draw_samples,
    draw_series, draw_shares, draw_trend, draw_wins, draw_beliefs, draw_spread, draw_power,
    draw_odds, draw_fan, draw_recap,
]  # fmt: skip
_DRAWERS = {get_type_hints(draw)["spec"]: draw for draw in _STILLS}


def warm_up() -> None:
    """Load the fonts and the encoder, which otherwise slow the first picture."""
    _png(headed_canvas(Header("勝率", "0–0", "", "50.0%", "β")).image())


def render(spec: Spec) -> bytes:
    if isinstance(spec, MovementSpec):
        frames = list(draw_movement(spec))
        return _gif(frames) if spec.animated else _png(frames[-1])
    return _png(_DRAWERS[type(spec)](spec))


def _paletted(image: Image.Image) -> Image.Image:
    """These pictures have few colours, and a palette encodes faster and smaller than RGB.

    They are mostly flat too, so only the first pixel of each run of one colour is quantised,
    with a sample of the rest to keep the flat colours true.
    """
    pixels = np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32)
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
    colours = np.r_[pixels[starts], pixels[::_SAMPLE_EVERY]]
    strip = Image.frombytes("RGB", (len(colours), 1), colours.tobytes(), "raw", "RGBX")
    strip = strip.quantize(method=Image.Quantize.FASTOCTREE)
    indices = np.repeat(np.asarray(strip)[0, : len(starts)], np.diff(starts, append=len(pixels)))
    paletted = Image.frombytes("P", image.size, indices.tobytes())
    paletted.putpalette(strip.getpalette() or [])
    return paletted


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
