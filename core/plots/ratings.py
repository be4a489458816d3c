"""Draws two ratings over time, and the curve from a lead in rating to a chance."""

from datetime import date

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    FLOOR,
    TOP,
    WITHIN_AXES,
    Scale,
    Ticks,
    count_ticks,
    draw_axes,
    draw_grid,
    draw_horizontal_axis,
    headed_canvas,
    rating_ticks,
)
from core.plots.canvas import Spot, spots_around
from core.plots.specs import EloCurveSpec, RatingsSpec, Track
from core.stats.arrays import Floats
from core.stats.intervals import Interval

_COLOURS = (theme.ACCENT, theme.ACCENT_WASH), (theme.HIGHLIGHT, theme.HIGHLIGHT_WASH)
_NAME_ROOM = 260
_LEAST_ROOM = 20  # in rating, above and below
_DAY_STEPS, _MONTH_STEPS = (1, 2, 7, 14), (1, 2, 3, 6, 12, 24, 60)
_NARROWEST_LEADS = 500


def draw_ratings(spec: RatingsSpec) -> Image.Image:
    # A band starts very wide. Fitting all of it in would flatten the lines.
    ends = [end for track in spec.tracks for end in (*track.means, track.lows[-1], track.highs[-1])]
    room = max(np.ptp(ends) / 10, _LEAST_ROOM)
    y = Scale(Interval(min(ends) - room, max(ends) + room), FLOOR, TOP)
    first, last = min(track.moments[0] for track in spec.tracks), spec.tracks[0].moments[-1]

    canvas = headed_canvas(spec.header)
    x = Scale(Interval(min(first, last - 1), last), *draw_grid(canvas, y, rating_ticks))
    layers = list(zip(spec.tracks, _COLOURS, strict=True))
    for track, (_, wash) in layers:
        across, *band = (_stretched(each) for each in (x(track.moments), track.highs, track.lows))
        across[0] -= 14 * (len(track.moments) == 1)
        canvas.fill(
            np.r_[across, across[::-1]], y(np.r_[band[0], band[1][::-1]]), wash, clip=WITHIN_AXES
        )
    draw_horizontal_axis(canvas, x, _date_ticks if spec.by_date else count_ticks, spec.axis_label)
    for place, (track, (colour, _)) in enumerate(layers):
        canvas.line(x(track.moments), y(track.means), colour, theme.BOLD_LINE, dashed=place > 0)
        canvas.dot(x.end, y.at(track.means[-1]), colour)
    for (track, (colour, _)), other in zip(layers, spec.tracks[::-1], strict=True):
        rating = str(round(track.means[-1]))
        name = canvas.shortened(track.name.removeprefix(rating), _NAME_ROOM)
        canvas.label(f"{name} {rating}".strip(), _spots_along(track, other, x, y), colour)
    return canvas.image()


def draw_elo_curve(spec: EloCurveSpec) -> Image.Image:
    reach = max(1.2 * abs(spec.lead), _NARROWEST_LEADS)
    canvas = headed_canvas(spec.header)
    y = Scale(Interval(0, 1), FLOOR, TOP)
    x = draw_axes(canvas, y, Interval(-reach, reach), rating_ticks, spec.axis_label)
    leads = np.r_[np.linspace(-reach, reach, 400), spec.lead]
    across, up = x(leads), y(1 / (1 + 10 ** (-leads / 400).clip(-99, 99)))
    canvas.line(across[:-1], up[:-1], theme.ACCENT, theme.BOLD_LINE)
    corner = [x.start, across[-1], across[-1]], [up[-1], up[-1], FLOOR]
    canvas.line(*corner, theme.HIGHLIGHT, dashed=True)
    canvas.dot(across[-1], up[-1], theme.HIGHLIGHT)
    spots = [spot for spot in spots_around(across[-1], up[-1]) if FLOOR < spot[1] < TOP - 20]
    canvas.label(f"{round(spec.lead):+}", spots, theme.HIGHLIGHT)
    return canvas.image()


def _stretched(values: ArrayLike) -> Floats:
    """With the first twice, so that even one moment can have a band."""
    array = np.asarray(values, np.float64)
    return np.concatenate([array[:1], array])


def _spots_along(track: Track, other: Track, x: Scale, y: Scale) -> list[Spot]:
    """From the latest moment back, on the side away from the other line first."""
    rises = (18, 40, -44, -66) if track.means[-1] >= other.means[-1] else (-44, -66, 18, 40)
    spots: list[Spot] = []
    for pair in (rises[:2], rises[2:]):
        for across in np.linspace(x.end - 16, (x.start + x.end) / 2, 12).tolist():
            height = float(np.interp(across, x(track.moments), y(track.means)))
            spots += [
                (across, min(max(height + rise, FLOOR + 8), TOP - 24), "right") for rise in pair
            ]
    return spots


def _date_ticks(window: Interval, gaps: int) -> Ticks:
    """In figures, which read the same in every language."""
    days = [date.fromordinal(day) for day in range(max(int(window.low), 1), int(window.high) + 1)]
    for step in _DAY_STEPS:
        if len(days) <= step * gaps:
            return [(day.toordinal(), f"{day:%m-%d}") for day in days[::-step][::-1]]
    months = next((step for step in _MONTH_STEPS if len(days) <= 30 * step * gaps), 60)
    firsts = [day for day in days if day.day == 1 and (12 * day.year + day.month - 1) % months == 0]
    layout = "%Y" if months >= 12 else "%Y-%m"
    return [(day.toordinal(), f"{day:{layout}}") for day in firsts or days[-1:]]
