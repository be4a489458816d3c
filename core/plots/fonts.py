"""The bundled fonts, so that a picture looks the same on every machine."""

from functools import cache

import matplotlib_fontja  # noqa: F401  (importing it registers IPAexGothic)
from matplotlib.font_manager import FontProperties, findfont, get_font

from core.parsing.text import tidy

_FAMILIES = ["DejaVu Sans", "IPAexGothic"]


@cache
def font(size: int, *, bold: bool = False) -> FontProperties:
    if bold:  # only for numbers: IPAexGothic has no bold face
        return FontProperties(family=_FAMILIES[:1], size=size, weight="bold")
    return FontProperties(family=_FAMILIES, size=size)


def drawable(text: str) -> str:
    """The text without the characters that would be drawn as boxes."""
    return tidy("".join(character for character in text if ord(character) in _code_points()))


@cache
def _code_points() -> frozenset[int]:
    faces = (get_font(findfont(FontProperties(family=[family]))) for family in _FAMILIES)
    return frozenset(code for face in faces for code in face.get_charmap())
