"""These read the pixels of the pictures for comparing, predicting and baselines."""

import pickle
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from core.plots import theme
from core.plots.render import render
from core.plots.theme import FLOOR, HEADER_HEIGHT
from core.stats.beta import Beta
from tests.support.figures import Figures

HOSTILE = "$\\frac{$ _藤井 \ud800🎉\n"
MANY = 10_000_000
NAMES = ["Sicilian", "羽生善治", HOSTILE, "한국", "長" * 100, "W" * 5_000, *"abcdef"]

EXTREMES = [
    ("overlay", (199, 99), (3, 1)),
    ("overlay", (7, 3), (600_000, 400_000)),
    ("overlay", (77, 10), (91, 22), 2, ("先手", "後手")),
    ("overlay", (5, 0), (5, 0), 0.1),
    ("overlay", (0, 0), (0, 0), 1),
    ("overlay", (MANY, 0), (0, MANY), 0.1, ("長" * 100, HOSTILE)),
    ("overlay", (MANY, MANY), (MANY, MANY - 3_000), 2, ("W" * 100, "長" * 100)),
    ("overlay", (0, 0), (28, 0), 0.5),
    ("intervals", [("先", 77, 10), ("後", 91, 22)], 0.84),
    ("intervals", [(name, 40 - 3 * n, n * n) for n, name in enumerate(NAMES)], 0.5, True),
    ("intervals", [("one", 1, 0)]),
    ("intervals", [("長" * 100, MANY, 0), ("b", MANY, MANY)], 0.999, True),
    ("accuracy", 0.7, 0.3),
    ("accuracy", 0.7, 0.7),
    ("accuracy", 0.5, 0.2),
    ("accuracy", 0.3, 1),
    ("accuracy", Beta(5, 3)),
    ("accuracy", Beta(30, 2), 0.9),
    ("accuracy", 1.0, 1),
    ("accuracy", 0.001, 0),
    ("wins", 0.7, 1),
    ("wins", Beta(30, 2), 10),
    ("wins", 0.6, 100),
    ("wins", Beta(170, 34), 10_000),
    ("wins", Beta(0.1, 0.1), 10_000),
    ("wins", 1.0, 10_000),
    ("series", 0.6, 4),
    ("series", Beta(170, 34), 4, 1, 2),
    ("series", 0.6, 1),
    ("series", 0.999, 4),
    ("series", 0.55, 10),
    ("series", Beta(30, 2), 5_000),
    ("series", 0.5, 4, 4, 2),
    ("series", 0.5, 100),
]


def picture(kind, *arguments, language="en"):
    spec = getattr(Figures(language), kind)(*arguments)
    return Image.open(BytesIO(render(pickle.loads(pickle.dumps(spec)))))


def where(image, colour):
    pixels = np.asarray(image.convert("RGB"), dtype=int)
    return np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 20


def plotted(image, colour):
    """The pixels of this colour between the axis and the header, from the axis upwards."""
    return where(image, colour)[HEADER_HEIGHT:-FLOOR][::-1]


def runs(flags):
    """The start and stop of each stretch of true values."""
    return np.flatnonzero(np.diff(np.r_[False, flags, False])).reshape(-1, 2)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("case", EXTREMES, ids=[f"{c[0]}{n}" for n, c in enumerate(EXTREMES)])
def test_every_extreme_is_drawn_inside_the_frame(case, language):
    image = picture(*case, language=language)
    assert plotted(image, theme.ACCENT).any() or plotted(image, theme.HIGHLIGHT).any()
    ink = ~where(image, theme.BACKGROUND)
    ink[3:-3, 3:-3] = False
    assert not ink.any()


def test_a_needle_does_not_flatten_the_other_curve():
    image = picture("overlay", (7, 3), (600_000, 400_000))
    assert plotted(image, theme.ACCENT)[:60].any(axis=1).all()
    assert plotted(image, theme.HIGHLIGHT).any(axis=1).mean() > 0.6


@pytest.mark.parametrize(("second", "joined"), [((3, 1), True), ((4, 1), False)])
def test_a_line_joins_two_maps_only_if_they_are_the_same(second, joined):
    assert plotted(picture("overlay", (199, 99), second), theme.TEXT).any() == joined


def test_rows_run_downwards_and_keep_their_height():
    image = picture("intervals", [(name, 10 + 5 * n, 70 - 5 * n) for n, name in enumerate(NAMES)])
    marks = plotted(image, theme.ACCENT)
    rows = runs(marks.any(axis=1))
    assert len(rows) == 11  # the first is emphasised
    assert np.diff(rows[:, 0]).min() > 1.5 * theme.LABEL_SIZE
    centres = [np.nonzero(marks[start:stop])[1].mean() for start, stop in rows]
    assert centres == sorted(centres, reverse=True)


@pytest.mark.parametrize(("p", "rises"), [(0.7, True), (0.3, False)])
def test_accuracy_climbs_towards_the_likelier_side(p, rises):
    heights, places = np.nonzero(plotted(picture("accuracy", p), theme.ACCENT))
    assert (heights[places.argmax()] > heights[places.argmin()]) == rises


def test_bars_are_as_tall_as_their_chances():
    bars = plotted(picture("wins", 0.5, 4), theme.ACCENT)
    heights = [runs(bars[:, start + 5])[0, 1] for start, _ in runs(bars[5])]
    assert np.divide(heights, max(heights)) == pytest.approx(
        np.divide([1, 4, 6, 4, 1], 6), abs=0.01
    )


def test_defeats_stand_to_the_left_of_wins():
    image = picture("series", 0.6, 4, 1, 2)
    lost, won = (runs(plotted(image, colour)[5]) for colour in (theme.HIGHLIGHT, theme.ACCENT))
    assert (len(lost), len(won)) == (3, 2)
    assert lost.max() < won.min()
