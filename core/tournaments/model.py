"""A tournament as a plain value: its rules, its entrants and its results.

Nothing else is kept. Fixtures, standings and odds are worked out afresh, so a result that is
corrected or removed flows through a bracket by itself. An entrant is their place in `entrants`.
"""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self

from core.errors import ShoritsuError
from core.limits import MAX_ENTRANTS, MAX_FIXTURES
from core.models import Result

NOBODY = -1  # the opponent in a bye, and the winner of a double forfeit


class TournamentFormat(StrEnum):
    KNOCKOUT = auto()
    ROUND_ROBIN = auto()
    DOUBLE_ROUND_ROBIN = auto()
    LISTED = auto()  # a table, of just the fixtures in `listed`

    @property
    def legs(self) -> int:
        """How often every two entrants are bound to meet."""
        return {"round_robin": 1, "double_round_robin": 2}.get(self, 0)


class Points(NamedTuple):
    """For a fixture, to two decimals. A forfeit scores as a win and a loss, and a bye as a win."""

    win: float = 1
    draw: float = 0.5
    loss: float = 0


class TieBreak(StrEnum):
    HEAD_TO_HEAD = auto()  # the points that those who are level took from each other
    WINS = auto()


class Ending(StrEnum):
    """What a result is of, and so how a fixture came to be settled."""

    GAME = auto()  # one game, of which a series needs several
    WHOLE = auto()  # the fixture, however many games it took
    FORFEIT = auto()
    SUPPOSED = auto()  # a "what if", which the entrants' skills have yet to allow for
    WITHDRAWAL = auto()  # no result is given for these two: they follow from the tournament
    BYE = auto()


class Played(NamedTuple):
    """It goes to the earliest fixture between these two that is still open."""

    first: int
    second: int
    result: Result | None  # for the first. None in a forfeit by both
    ending: Ending = Ending.GAME


@dataclass(frozen=True)
class Tournament:
    format: TournamentFormat
    entrants: tuple[str, ...]  # in seed order
    results: tuple[Played, ...] = ()  # in the order of play
    withdrawn: tuple[int, ...] = ()  # earliest first. They keep their results and forfeit the rest
    points: Points = Points()  # noqa: RUF009  (a tuple)
    first_to: int | None = None  # with it, and in any knockout, a draw is replayed
    tie_breaks: tuple[TieBreak, ...] = tuple(TieBreak)  # those who are still level share a place
    bracket: tuple[int, ...] = ()  # from the top, with `NOBODY` for a bye. By default, seeded
    # A table's fixtures, as two entrants and the first one's side. The format adds any it lacks.
    listed: tuple[tuple[int, int, int], ...] = ()

    def __post_init__(self) -> None:
        check_size(len(self.entrants), self.table_size)

    @property
    def table_size(self) -> int:
        """The fewest fixtures that a table has, which is known before they are laid out."""
        return max(len(self.listed), self.format.legs * math.comb(len(self.entrants), 2))

    @property
    def is_knockout(self) -> bool:
        return self.format is TournamentFormat.KNOCKOUT

    @property
    def has_draws(self) -> bool:
        return not (self.is_knockout or self.first_to)

    @property
    def scoring(self) -> Points:
        """In a knockout, only going through counts."""
        return Points(self.points.win, 0, 0) if self.is_knockout else self.points

    @property
    def supposed(self) -> list[Played]:
        return [one for one in self.results if one.ending is Ending.SUPPOSED]

    def plus(self, *results: Played) -> Self:
        return replace(self, results=(*self.results, *results))


def check_size(entrants: int, fixtures: int = 0) -> None:
    if entrants < 2:
        raise ShoritsuError(
            "A tournament needs at least two entrants.",
            "Put commas between them, as in Aki 1950, Ben 1800, Cy 1700.",
        )
    if entrants > MAX_ENTRANTS:
        raise ShoritsuError(
            "That is {count:,} entrants, and a tournament can have {limit:,}.",
            "Ask about one section of it. In a file, {option[period]} picks the event's rows.",
            count=entrants,
            limit=MAX_ENTRANTS,
        )
    if fixtures > MAX_FIXTURES:
        raise ShoritsuError(
            "That is {count:,} fixtures, and a tournament can have {limit:,}.",
            "Ask about one section of it. In a file, {option[period]} picks the event's rows.",
            count=fixtures,
            limit=MAX_FIXTURES,
        )
