"""Lays out a tournament's fixtures, and settles them with its results."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from core.models import OPPOSITE, Result, Tally
from core.tournaments.model import NOBODY, Ending, Tournament, check_size


@dataclass(frozen=True)
class Fixture:
    round: int  # from 0
    first: int | None  # None until an earlier round has decided it
    second: int | None
    side: int = 0  # 1 if the first has the league's first side, −1 its second
    score: Tally = Tally()  # noqa: RUF009  (it is frozen)
    result: Result | None = None  # for the first. None while it is open, or if neither won
    ending: Ending | None = None  # None while it is open
    results: tuple[int, ...] = ()  # the places in `Tournament.results` of those that went to it

    @property
    def pair(self) -> tuple[int, int]:
        """For one whose entrants are known."""
        assert self.first is not None and self.second is not None  # noqa: PT018
        return self.first, self.second

    @property
    def is_ready(self) -> bool:
        return self.ending is None and None not in (self.first, self.second)

    @property
    def winner(self) -> int | None:
        if self.ending is None:
            return None
        return {Result.WIN: self.first, Result.LOSS: self.second, None: NOBODY}.get(self.result)


class Schedule:
    """Every fixture, in order. A knockout's run round by round, from the top of the bracket."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self._waiting = tournament, defaultdict[frozenset[int], deque[int]](deque)
        for place, played in enumerate(tournament.results):
            self._waiting[frozenset(played[:2])].append(place)
        self.bracket = list(tournament.bracket or seeded_bracket(len(tournament.entrants)))
        self.fixtures = list(self._knockout() if tournament.is_knockout else self._table())
        check_size(len(tournament.entrants), len(self.fixtures))

    @property
    def rounds(self) -> int:
        return max(fixture.round for fixture in self.fixtures) + 1

    @property
    def is_over(self) -> bool:
        return all(fixture.ending for fixture in self.fixtures)

    @property
    def unused(self) -> list[int]:
        """The places of the results that fit no fixture, as after a correction in a bracket."""
        return sorted(place for places in self._waiting.values() for place in places)

    def next_up(self) -> list[Fixture]:
        """Those that are both entrants' next."""
        busy, due = set[int](), []
        for fixture in self.fixtures:
            if fixture.is_ready:
                due += [fixture] * busy.isdisjoint(fixture.pair)
                busy.update(fixture.pair)
        return due

    def _knockout(self) -> Iterator[Fixture]:
        left: Sequence[int | None] = self.bracket
        for number in range(len(left).bit_length() - 1):
            pairs = zip(left[::2], left[1::2], strict=True)
            fixtures = [self._settled(Fixture(number, *pair)) for pair in pairs]
            yield from fixtures
            left = [fixture.winner for fixture in fixtures]

    def _table(self) -> Iterator[Fixture]:
        played, listed = Counter[int](), Counter[frozenset[int]]()
        for first, second, side in self.tournament.listed:
            number = max(played[first], played[second])
            played[first] = played[second] = number + 1
            played[NOBODY] = 0
            listed[frozenset((first, second))] += 1
            yield self._settled(Fixture(number, first, second, side))
        count, legs = len(self.tournament.entrants), self.tournament.format.legs
        start, rounds = max(played.values(), default=0), count - 1 + count % 2
        for leg in range(legs):
            for number, *pair in _round_robin(count):
                if listed[frozenset(pair)] <= leg:
                    first, second = pair[::-1] if leg else pair
                    side = int(legs == 2 and not listed)  # home and away
                    yield self._settled(Fixture(start + leg * rounds + number, first, second, side))

    def _settled(self, fixture: Fixture) -> Fixture:
        if not fixture.is_ready:
            return fixture
        waiting = self._waiting[frozenset(fixture.pair)]
        while waiting and not fixture.ending:
            fixture = self._after(fixture, waiting.popleft())
        gone = [one for one in (NOBODY, *self.tournament.withdrawn) if one in fixture.pair]
        if fixture.ending or not gone:
            return fixture
        result = Result.WIN if gone[0] == fixture.second else Result.LOSS
        ending = Ending.BYE if gone[0] == NOBODY else Ending.WITHDRAWAL
        return replace(fixture, result=result, ending=ending)

    def _after(self, fixture: Fixture, place: int) -> Fixture:
        first, _second, result, ending = self.tournament.results[place]
        result = OPPOSITE[result] if result and first != fixture.first else result
        score = fixture.score + Tally.of(result or "") if ending is Ending.GAME else fixture.score
        fixture = replace(fixture, score=score, results=(*fixture.results, place))
        if result is Result.DRAW:
            goes_on = not self.tournament.has_draws
        else:
            wanted = self.tournament.first_to or 1
            goes_on = ending is Ending.GAME and max(score.wins, score.losses) < wanted
        return fixture if goes_on else replace(fixture, result=result, ending=ending)


def seeded_bracket(count: int) -> list[int]:
    """The best seeds meet last, and have the byes."""
    seeds = [0]
    while len(seeds) < count:
        seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
    return [seed if seed < count else NOBODY for seed in seeds]


def bracket_in_order(count: int) -> list[int]:
    """Entrants from the top down, with the byes where a seeded bracket has them."""
    entrants = iter(range(count))
    return [NOBODY if seed == NOBODY else next(entrants) for seed in seeded_bracket(count)]


def _round_robin(count: int) -> list[tuple[int, int, int]]:
    """Each pair with its round, as in Berger's tables. If they are odd, one sits each round out."""
    rounds = count - 1 + count % 2
    return sorted(
        ((a + (a if b == rounds else b)) % rounds, *((a, b) if (a + b) % 2 else (b, a)))
        for a, b in combinations(range(count), 2)
    )
