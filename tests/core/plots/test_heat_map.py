"""These read the pixels of the matchup map, and what is written on it."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from core.plots import theme
from core.plots.canvas import Canvas
from core.plots.render import render
from core.plots.specs import Header, Heading, HeatMapSpec, Tile

DECKS = ["スネークアイ", "ティアラメンツ", "ふわんだりぃず", "Stone Golems", "クシャトリラ"]
EVEN = Tile(0.5, "50%", "10–10", thin=False)


def heat_map(across, down, tile=EVEN):
    return HeatMapSpec(
        Header("Bring Ember", "", "main", "62%", "win rate"),
        tuple(Heading(name, "62%", "56–68%") for name in across),
        tuple(Heading(name, "23%", bar=1) for name in down),
        ((tile,) * len(across),) * len(down),
        ("対環境", "遭遇率"),
        ("不利", "有利", "10戦未満"),
    )


@pytest.fixture
def written(monkeypatch):
    """Draws a spec, and gives each text with its left, right and baseline."""
    texts, write = [], Canvas.text

    def noting(canvas, text, spot, colour, size=theme.LABEL_SIZE, *, bold=False):
        x, y, align = spot
        width = canvas.width(text, size, bold=bold)
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        texts.append((text, left, left + width, y))
        write(canvas, text, spot, colour, size, bold=bold)

    monkeypatch.setattr(Canvas, "text", noting)
    return lambda spec: render(spec) and texts


def colour_inside(tile):
    image = Image.open(BytesIO(render(heat_map(["a"], ["b"], tile)))).convert("RGB")
    return np.array(image.getpixel((theme.WIDTH - 100, image.height - 110)))


def test_a_good_matchup_is_blue_a_bad_one_orange_and_a_thin_one_faint():
    good, bad = (colour_inside(Tile(rate, "", "9–9", thin=False)) for rate in (0.7, 0.3))
    assert good[2] - good[0] > 100 < bad[0] - bad[2]
    thin, empty = (colour_inside(Tile(0.7, "", tally, thin=True)) for tally in ("1–0", ""))
    assert good[2] / 2 > thin[2] > empty[2]


def test_decks_names_are_not_cut_on_the_fullest_map(written):
    rivals = [f"対{name}" for name in (DECKS * 3)[:12]]
    assert {text for text, *_ in written(heat_map(DECKS, rivals))} >= {*DECKS, *rivals}


def test_a_name_that_cannot_be_drawn_is_numbered(written):
    assert "#2" in [text for text, *_ in written(heat_map(["a", "한국어"], ["b"]))]


@pytest.mark.parametrize("name", ["x", "W" * 200, "龍" * 9])
@pytest.mark.parametrize(("across", "down"), [(1, 1), (2, 12), (4, 3), (5, 12)])
def test_no_text_meets_another_or_leaves_the_picture(written, name, across, down):
    tile = Tile(0.999, ">99%", "10,000,000–10,000–9", thin=False)
    texts = written(heat_map([name] * across, [name] * down, tile))
    for place, (_, left, right, y) in enumerate(texts):
        assert 0 < left <= right < theme.WIDTH
        level = [other for other in texts[:place] if abs(other[3] - y) < 18]
        assert all(other[2] <= left or right <= other[1] for other in level)
