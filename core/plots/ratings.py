"""Draws two ratings over time, and the curve from a lead in rating to a chance."""

from datetime import date

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    FLOOR,
    HEADER_HEIGHT,
    TOP,
    Scale,
    Ticks,
    count_ticks,
    draw_axes,
    draw_grid,
    draw_horizontal_axis,
    headed_canvas,
    rating_ticks,
)
from core.plots.canvas import Canvas, spots_around
from core.plots.specs import EloCurveSpec, RatingsSpec, Track
from core.stats.arrays import Floats
from core.stats.intervals import Interval

_HEIGHT = 620
_TOP = _HEIGHT - HEADER_HEIGHT - 8
_NAME_HEIGHT, _NAME_ROOM = 46, 560  # of the rows above and below the bands
_BAR_PITCH = 26  # of the latest intervals, which stand side by side at the right
_STRIPE_PITCH = 13
_LEAST_ROOM = 20  # in rating, above and below
_DAY_STEPS, _MONTH_STEPS = (1, 2, 7, 14), (1, 2, 3, 6, 12, 24, 60)
_NARROWEST_LEADS = 500


def draw_ratings(spec: RatingsSpec) -> Image.Image:
    """One band is shaded and the other striped, since two tints would mix to a third."""
    canvas = headed_canvas(spec.header, _HEIGHT)
    y = Scale(_window(spec), FLOOR + _NAME_HEIGHT, _TOP - _NAME_HEIGHT)
    left, right = draw_grid(canvas, y, rating_ticks)
    first, last = min(track.moments[0] for track in spec.tracks), spec.tracks[0].moments[-1]
    x = Scale(Interval(min(first, last - 1), last), left, right - 2 * _BAR_PITCH)
    draw_horizontal_axis(canvas, x, _date_ticks if spec.by_date else count_ticks, spec.axis_label)
    _draw_bands(canvas, *spec.tracks, x, y)

    leader = int(spec.tracks[1].means[-1] > spec.tracks[0].means[-1])
    for place, track in enumerate(spec.tracks):
        colour, shape = ((theme.ACCENT, "o"), (theme.HIGHLIGHT, "D"))[place]
        canvas.line(x(track.moments), y(track.means), colour, theme.BOLD_LINE, dashed=place > 0)
        bar = x.end + (place + 1) * _BAR_PITCH
        canvas.line([bar, bar], y([track.lows[-1], track.highs[-1]]), colour, theme.BOLD_LINE)
        canvas.dot(bar, y.at(track.means[-1]), colour, shape)

        rating = str(round(track.means[-1]))
        name = canvas.shortened(track.name.removeprefix(rating), _NAME_ROOM)
        baseline = y.end + 16 if place == leader else FLOOR + 12
        canvas.text(f"{name} {rating}".strip(), (x.end - 10, baseline, "right"), colour)
        key = [x.end, right], [baseline + theme.TO_BASELINE] * 2
        canvas.line(*key, colour, theme.BOLD_LINE, dashed=place > 0)
    return canvas.image()


def _window(spec: RatingsSpec) -> Interval:
    """A band may start very wide. Fitting that part in would flatten a long history."""
    ends: list[float] = []
    for track in spec.tracks:
        settled = slice(len(track.moments) // 10, None)
        ends += [*track.means, *track.lows[settled], *track.highs[settled]]
    return Interval(min(ends) - _LEAST_ROOM, max(ends) + _LEAST_ROOM)


def _draw_bands(canvas: Canvas, shaded: Track, striped: Track, x: Scale, y: Scale) -> None:
    def edges(track: Track, across: Floats) -> Floats:
        ends = [np.interp(across, x(track.moments), end) for end in (track.lows, track.highs)]
        return y(np.clip(ends, *y.window))

    across = x(shaded.moments)
    lows, highs = edges(shaded, across)
    canvas.band(across, lows, highs, theme.ACCENT_WASH)
    across = np.arange(x.end, x.at(striped.moments[0]), -_STRIPE_PITCH)
    for at, ends in zip(across, edges(striped, across).T, strict=True):
        canvas.line([at, at], ends, theme.HIGHLIGHT + "a0", 2)
    for track in (shaded, striped):  # a dark edge sets each line off
        canvas.line(x(track.moments), y(track.means), theme.BACKGROUND, theme.BOLD_LINE + 6)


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
