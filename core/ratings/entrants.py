"""Everyone who is to be ranked, with their games as counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.games.details import Field
from core.games.model import Games
from core.models import OPPOSITE, DrawRule, Result, Tally
from core.parsing.names import Roster
from core.ratings.errors import MAX_PAIRS, MAX_PLAYERS, too_many_meetings, too_many_players
from core.ratings.gibbs import Meetings


class HeadToHeads(dict[tuple[int, int], Tally]):
    """The games of each two players who met, by their numbers, from the lower number's view."""

    def add(self, player: int, opponent: int, tally: Tally) -> None:
        pair = min(player, opponent), max(player, opponent)
        self[pair] = self.get(pair, Tally()) + (tally if player < opponent else tally.turned)

    def between(self, player: int, opponent: int) -> Tally:
        if player > opponent:
            return self.between(opponent, player).turned
        return self.get((player, opponent), Tally())

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.values())


@dataclass(frozen=True)
class Entrants:
    """Players are numbered by their place in `names`. Higher numbers are unranked opponents."""

    names: Sequence[str]
    tallies: Sequence[Tally]
    met: HeadToHeads = field(default_factory=HeadToHeads)  # empty if only totals are known

    def __post_init__(self) -> None:
        if len(self.names) > MAX_PLAYERS:
            raise too_many_players(len(self.names))

    @classmethod
    def of_meetings(cls, names: Sequence[str], met: HeadToHeads) -> "Entrants":
        tallies = defaultdict[int, Tally](Tally)
        for (first, second), tally in met.items():
            tallies[first] += tally
            tallies[second] += tally.turned
        return cls(names, [tallies[player] for player in range(len(names))], met)

    @classmethod
    def of_league(cls, games: Games, last: int | None = None) -> "Entrants":
        """With `last`, each player's tally is of only that many of their own games."""
        rows = list(
            zip(*map(games.column, (Field.PLAYER, Field.OPPONENT)), games.results, strict=True)
        )
        names, numbers = roll_call(Counter((first, second) for first, second, _ in rows))
        met = HeadToHeads()
        for (first, second, result), count in Counter(rows).items():
            if numbers[first] != numbers[second]:
                met.add(numbers[first], numbers[second], Tally.of(result * count))
        if last is None:
            return cls.of_meetings(names, met)
        sequences: list[list[str]] = [[] for _ in names]
        for first, second, result in rows:
            sequences[numbers[first]].append(result)
            sequences[numbers[second]].append(OPPOSITE[Result(result)])
        return cls(names, [Tally.of("".join(sequence[-last:])) for sequence in sequences], met)

    @classmethod
    def of_standings(cls, listed: Sequence[str], tallies: Sequence[Tally]) -> "Entrants":
        """Rows that repeat a name are added up."""
        names, numbers = roll_call(Counter((name, "") for name in listed))
        totals = [Tally()] * len(names)
        for name, tally in zip(listed, tallies, strict=True):
            totals[numbers[name]] += tally
        return cls(names, totals)

    def meetings(self, order: Sequence[int], rule: DrawRule) -> Meetings:
        """With the players renumbered: those in `order` first, then their other opponents."""
        wins: dict[tuple[int, int], tuple[float, float]] = {}
        places = {player: place for place, player in enumerate(order)}
        for pair, tally in sorted(self.met.items()):
            if any(counted := tally.counted(rule)):
                one, other = (places.setdefault(player, len(places)) for player in pair)
                wins[min(one, other), max(one, other)] = counted if one < other else counted[::-1]
        if len(wins) > MAX_PAIRS:
            raise too_many_meetings()
        pairs = sorted(wins)  # so that the order of a file's rows cannot change the draws
        first, second = np.array(pairs).T
        return Meetings(len(places), first, second, *np.array([wins[p] for p in pairs], float).T)


def roll_call(meetings: Counter[tuple[str, str]]) -> tuple[list[str], dict[str, int]]:
    """Each player's commonest spelling, and the player's number for every spelling."""
    roster = Roster(meetings)
    numbers = {person: number for number, person in enumerate(roster.games)}
    return [roster.names[person] for person in numbers], {
        name: numbers[person] for name, person in roster.person.items() if person
    }
