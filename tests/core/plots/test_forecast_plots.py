"""These read the pixels of the pictures for forecasts."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from core.plots import specs, theme
from core.plots.axes import FLOOR, HEADER_HEIGHT
from core.plots.render import render
from core.stats.scoring import calibration

HEADER = specs.Header("藤井 Fujii", "200 games", "coin 0.250", "0.218", "Brier")


def plotted(spec, colour):
    """The heights and columns of this colour's pixels, between the axis and the header."""
    pixels = np.asarray(Image.open(BytesIO(render(spec))).convert("RGB"), dtype=int)
    matching = np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 20
    return np.nonzero(matching[HEADER_HEIGHT:-FLOOR][::-1])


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
