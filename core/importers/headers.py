"""Reads the values that the headers of game files have in common."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from hashlib import blake2b

from core.errors import ShoritsuError
from core.games.details import RATINGS, Details, Field, number_text
from core.parsing.dates import parse_date
from core.parsing.numbers import number
from core.parsing.text import tidy

_LEADING_FIGURE = re.compile(r"\d+(?:[.,]\d+)?")
_RATING_LIMIT = 10_000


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
    """The rating in a header. A provisional `1500?` is one, but `?`, `-` and `0` are not."""
    figure = _LEADING_FIGURE.match(text)
    rating = number(figure[0]) if figure else None
    return rating if rating and rating < _RATING_LIMIT else None


def known(headers: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    """Those of the named headers that say something."""
    return {name: tidy(headers[name]) for name in names if headers.get(name, "").strip("?- ")}


def fingerprint(*parts: str) -> str:
    return blake2b("\n".join(parts).encode(), digest_size=16).hexdigest()


def between(
    players: tuple[str, str], sides: tuple[str, str], ratings: tuple[float | None, float | None]
) -> Details:
    """The details of a game's two sides, some of which may be blank."""
    names = Field.PLAYER, Field.OPPONENT, Field.SIDE, Field.OPPONENT_SIDE, *RATINGS
    return dict(zip(names, (*players, *sides, *map(number_text, ratings)), strict=True))
