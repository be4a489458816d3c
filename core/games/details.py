"""A game's details are named values. These are the names that every record understands."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum, auto
from typing import TypeAlias

from core.errors import ShoritsuError
from core.parsing.names import NO_NAMESAKES, Namesakes, name_key, other_side, side_key, spelling_key
from core.parsing.numbers import numbers_in
from core.parsing.text import fold

Details: TypeAlias = dict[str, str]  # by name, and never blank


class Field(StrEnum):
    """A built-in column. Any other goes by the name that a file or a user gave it."""

    SIDE = auto()
    HALF = auto()
    SEASON = auto()
    MONTH = auto()
    WEEK = auto()
    DAY = auto()
    TAG = auto()
    OPPONENT = auto()
    DATE = auto()
    RATING = auto()
    OPPONENT_RATING = auto()
    RATING_GAP = auto()
    RESULT = auto()
    # Only in a league's games, which are told from the first player's view:
    PLAYER = auto()
    OPPONENT_SIDE = auto()
    SCORE = auto()
    OPPONENT_SCORE = auto()
    NEUTRAL = auto()
    # Only in doubles:
    PARTNER = auto()
    OPPONENT_PARTNER = auto()


LABELS = Field.OPPONENT, Field.SIDE, Field.TAG, Field.SEASON
RATINGS = Field.RATING, Field.OPPONENT_RATING
BUILT_IN = (*LABELS, *RATINGS)  # those that are stored. The rest are worked out, or a league's
PLAYERS = Field.PLAYER, Field.OPPONENT
PARTNERS = Field.PARTNER, Field.OPPONENT_PARTNER
TEAMS = (Field.PLAYER, Field.PARTNER), (Field.OPPONENT, Field.OPPONENT_PARTNER)
SEATS = (*TEAMS[0], *TEAMS[1])
SIDES = Field.SIDE, Field.OPPONENT_SIDE
SCORES = Field.SCORE, Field.OPPONENT_SCORE
OF_A_LEAGUE = Field.PLAYER, Field.OPPONENT_SIDE, *SCORES, Field.NEUTRAL
CALENDAR = Field.MONTH, Field.WEEK, Field.DAY, Field.DATE
# A column headed Week or Player has always gone by that name, so it comes before the field.
RESERVED = frozenset(Field) - {Field.WEEK, Field.DAY, *OF_A_LEAGUE, *PARTNERS}

_PAIRED: dict[str, str] = {
    own: other
    for pair in (PLAYERS, PARTNERS, SIDES, SCORES, RATINGS)
    for own, other in (pair, pair[::-1])
}


def for_the_other(name: str) -> str:
    """What a detail is called from the opponent's view."""
    return _PAIRED.get(name, name)


def team_of(name: str) -> tuple[str, ...]:
    """The seats on the same side of the net. Any other detail stands alone."""
    return next((team for team in TEAMS if name in team), (name,))


def with_both_sides(details: Details) -> Details:
    """In a league, one player's side settles the other's."""
    if Field.SIDE not in details or Field.OPPONENT_SIDE in details:
        return details
    return details | {Field.OPPONENT_SIDE: other_side(details[Field.SIDE])}


def named_twice(names: Iterable[str]) -> str | None:
    """Someone who is in two of a game's seats. Namesakes are not, since they meet there."""
    named = [*filter(None, names)]
    keys = [*map(spelling_key, named)]
    return next((name for name, key in zip(named, keys, strict=True) if keys.count(key) > 1), None)


def require_two_players(seats: Details) -> None:
    if not all(map(seats.get, PLAYERS)) or named_twice(seats.get(one, "") for one in SEATS):
        raise ShoritsuError(
            "Each game in a league needs two different players, so nothing was saved.",
            "Give one in {option[player]} and the other in {option[opponent]}.",
        )


def value_key(name: str, value: str, who: Namesakes = NO_NAMESAKES) -> str:
    """Two values of a detail are the same if their keys are. Stored keys are made with no `who`."""
    if name in SEATS:
        return who(value)
    if name == Field.SEASON:  # a record may have started both `Act 1` and `act1`
        return fold(value)
    return side_key(value) if name in SIDES else name_key(value)


def numbers_of(name: str, values: Sequence[str]) -> list[float | None]:
    if name in RATINGS:  # they were read once already, and written by `number_text`
        return [float(value) if value else None for value in values]
    return numbers_in(values, name)


def number_text(number: float | None) -> str:
    return "" if number is None else f"{number:.15g}"


def names_for(headers: Iterable[str], reserved: Collection[str] = RESERVED) -> dict[str, str]:
    """A name for each of a file's columns: its header, lengthened if that is taken."""
    taken, names = {*reserved}, {}
    for header in headers:
        name = header
        while fold(name) in taken:
            name += "_"
        taken.add(fold(name))
        names[header] = name
    return names


def header_for(name: str) -> str:
    """The header that `names_for` lengthened."""
    return name[:-1] if name.endswith("_") and fold(name[:-1]) in RESERVED else name
