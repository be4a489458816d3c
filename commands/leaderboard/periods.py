"""The `period` option for a whole group, and how it rides in a button."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self, assert_never
from zlib import crc32

from commands.kit.language import Language
from commands.kit.options.times import usual_order
from core.clock import Clock
from core.errors import ShoritsuError
from core.importers.players import Pairing
from core.parsing.dates import DateOrder
from core.parsing.periods import Days, LastGames, NoSeasonError, Period, Season, parse_period
from core.parsing.text import fold, tidy
from core.ratings.entrants import name_key

# A kind and its numbers. A season goes by its checksum, as its name may not fit in a button.
Packed = Sequence[int]
_LAST, _SEASON, _DAYS = range(3)


@dataclass(frozen=True)
class TypedPeriod:
    """It cannot be read until the seasons are known."""

    text: str
    order: DateOrder | None

    @classmethod
    def of(cls, _: Language, typed: str | None) -> Self | None:
        text = tidy(typed or "")
        return cls(text, usual_order(_)) if text else None

    def read(self, clock: Clock, seasons: Sequence[str]) -> Period | None:
        try:
            return parse_period(self.text, clock.today(), seasons, self.order)
        except NoSeasonError:  # its advice is for one's own record
            raise _no_games_in_season() from None


def pack(period: Period | None) -> Packed:
    match period:
        case None:
            return []
        case LastGames(count):
            return [_LAST, count]
        case Season(name):
            return [_SEASON, _checksum(name)]
        case Days(first, last):
            return [_DAYS, *(day.toordinal() if day else 0 for day in (first, last))]
        case _:
            assert_never(period)


def unpack(packed: Packed, seasons: Sequence[str]) -> Period | None:
    if not packed:
        return None
    kind, *numbers = packed
    if kind == _LAST:
        return LastGames(numbers[0])
    if kind == _DAYS:
        return Days(*(date.fromordinal(number) if number else None for number in numbers))
    for name in seasons:
        if _checksum(name) == numbers[0]:
            return Season(name)
    raise _no_games_in_season()


def within(pairings: list[Pairing], period: Period | None, clock: Clock) -> list[Pairing]:
    """For the last games, those that are among the last of either player."""
    match period:
        case None:
            return pairings
        case Season(name):
            return [game for game in pairings if fold(game.season or "") == fold(name)]
        case Days(first, last):
            days = [(clock.day_of(game.played), game) for game in pairings if game.played]
            if not days:
                raise ShoritsuError(
                    "The games in that table have no dates.",
                    "Leave {option[period]} out, or name the dates in "
                    "{option[columns]}, as in date=Day.",
                )
            return [game for day, game in days if (first or day) <= day <= (last or day)]
        case LastGames(count):
            seen, latest = Counter[str](), []
            for game in reversed(pairings):
                sides = name_key(game.first), name_key(game.second)
                seen.update(sides)
                if min(seen[side] for side in sides) <= count:
                    latest.append(game)
            return latest[::-1]
        case _:
            assert_never(period)


def _checksum(season: str) -> int:
    return crc32(fold(season).encode())


def _no_games_in_season() -> ShoritsuError:
    return ShoritsuError(
        "None of these games belongs to such a season.",
        "Give days in {option[period]}, such as this year, or leave it out.",
    )
