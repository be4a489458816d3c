from typing import get_args, get_type_hints

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bot.web.routes import StaticFiles
from commands.kit import language_for
from commands.live.panel import choices
from core.live.curve import outline
from core.live.links import Look
from core.models import Tally
from core.stats.beta import Prior

counts = st.integers(0, 30) | st.integers(0, 10**7)


@given(counts, counts, st.floats(0.1, 100_000), st.floats(0.01, 0.99))
def test_any_posterior_fits_its_square(wins, losses, beta, mean):
    belief = Prior(beta, mean).distribution.after(Tally(wins, losses))
    shape = outline(belief)
    assert len(shape.xs) == len(shape.ys) == 81
    assert 0 <= shape.window.low <= belief.mean <= shape.window.high <= 1
    assert 0 <= shape.xs[0] < shape.xs[-1] <= 1
    assert 0 <= min(shape.ys) <= max(shape.ys) == 1


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (28, 0), (600, 400)])
def test_the_outline_is_the_density(wins, losses):
    shape = outline(Prior().distribution.after(Tally(wins, losses)))
    density = stats.beta(wins + 2, losses + 2).pdf(np.interp(shape.xs, [0, 1], shape.window))
    assert shape.ys == pytest.approx(density / density.max(), abs=0.003)


def test_the_axis_stays_still_through_an_evening():
    beliefs = (Prior().distribution.after(Tally(wins, 12)) for wins in range(8, 25))
    assert {outline(belief).window for belief in beliefs} == {(0, 1)}


def test_the_panel_offers_every_look_and_the_style_sheet_draws_it():
    offered = {one.name: [value for value, _ in one.values] for one in choices(language_for("en"))}
    assert offered.pop("language") == ["", "en", "ja"]
    looks = {name: list(get_args(kind)) for name, kind in get_type_hints(Look).items()}
    assert offered | {"language": []} == looks
    style = StaticFiles().response("graphic.css").text
    for name in ("layout", "theme", "accent"):
        assert all(f'[data-{name}="{value}"]' in style for value in looks[name])
