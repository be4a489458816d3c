"""Everyone who is to be ranked, with their games as counts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.models import DrawRule, Result, Tally
from core.parsing.text import fold
from core.ratings.errors import MAX_PAIRS, MAX_PLAYERS, too_many_meetings, too_many_players
from core.ratings.gibbs import Meetings


class Outcome(NamedTuple):
    """A game between two players, by number. In a draw, the lower number is the `winner`."""

    winner: int
    loser: int
    drawn: bool

    @classmethod
    def of(cls, player: int, opponent: int, result: Result) -> "Outcome":
        if result is Result.DRAW:
            return cls(min(player, opponent), max(player, opponent), True)
        return (
            cls(player, opponent, False) if result is Result.WIN else cls(opponent, player, False)
        )


@dataclass(frozen=True)
class Entrants:
    """Players are numbered by their place in `names`. Higher numbers are unranked opponents."""

    names: Sequence[str]
    tallies: Sequence[Tally]
    outcomes: Mapping[Outcome, int] | None = None  # None if only totals are known

    def __post_init__(self) -> None:
        if len(self.names) > MAX_PLAYERS:
            raise too_many_players(len(self.names))

    @classmethod
    def of_games(cls, names: Sequence[str], outcomes: Mapping[Outcome, int]) -> "Entrants":
        wins, losses, draws = Counter[int](), Counter[int](), Counter[int]()
        for (winner, loser, drawn), count in outcomes.items():
            (draws if drawn else wins)[winner] += count
            (draws if drawn else losses)[loser] += count
        return cls(
            names, [Tally(wins[n], losses[n], draws[n]) for n in range(len(names))], outcomes
        )

    def between(self, one: int, other: int) -> Tally:
        """The games of two players against each other, from the first one's view."""
        kinds = (Outcome.of(one, other, result) for result in Result)
        return Tally(*((self.outcomes or {}).get(kind, 0) for kind in kinds))

    def meetings(self, order: Sequence[int], rule: DrawRule) -> Meetings:
        """With the players renumbered: those in `order` first, then their other opponents."""
        wins: dict[tuple[int, int], list[float]] = {}
        places = {player: place for place, player in enumerate(order)}
        for (winner, loser, drawn), count in sorted((self.outcomes or {}).items()):
            if drawn and rule is not DrawRule.HALF:
                continue
            won, lost = (places.setdefault(player, len(places)) for player in (winner, loser))
            pair = wins.setdefault((min(won, lost), max(won, lost)), [0, 0])
            pair[won > lost] += count / 2 if drawn else count
            pair[won < lost] += count / 2 if drawn else 0
        if len(wins) > MAX_PAIRS:
            raise too_many_meetings()
        pairs = sorted(wins)  # so that the order of a file's rows cannot change the draws
        first, second = np.array(pairs).T
        return Meetings(len(places), first, second, *np.array([wins[p] for p in pairs], float).T)


def name_key(name: str) -> str:
    """The same for spellings that differ only in case, width, spaces or a final full stop."""
    return fold(name).replace(" ", "").removesuffix(".")


def roll_call(names: Iterable[str]) -> tuple[list[str], dict[str, int]]:
    """Each player's commonest spelling, and the player's number for every spelling."""
    usual: dict[str, tuple[int, str]] = {}
    numbers = {}
    uses = Counter(names)
    for name in sorted(uses, key=lambda name: (-uses[name], name.isupper(), name)):
        numbers[name] = usual.setdefault(name_key(name), (len(usual), name))[0]
    return [name for _, name in usual.values()], numbers
