"""Reads numbers as people type them and spreadsheets save them."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache

from core.parsing.text import fold

POINT, COMMA = ".", ","

_LONGEST = 60
_SPACERS = " '’_"  # which group thousands with either mark
_PLAIN = re.compile(r"-?[0-9]{1,20}+(?:\.[0-9]{1,30}+)?")
_AS_PYTHON = {
    POINT: str.maketrans("", "", COMMA + _SPACERS),
    COMMA: str.maketrans(COMMA, POINT, POINT + _SPACERS),
}
_CURRENCY = re.compile(" ?[$¥€£円] ?")
_ELO_LIKE = re.compile(r"(?:[12]\.)?\d{3}\??")
_RATING_HEADER = re.compile(
    r"rating|mmr|^elo|elo(?![a-z])|^(?:my|opp\w*)?.?rate$|レー(?:ト|ティング)"
)


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{2,3}})*[{thousands}]\d{{3}}"
    whole = rf"\d+(?:[{_SPACERS}]\d{{3}})*|{grouped}"
    digits = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"([-+]? ?(?:{digits})(?:e[-+]?\d+)?) ?(?:\?|点|pts?)?")


_PATTERNS = {POINT: _pattern(POINT, COMMA), COMMA: _pattern(COMMA, POINT)}


def number(text: str, decimal_marks: str = POINT + COMMA) -> float | None:
    """The number in some text. One that fits both marks, as `1,502` does, takes the first."""
    if len(text) > _LONGEST:
        return None
    if text.isdecimal():
        return float(text)
    text = fold(text).replace("−", "-")
    for mark in decimal_marks:
        if match := _PATTERNS[mark].fullmatch(text):
            value = float(match[1].translate(_AS_PYTHON[mark]))
            return value if math.isfinite(value) else None
    return None


def amount(text: str, decimal_marks: str = POINT + COMMA) -> float | None:
    """A number, a price or a percentage, so never a score or a rating. 12% is 0.12."""
    if (value := number(text, decimal_marks)) is not None:
        return value
    bare = _CURRENCY.sub("", fold(text))
    value = number(bare.removesuffix("%"), decimal_marks)
    return float(f"{value / 100:.15g}") if value and bare.endswith("%") else value


def numbers_in(cells: Sequence[str], header: str = "rating") -> list[float | None]:
    """A column's amounts. Its other cells show what `1.502` and `1,502` mean."""
    read = cache(amount)
    commas = _only_fit(COMMA, POINT, (one for one in cells if COMMA in one or one.count(POINT) > 1))
    if (commas and commas > _only_fit(POINT, COMMA, cells)) or _elo_like(cells, header):
        return [read(cell, COMMA + POINT) for cell in cells]
    is_plain = _PLAIN.fullmatch  # as most cells are, which `float` reads far more quickly
    return [float(cell) if is_plain(cell) else read(cell) for cell in cells]


def _only_fit(mark: str, other: str, cells: Iterable[str]) -> int:
    return sum(amount(one, other) is None and amount(one, mark) is not None for one in set(cells))


def _elo_like(texts: Sequence[str], header: str) -> bool:
    """Whether `1.502` is in thousands: beside `998` or as a rating, but not as a height."""
    if not all(_ELO_LIKE.fullmatch(text) for text in texts if amount(text) is not None):
        return False
    rated = _RATING_HEADER.search(fold(header)) or any(map(str.isdigit, texts))
    return bool(rated) and any(text.startswith("1.") for text in texts)
