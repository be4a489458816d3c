"""What a player notes with each game, and what they have filled in for the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from core.games.details import RATINGS, Details, Field
from core.games.model import changed
from core.games.roles import find_detail
from core.stats.goals import Goal


@dataclass(frozen=True)
class Mark:
    """A moment in a record. The time keeps out old games that are imported later."""

    at: int
    last_id: int


@dataclass(frozen=True)
class KeptGoal:
    goal: Goal
    since: Mark


@dataclass(frozen=True)
class Sheet:
    standing: tuple[str, ...] = ()  # details that last from game to game, such as the deck
    each_game: tuple[str, ...] = ()  # those that are asked afresh, such as the opponent's
    sides: tuple[str, ...] = ()  # two, as the record spells them, or none
    values: Details = field(default_factory=dict)
    goal: KeptGoal | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.standing + self.each_game

    @property
    def ratings(self) -> tuple[str, ...]:
        """They are never the same twice, so they are typed with the result."""
        return tuple(name for name in RATINGS if name in self.names)

    @property
    def passing(self) -> tuple[str, ...]:
        """What holds for one game. A hotkey has no side of its own, so one may be filled in."""
        own = [name for name in self.standing if name == Field.RATING]
        return (*self.each_game, *own, *([Field.SIDE.value] if self.sides else []))

    def filled(self, changes: Mapping[str, str]) -> Self:
        """A blank clears a value. What the sheet does not ask for is left out."""
        values = changed(self.values, changes)
        asked = self.standing + self.passing
        return replace(self, values={name: values[name] for name in asked if name in values})

    def renamed(self, names: Sequence[str]) -> Self:
        """Each detail takes whichever of these names has its role."""
        new = {one: find_detail(one, names) or one for one in self.names}
        standing, each_game = (
            tuple(map(new.__getitem__, part)) for part in (self.standing, self.each_game)
        )
        values = {new.get(name, name): value for name, value in self.values.items()}
        return replace(self, standing=standing, each_game=each_game, values=values)

    def for_the_next_game(self) -> Self:
        return self.filled(dict.fromkeys(self.passing, ""))
