"""Joins members' own logs into one set of games, in which each game counts once."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.models import OwnerKind, Record, Result
from core.parsing.text import fold
from core.ratings.entrants import Outcome, name_key
from core.ratings.errors import MAX_PLAYERS
from core.records.references import parse_reference

UNKNOWN_DAY = 0
_RESULTS = list(Result)


@dataclass
class Logbook:
    """One record's games against named opponents, packed so that it is quick to pickle."""

    record: Record
    opponents: dict[str, int] = field(default_factory=dict)
    _rows: "array[int]" = field(default_factory=lambda: array("q"))

    def add(self, opponent: str, result: Result, day: int, count: int) -> None:
        """`day` is an ordinal, or `UNKNOWN_DAY`."""
        number = self.opponents.setdefault(opponent, len(self.opponents))
        self._rows.extend((number, _RESULTS.index(result), day, count))

    def rows(self) -> list[tuple[int, Result, int, int]]:
        numbers, results, days, counts = (self._rows[start::4] for start in range(4))
        return list(zip(numbers, map(_RESULTS.__getitem__, results), days, counts, strict=True))


@dataclass(frozen=True)
class Joined:
    outcomes: Counter[Outcome]  # the books' keepers are numbered first, in their order
    logged_twice: int


def join_logbooks(books: Sequence[Logbook]) -> Joined:
    directory = Directory([book.record for book in books])
    outsiders: dict[str, int] = {}
    logged: dict[Outcome, tuple[Counter[int], Counter[int]]] = {}
    for keeper, book in enumerate(books):
        players = []
        for name in book.opponents:
            member = directory.find(name, keeper)
            if member is None:
                member = outsiders.setdefault(name_key(name), len(books) + len(outsiders))
            players.append(member)
        for number, result, day, count in book.rows():
            if players[number] == keeper:
                continue
            outcome = Outcome.of(keeper, players[number], result)
            if outcome not in logged:
                logged[outcome] = Counter(), Counter()
            logged[outcome][keeper == outcome.loser][day] += count

    twice = {outcome: _in_both(*days) for outcome, days in logged.items() if all(days)}
    outcomes = Counter(
        {
            key: one.total() + other.total() - twice.get(key, 0)
            for key, (one, other) in logged.items()
        }
    )
    return Joined(_without_spare_outsiders(outcomes, len(books)), sum(twice.values()))


class Directory:
    """Finds the record that a name stands for: a username, a mention or a record's own name."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        self._by_member: dict[str | int, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for number, record in enumerate(records):
            self._by_name[name_key(record.name)].append(number)
            if record.owner.kind is OwnerKind.USER and record.share:
                self._by_member[record.owner.id].append(number)
                self._by_member[fold(record.share.username)].append(number)

    def find(self, typed: str, keeper: int | None = None) -> int | None:
        """Of a member's several records, it is the one with the same name as the `keeper`'s."""
        reference = parse_reference(typed)
        if reference.names_an_owner:
            owner = reference.user_id or reference.username
            pool = (
                self._by_member.get(owner) if owner else self._by_name.get(name_key(reference.key))
            )
            fitting = [number for number in pool or [] if reference.fits(self._records[number])]
        else:
            fitting = self._by_member.get(reference.key) or self._by_name.get(name_key(typed), [])
        if len(fitting) > 1 and keeper is not None:
            namesakes = self._by_name[name_key(self._records[keeper].name)]
            fitting = [number for number in fitting if number in namesakes]
        return fitting[0] if len(fitting) == 1 else None


def _in_both(one: Counter[int], other: Counter[int]) -> int:
    """The most games that two logs can have in common, given each one's count by day.

    Time zones can put one game on neighbouring days, and a game with no day may be any game.
    """
    left = Counter(other)
    matched = 0
    for day in sorted(one.keys() - {UNKNOWN_DAY}):
        waiting = one[day]
        for near in (day - 1, day, day + 1):
            taken = min(waiting, left[near])
            left[near] -= taken
            waiting, matched = waiting - taken, matched + taken
    return min(one.total(), other.total(), matched + one[UNKNOWN_DAY] + other[UNKNOWN_DAY])


def _without_spare_outsiders(outcomes: Counter[Outcome], members: int) -> Counter[Outcome]:
    """An online log can name thousands. Those who link the most members say the most."""
    links: dict[int, set[int]] = defaultdict(set)
    games: Counter[int] = Counter()
    for (winner, loser, _), count in outcomes.items():
        if (outsider := max(winner, loser)) >= members:
            links[outsider].add(min(winner, loser))
            games[outsider] += count
    useful_first = sorted(links, key=lambda one: (len(links[one]), games[one]), reverse=True)
    spare = set(useful_first[max(MAX_PLAYERS - members, 0) :])
    return Counter({key: n for key, n in outcomes.items() if max(key[:2]) not in spare})
