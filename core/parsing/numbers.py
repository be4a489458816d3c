"""Reads numbers as people type them and spreadsheets save them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from core.parsing.text import fold

_NUMBER = re.compile(r"([-+]?\d+(?:[.,]\d+|[ ']\d{3}(?!\d))*(?:[eE][-+]?\d\d?)?) ?(?:\?|点|pts?)?")
_THOUSANDS = re.compile(r"[ ']|\.(?=\d{3}(?:\.\d{3})*,)|(?:(?<=[1-9])|(?<=\d\d)),(?=\d{3}(?!\d))")
_DECIMAL_COMMA = re.compile(r"[\d.]+,\d\d?")
_ELO_LIKE = re.compile(r"(?:(?:[12]\.)?\d{3})?")
_GROUPED = re.compile(r"\d{1,3}(?:\.\d{3})+")
_LONGEST = 60


def number(text: str) -> float | None:
    match = _NUMBER.fullmatch(text if text.isascii() else fold(text))
    if match is None or len(text) > _LONGEST:
        return None
    with suppress(ValueError):
        return float(_THOUSANDS.sub("", match[1]).replace(",", "."))
    return None


def numbers_in(cells: Sequence[str]) -> list[float | None]:
    """A column's points group thousands if it has a decimal comma, or is all Elo-like: `1.502`."""
    distinct = set(cells)
    elo_like = all(map(_ELO_LIKE.fullmatch, distinct)) and any(one[:2] == "1." for one in distinct)
    grouping = "." if elo_like or any(map(_DECIMAL_COMMA.fullmatch, distinct)) else ""
    known = {
        cell: number(cell.replace(grouping, "") if _GROUPED.fullmatch(cell) else cell)
        for cell in distinct
    }
    return [known[cell] for cell in cells]
