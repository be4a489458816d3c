"""Reads a cup's results afresh from its league's matches that count, and its managers' rulings.

So a correction, a void, a dispute or an undo needs no code here.
"""

from collections.abc import Sequence
from dataclasses import replace

from core.games.cups import CountedMatch, Cup, Ruling, RulingKind
from core.models import Result
from core.parsing.names import Namesakes
from core.tournaments.model import Ending, Played, Points, Tournament, TournamentFormat
from core.tournaments.schedule import Schedule


def unplayed(cup: Cup) -> Tournament:
    kind, points, first_to, bracket = cup.rules
    rules = Tournament(TournamentFormat(kind), cup.names, points=Points(*points), first_to=first_to)
    return replace(rules, bracket=tuple(bracket))


class Progress:
    """In the order of reporting, a match goes to a fixture only if its sides had one open then.

    So a friendly never settles a later round, and nor does a game that a correction has orphaned.
    """

    def __init__(self, cup: Cup, matches: Sequence[CountedMatch], who: Namesakes) -> None:
        self.cup, self.matches, self.tournament = cup, matches, unplayed(cup)
        self.numbers: list[int] = []  # of each result's match, or 0 for a forfeit
        self.friendlies: dict[int, Played] = {}  # between entrants, by number
        # At the start and after each step: the latest match's id, then the results and withdrawals.
        self.steps = [(cup.since or 0, 0, 0)]
        self._due, self._is_stale = set[frozenset[int]](), True
        self._aside = {one.number for one in cup.rulings if one.kind == RulingKind.FRIENDLY}
        places = {frozenset(map(who, one.team)): at for at, one in enumerate(cup.entrants)}
        events: list[CountedMatch | Ruling] = [*matches, *cup.rulings]
        for one in sorted(events, key=lambda one: one.after if isinstance(one, Ruling) else one.id):
            if isinstance(one, Ruling):
                self._rule(one)
                continue
            first, second = (places.get(frozenset(map(who, team))) for team in one.teams)
            if first is not None and second is not None:
                self._play(one.id, one.number, Played(first, second, one.result))

    def as_of(self, step: int) -> Tournament:
        now, (_match_id, results, gone) = self.tournament, self.steps[step]
        return replace(now, results=now.results[:results], withdrawn=now.withdrawn[:gone])

    def _rule(self, ruling: Ruling) -> None:
        kind, first, second, number, at = ruling
        if kind == RulingKind.WITHDRAWAL:
            self._step(at, replace(self.tournament, withdrawn=(*self.tournament.withdrawn, first)))
            self._due.clear()
        elif kind == RulingKind.FIXTURE and number in self.friendlies:
            self._play(at, number, self.friendlies.pop(number))
        elif not number:
            result = Result.LOSS if kind == RulingKind.FORFEIT else None
            self._play(at, 0, Played(first, second, result, Ending.FORFEIT))

    def _play(self, at: int, number: int, played: Played) -> None:
        pair = frozenset(played[:2])
        if self._is_stale and pair not in self._due:  # a result closes no other pair's fixture
            ready = (one for one in Schedule(self.tournament).fixtures if one.is_ready)
            self._due, self._is_stale = {frozenset(one.pair) for one in ready}, False
        if pair in self._due and number not in self._aside:
            self._due.remove(pair)
            self.numbers.append(number)
            self._step(at, self.tournament.plus(played))
        elif number and self._due:  # none is due once it is over
            self.friendlies[number] = played

    def _step(self, at: int, tournament: Tournament) -> None:
        self.tournament, self._is_stale = tournament, True
        self.steps.append((at, len(tournament.results), len(tournament.withdrawn)))
