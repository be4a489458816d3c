"""These read the pixels of pictures that the commands ask for."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image, ImageColor

from bot.terminal.context import local_context
from commands import streak
from commands.kit import language_for
from commands.rate import command as rate
from commands.record import overview
from commands.wording.estimates import EstimateView
from core.parsing.notation import parse_results
from core.plots import specs, theme
from core.plots.canvas import Canvas
from core.plots.lettering import drawable, font, text_mask
from core.plots.posterior import draw_posterior
from core.plots.render import _DRAWERS, render
from core.plots.theme import CEILING, FLOOR
from core.stats.beta import Prior
from core.stats.estimate import estimate


def picture(command, language="en", **options):
    reply = asyncio.run(command.run(local_context(language_for(language)), **options))
    return Image.open(BytesIO(render(reply.picture.spec)))


def where(image, colour):
    pixels = np.asarray(image.convert("RGB"), dtype=int)
    return np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 20


def plot_area(mask):
    return mask[theme.HEIGHT - CEILING : theme.HEIGHT - FLOOR]


def assert_nothing_touches_the_edge(image):
    ink = ~where(image, theme.BACKGROUND)
    ink[3:-3, 3:-3] = False
    assert not ink.any()


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "options",
    [
        {"wins": 0},
        {"wins": 28},
        {"wins": 0, "beta": 0.5, "interval": "hdi"},
        {"wins": 0, "losses": 28, "beta": 0.1},
        {"wins": 28, "beta": 100_000},
        {"wins": 10_000_000},
        {"wins": 999, "losses": 10_000_000},
        {"record": "10000000-10000000-10000000", "name": "長" * 100},
        {"wins": 0, "losses": 10_000_000, "beta": 0.1, "prior_mean": 0.01},
    ],
    ids=str,
)
def test_the_posterior_fills_the_plot_at_any_scale(options, language):
    image = picture(rate.rate, language, **options)
    curve = plot_area(where(image, theme.ACCENT))
    assert curve.any(axis=1).mean() > 0.6  # it rises through most of the height
    assert curve.any(axis=0).mean() > 0.1  # and is no hairline
    assert_nothing_touches_the_edge(image)


def test_the_shading_covers_the_credible_interval():
    # Beta(1, 1) is flat over the whole axis, so its 50% interval is the middle half.
    image = picture(rate.rate, wins=0, beta=1, level=50)
    axis = np.flatnonzero(plot_area(where(image, theme.ACCENT)).any(axis=0))
    shaded = np.flatnonzero(plot_area(where(image, theme.SHADE)).mean(axis=0) > 0.5)
    ends = (shaded[[0, -1]] - axis[0]) / (axis[-1] - axis[0])
    assert ends == pytest.approx([0.25, 0.75], abs=0.005)


def test_a_name_is_drawn_as_text():
    plain = np.asarray(picture(rate.rate, wins=3).convert("RGB"))
    named = np.asarray(picture(rate.rate, wins=3, name="$\\frac{$ _藤井 \ud800🎉").convert("RGB"))
    assert (named != plain).any()


def test_glyphs_that_the_fonts_lack_are_left_out():
    assert drawable("藤井 한국 🎉 β") == "藤井 β"


@pytest.mark.parametrize(("length", "frames"), [(1, 2), (28, 29), (10_000, 32)])
def test_the_animation_has_a_bounded_number_of_frames(length, frames):
    gif = picture(streak.streak, length=length, animate=True)
    assert (gif.format, gif.n_frames) == ("GIF", frames)
    still = picture(streak.streak, length=length)
    assert (where(gif, theme.HIGHLIGHT) != where(still, theme.HIGHLIGHT)).mean() < 0.002
    assert_nothing_touches_the_edge(still)


@pytest.mark.parametrize(
    ("typed", "rises"), [("W" * 30, True), ("L" * 30, False), ("100000連勝", True)]
)
def test_the_trend_follows_the_results(typed, rises):
    history = parse_results(typed)
    view = EstimateView(language_for("en"), estimate(history.tally, Prior()))
    image = Image.open(BytesIO(render(view.trend(history).spec)))
    rows, columns = np.nonzero(plot_area(where(image, theme.ACCENT)))
    assert (rows[columns.argmax()] < rows[columns.argmin()]) == rises
    assert_nothing_touches_the_edge(image)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    ("typed", "rise"),
    [("L" * 30 + "W" * 30, 1), ("W" * 30 + "L" * 30, -1), ("100000連勝", 0), ("D", 0)],
)
def test_form_follows_a_change_and_is_otherwise_level(typed, rise, language):
    image = picture(overview.show, language, record=typed)
    rows, columns = np.nonzero(where(image, theme.ACCENT)[190:-FLOOR])  # beneath the key
    assert np.sign(round((rows[columns.argmin()] - rows[columns.argmax()]) / 100)) == rise
    assert_nothing_touches_the_edge(image)


def test_nothing_leaks_from_one_picture_into_the_next():
    """Drawn text is kept between pictures, so compare with a process that has drawn nothing."""
    reply = asyncio.run(rate.rate.run(local_context(language_for("en")), wins=17, name="Aki 17"))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        alone = fresh.submit(render, reply.picture.spec)
        picture(rate.rate, "ja", wins=71, losses=7, name="Aki 71 藤井")
        picture(streak.streak, length=17, animate=True)
        assert render(reply.picture.spec) == alone.result()


@pytest.mark.parametrize("text", ["95% sure: 46.8% to 58.5%", "藤井 1,028勝0敗", "Ågjy θ²⁹"])
def test_text_set_in_pieces_matches_matplotlibs_own(text):
    canvas, whole = Canvas(), RendererAgg(theme.WIDTH, theme.HEIGHT, 72)
    canvas.text(text, (50, 50, "left"), theme.TEXT)
    artist = Text(50, 50, text, fontproperties=font(theme.LABEL_SIZE), figure=Figure(dpi=72))
    artist.draw(whole)
    ours = np.argwhere(np.asarray(canvas.image())[:, :, 0] > 140)
    theirs = np.argwhere(np.asarray(whole.buffer_rgba())[:, :, 3] > 128)
    assert [*ours.min(0), *ours.max(0)] == pytest.approx([*theirs.min(0), *theirs.max(0)], abs=3)
    assert len(ours) == pytest.approx(len(theirs), rel=0.1)


def test_every_kind_of_spec_has_something_to_draw_it():
    assert set(specs.Spec.__subclasses__()) == {*_DRAWERS, specs.MovementSpec}


def test_the_palette_changes_no_flat_colour_and_little_else():
    spec = asyncio.run(rate.rate.run(local_context(language_for("en")), 28)).picture.spec
    drawn = np.asarray(draw_posterior(spec), int)
    encoded = np.asarray(Image.open(BytesIO(render(spec))).convert("RGB"), int)
    errors = np.abs(drawn - encoded).max(axis=2)
    assert errors.max() < 16  # the quantiser's cells are 16 levels wide
    assert np.mean(errors > 1) < 0.05


def test_a_bold_number_may_hold_a_japanese_sign():
    assert np.array_equal(text_mask("〜", 58, bold=True), text_mask("〜", 58, bold=False))
