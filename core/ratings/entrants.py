"""Everyone who is to be ranked, with their games as counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from core.games.details import PARTNERS, PLAYERS
from core.games.model import Games
from core.models import OPPOSITE, DrawRule, Result, Tally
from core.parsing.cells import Flags
from core.parsing.names import NO_NAMESAKES, Namesakes, Roster
from core.ratings.errors import MAX_PAIRS, MAX_PLAYERS, too_many_meetings, too_many_players
from core.ratings.gibbs import Meetings
from core.ratings.results import Indexes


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
    """The players to rank, with their tallies and their meetings.

    Players are numbered by their place in `names`. Higher numbers are unranked opponents.
    """

    names: Sequence[str]
    tallies: Sequence[Tally]
    met: HeadToHeads = field(default_factory=HeadToHeads)  # empty if only totals are known
    doubles: bool = False  # then it is empty too, since a pair's win is no one player's
    who: Namesakes = field(default_factory=Namesakes)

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
        """Count a league's games. With `last`, a tally is of only that many of a player's own."""
        names, teams = line_ups(games)
        met, doubles = HeadToHeads(), teams.shape[2] > 1
        if not doubles:
            rows = zip(*teams[:, :, 0].T.tolist(), games.results, strict=True)
            for (first, second, result), count in Counter(rows).items():
                if first != second:
                    met.add(first, second, Tally.of(result * count))
            if last is None:
                return replace(cls.of_meetings(names, met), who=games.who)
        sequences: list[list[str]] = [[] for _ in names]
        for (own, other), result in zip(teams.tolist(), games.results, strict=True):
            for team, its_result in ((own, result), (other, OPPOSITE[Result(result)])):
                for player in set(team):
                    sequences[player].append(its_result)
        tallies = [Tally.of("".join(sequence[-(last or 0) :])) for sequence in sequences]
        return cls(names, tallies, met, doubles, games.who)

    @classmethod
    def of_standings(cls, listed: Sequence[str], tallies: Sequence[Tally]) -> "Entrants":
        """Take tallies from a table of standings. Rows that repeat a name are added up."""
        names, numbers = roll_call(Counter((name, "") for name in listed), NO_NAMESAKES)
        totals = [Tally()] * len(names)
        for name, tally in zip(listed, tallies, strict=True):
            totals[numbers[name]] += tally
        return cls(names, totals)

    def meetings(self, order: Sequence[int], rule: DrawRule) -> Meetings:
        """Who played whom, for the sampler. Those in `order` are numbered first, then the rest."""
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


def line_ups(games: Games) -> tuple[list[str], Indexes]:
    """A league's names, and their numbers by (game, team, seat).

    If any game is doubles then every team has two seats, and a lone player fills both.
    """
    if not games:
        return [], np.zeros((0, 2, 1), np.intp)
    seated = [PLAYERS]
    if any(any(games.column(seat).texts) for seat in PARTNERS):
        seated.append(PARTNERS)
    columns = [list(map(games.column, across)) for across in seated]
    by_game = zip(*(zip(*across, strict=True) for across in columns), strict=True)
    names, numbers = roll_call(Counter(chain.from_iterable(by_game)), games.who)
    by_seat = [
        [np.array([numbers.get(name, -1) for name in one.texts])[one.codes] for one in across]
        for across in columns
    ]
    teams = np.array(by_seat).T
    return names, np.ascontiguousarray(np.where(teams < 0, teams[:, :, :1], teams))


def first_seats(teams: Indexes) -> Flags:
    """Marks each player of each game once."""
    return np.asarray(np.diff(teams, prepend=-1) != 0)


def roll_call(
    meetings: Counter[tuple[str, str]], who: Namesakes
) -> tuple[list[str], dict[str, int]]:
    """Each player's commonest spelling, and the player's number for every spelling."""
    roster = Roster(meetings, who)
    numbers = {person: number for number, person in enumerate(roster.games)}
    return [roster.names[person] for person in numbers], {
        name: numbers[person] for name, person in roster.person.items() if person
    }
