"""These read the pixels of the pictures for forecasts."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from core.plots import specs, theme
from core.plots.render import render
from core.plots.theme import FLOOR, HEADER_HEIGHT
from core.stats.scoring import calibration

HEADER = specs.Header("藤井 Fujii", "200 games", "coin 0.250", "0.218", "Brier")


def plotted(spec, colour):
    """The heights and columns of this colour's pixels, between the axis and the header."""
    pixels = np.asarray(Image.open(BytesIO(render(spec))).convert("RGB"), dtype=int)
    matching = np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 20
    return np.nonzero(matching[HEADER_HEIGHT:-FLOOR][::-1])


def ratings_spec(moments, first, second, *, by_date=True, names=("Ann", "Bo")):
    def track(name, means):
        lows, highs = (tuple(mean + reach for mean in means) for reach in (-50, 50))
        return specs.Track(name, tuple(moments[-len(means) :]), tuple(means), lows, highs)

    return specs.RatingsSpec(HEADER, "rating", tuple(map(track, names, (first, second))), by_date)


def calibration_spec(forecasts, outcomes, labels=("", "")):
    bins = calibration(np.array(forecasts, float), np.array(outcomes, float))
    return specs.CalibrationSpec(HEADER, "forecast", bins, *labels)


@pytest.mark.parametrize(("wins", "side"), [(90, 1), (30, -1)])
def test_a_bin_lies_on_its_side_of_the_diagonal(wins, side):
    spec = calibration_spec([0.6] * 100, [1] * wins + [0] * (100 - wins))
    bar, diagonal = (plotted(spec, colour)[0] for colour in (theme.ACCENT, theme.HIGHLIGHT))
    assert side * (bar.mean() - diagonal.mean()) > 100


@pytest.mark.parametrize(
    ("forecasts", "outcomes"),
    [([0.5], [0.5]), ([1.0] * 900, [1] * 900), ([0.0] * 50 + [1.0] * 50, [1] * 50 + [0] * 50)],
)
def test_extreme_calibrations_are_drawn(forecasts, outcomes):
    spec = calibration_spec(forecasts, outcomes, ("実際の結果", "予測どおり"))
    assert all(len(plotted(spec, colour)[0]) for colour in (theme.ACCENT, theme.HIGHLIGHT))


def test_a_rising_rating_crosses_a_falling_one():
    spec = ratings_spec([738_000, 738_400], [1300, 1700], [1700, 1300])
    for colour, slope in ((theme.ACCENT, 1), (theme.HIGHLIGHT, -1)):
        assert slope * np.corrcoef(plotted(spec, colour))[0, 1] > 0.9


@pytest.mark.parametrize("by_date", [True, False])
@pytest.mark.parametrize("moments", [[1], [1, 9], [738_000, 738_095], [3_648_409, 3_652_059]])
def test_any_span_is_drawn_with_a_newcomer_and_long_names(moments, by_date):
    first, names = [-90_000] * len(moments), ("長" * 100, "$\\frac{$ 🎉")
    spec = ratings_spec(moments, first, [1500], by_date=by_date, names=names)
    assert all(len(plotted(spec, colour)[0]) for colour in (theme.ACCENT, theme.HIGHLIGHT))


def test_a_lead_is_marked_at_its_height_on_the_elo_curve():
    low, even, high = (
        plotted(specs.EloCurveSpec(HEADER, "lead", lead), theme.HIGHLIGHT)[0].max()
        for lead in (-200_000, 0, 200)
    )
    assert low < even < high


@pytest.mark.parametrize("games", [2, 6, 30])
def test_overlapping_bands_both_show_and_leave_room(games):
    spec = ratings_spec(range(1, games + 1), [1505] * games, [1495] * games)
    pixels = np.asarray(Image.open(BytesIO(render(spec))).convert("RGB"), dtype=int)
    middle = pixels[HEADER_HEIGHT:-FLOOR, 300:600]
    blueness = middle[:, :, 2] - middle[:, :, 0]
    shaded, outlined = (np.flatnonzero(one.any(axis=1)) for one in (blueness > 30, blueness < -60))
    for rows in shaded, outlined:
        assert 0.3 < np.ptp(rows) / len(middle) < 0.7
    assert len(outlined) < len(shaded) / 4  # or it would hide the other band
    assert (abs(blueness[shaded]) > 30).mean() > 0.8  # hardly any of the overlap is a mixture
