"""Draws what changes over time, with its band: a win rate, current form, or two ratings."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from PIL import Image

from core.plots import theme
from core.plots.axes import (
    WITHIN_AXES,
    Scale,
    Ticks,
    count_ticks,
    draw_axes,
    draw_grid,
    draw_horizontal_axis,
    headed_canvas,
    rate_window,
    rating_ticks,
)
from core.plots.canvas import Canvas, Spot
from core.plots.specs import FormSpec, RatingsSpec, Track, Trail, TrendPoint, TrendSpec
from core.plots.theme import FLOOR, HEADER_HEIGHT, LEFT, RIGHT, TOP
from core.stats.arrays import Floats
from core.stats.intervals import Interval

_KEY_HEIGHT, _KEY_GAP, _KEY_ROOM = 64, 36, 480
_BENEATH_HEIGHT = 190
_RING_RADIUS = 14
_RATINGS_HEIGHT = 620
_RATINGS_TOP = _RATINGS_HEIGHT - HEADER_HEIGHT - 8
_NAME_HEIGHT, _NAME_ROOM = 46, 560  # of the rows above and below the bands
_BAR_PITCH = 26  # of the latest intervals, which stand side by side at the right
_LEAST_ROOM = 20  # in rating, above and below
_DAY_STEPS, _MONTH_STEPS = (1, 2, 7, 14), (1, 2, 3, 6, 12, 24, 60)


def draw_trend(spec: TrendSpec) -> Image.Image:
    games, means, lows, highs = _columns(spec.points)
    # The band starts very wide. Fitting all of it in would flatten a long record.
    settled = slice(len(games) // 25, None)
    y = Scale(rate_window(lows[settled].min(), highs[settled].max()), FLOOR, TOP)

    canvas = headed_canvas(spec.header)
    x = draw_axes(canvas, y, Interval(games[0], games[-1]), count_ticks, spec.axis_label)
    canvas.band(x(games), y(lows), y(highs), theme.ACCENT_WASH, clip=WITHIN_AXES)
    canvas.line([x.start, x.end], y([0.5, 0.5]), theme.MUTED, 2, dashed=True, clip=WITHIN_AXES)
    canvas.line(x(games), y(means), theme.ACCENT, theme.BOLD_LINE, clip=WITHIN_AXES)
    canvas.dot(x.end, y.at(means[-1]), theme.HIGHLIGHT)

    below, above = y.at(lows[-1]), y.at(highs[-1])
    inside_then_outside = (below + 10, above - 32, below - 32, above + 12)
    heights = [height for height in inside_then_outside if FLOOR < height < TOP]
    spots: list[Spot] = [(x.end - 14, height, "right") for height in heights]
    canvas.label(spec.band_label, spots, theme.ACCENT)
    return canvas.image()


def _columns(points: Sequence[TrendPoint]) -> Floats:
    return np.array([(point.games, point.mean, *point.interval) for point in points]).T


def draw_form(spec: FormSpec) -> Image.Image:
    games, means, lows, highs = _columns(spec.points)
    rates = [lows.min(), highs.max(), *(spec.stretches.values if spec.stretches else ())]
    rates += spec.truth.values if spec.truth else ()
    below = _BENEATH_HEIGHT if spec.ratings else 0

    canvas = headed_canvas(spec.header, theme.HEIGHT + _KEY_HEIGHT + below)
    top = canvas.height - HEADER_HEIGHT - _KEY_HEIGHT
    y = Scale(rate_window(min(rates), max(rates)), FLOOR + below + _RING_RADIUS, top)
    x = draw_axes(canvas, y, Interval(games[0], games[-1]), count_ticks, spec.axis_label)
    canvas.band(x(games), y(lows), y(highs), theme.ACCENT_WASH)

    label = canvas.shortened(spec.band_label, _KEY_ROOM) if spec.truth else spec.band_label
    key, baseline = LEFT + canvas.width(label) + _KEY_GAP, top + 36
    canvas.text(label, (LEFT, baseline, "left"), theme.ACCENT)
    if spec.stretches:
        canvas.ring(key + _RING_RADIUS, baseline + 10, theme.MUTED)
        canvas.text(spec.stretches.label, (key + _KEY_GAP, baseline, "left"), theme.MUTED)
        for middle, rate in zip(spec.stretches.games, spec.stretches.values, strict=True):
            canvas.ring(x.at(middle), y.at(rate), theme.MUTED)
    canvas.line(x(games), y(means), theme.ACCENT, theme.BOLD_LINE)
    canvas.dot(x.end, y.at(means[-1]), theme.ACCENT)
    if truth := spec.truth:
        canvas.line(x(truth.games), y(truth.values), theme.HIGHLIGHT, 4, dashed=True)
        label = canvas.shortened(truth.label, RIGHT - key)
        canvas.text(label, (RIGHT, baseline, "right"), theme.HIGHLIGHT)
    if spec.ratings:
        _draw_rating_beneath(canvas, spec.ratings, x)
    return canvas.image()


def _draw_rating_beneath(canvas: Canvas, ratings: Trail, x: Scale) -> None:
    low, high = min(ratings.values), max(ratings.values)
    room = 1 + (high - low + abs(high) * 1e-6) / 10  # a level line has a window too
    y = Scale(Interval(low - room, high + room), FLOOR + 6, FLOOR + _BENEATH_HEIGHT - 56)
    spot: Spot = (x.start, y.end + 8, "left")
    canvas.text(ratings.label, spot, theme.HIGHLIGHT)
    canvas.line(x(ratings.games), y(ratings.values), theme.HIGHLIGHT, 1.5 * theme.THIN_LINE)
    canvas.dot(x.at(ratings.games[-1]), y.at(ratings.values[-1]), theme.HIGHLIGHT)


def draw_ratings(spec: RatingsSpec) -> Image.Image:
    """One band is shaded and the other outlined, since two tints would mix to a third."""
    canvas = headed_canvas(spec.header, _RATINGS_HEIGHT)
    y = Scale(_ratings_window(spec), FLOOR + _NAME_HEIGHT, _RATINGS_TOP - _NAME_HEIGHT)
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


def _ratings_window(spec: RatingsSpec) -> Interval:
    """A band may start very wide. Fitting that part in would flatten a long history."""
    ends: list[float] = []
    for track in spec.tracks:
        settled = slice(len(track.moments) // 10, None)
        ends += [*track.means, *track.lows[settled], *track.highs[settled]]
    return Interval(min(ends) - _LEAST_ROOM, max(ends) + _LEAST_ROOM)


def _draw_bands(canvas: Canvas, shaded: Track, outlined: Track, x: Scale, y: Scale) -> None:
    lows, highs = y(np.clip([shaded.lows, shaded.highs], *y.window))
    canvas.band(x(shaded.moments), lows, highs, theme.ACCENT_WASH)
    for ends in y(np.clip([outlined.lows, outlined.highs], *y.window)):
        canvas.line(x(outlined.moments), ends, theme.HIGHLIGHT + "b0", 2)
    for track in (shaded, outlined):  # a dark edge sets each line off
        canvas.line(x(track.moments), y(track.means), theme.BACKGROUND, theme.BOLD_LINE + 6)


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
