"""Reads the values that the headers of chess and shogi files have in common."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from hashlib import blake2b

from core.errors import ShoritsuError
from core.parsing.dates import parse_date
from core.parsing.text import tidy

_RATING = re.compile(r"\d{1,4}(?:\.\d+)?(?!\d)")


def first_date(texts: Iterable[str]) -> date | None:
    """The first of these that is a whole date. Unknown parts are never filled in."""
    return next(filter(None, map(_date_or_none, texts)), None)


@lru_cache(maxsize=4096)
def _date_or_none(text: str) -> date | None:
    try:
        return parse_date(text)
    except ShoritsuError:
        return None


def rating_of(text: str) -> float | None:
    """A provisional `1500?` is a rating, but `?`, `-` and `0` are not."""
    match = _RATING.match(text)
    return (float(match[0]) or None) if match else None


def known(headers: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    """Those of the named headers that say something."""
    return {name: tidy(headers[name]) for name in names if headers.get(name, "").strip("?- ")}


def fingerprint(*parts: str) -> str:
    return blake2b("\n".join(parts).encode(), digest_size=16).hexdigest()
