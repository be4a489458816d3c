"""Joins members' own logs into one set of games, in which each game counts once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from core.games.details import Field
from core.games.model import Games, from_iso
from core.models import OPPOSITE, OwnerKind, Record, Result, Tally
from core.parsing.names import NO_NAMESAKES, Namesakes
from core.parsing.text import fold
from core.ratings.entrants import HeadToHeads
from core.ratings.errors import MAX_PLAYERS
from core.records.references import parse_reference

LOGBOOK_COLUMNS = Field.OPPONENT, Field.DATE
_UNKNOWN_DAY = 0


@dataclass(frozen=True)
class Joined:
    met: HeadToHeads  # the books' keepers are numbered first, in their order
    logged_twice: int


def join_logbooks(records: Sequence[Record], books: Sequence[Games]) -> Joined:
    """The head-to-heads in these logs. A game that both players logged counts once."""
    who = Namesakes.of(
        (record.name, name)
        for record, book in zip(records, books, strict=True)
        for name in book.column(Field.OPPONENT).texts
    )
    directory, outsiders = Directory(records, who), dict[str, int]()
    # By day, for each keeper, opponent and result.
    logged = defaultdict[tuple[int, int, Result], Counter[int]](Counter)
    for keeper, book in enumerate(books):
        players: dict[str, int | None] = {}
        for (name, result, day), count in _lines(book).items():
            if name not in players:
                players[name] = directory.find(name, keeper)
            if (opponent := players[name]) is None:
                opponent = outsiders.setdefault(who(name), len(books) + len(outsiders))
            if opponent != keeper:
                logged[keeper, opponent, Result(result)][day] += count

    met, logged_twice = HeadToHeads(), 0
    for (keeper, opponent, result), days in logged.items():
        mirrored = logged.get((opponent, keeper, OPPOSITE[result])) if keeper > opponent else None
        twice = _in_both(days, mirrored) if mirrored else 0
        met.add(
            keeper, opponent, Tally(*((days.total() - twice) * (one is result) for one in Result))
        )
        logged_twice += twice
    return Joined(_without_spare_outsiders(met, len(books)), logged_twice)


def _lines(book: Games) -> Counter[tuple[str, str, int]]:
    """How many games it has with each named opponent, result and day."""
    # Only a stated date counts. Other games bear the time of logging, which may be far later.
    days = [from_iso(at).toordinal() if isinstance(at, str) else _UNKNOWN_DAY for at in book.played]
    lines = Counter(zip(book.column(Field.OPPONENT), book.results, days, strict=True))
    for totals in book.totals:
        for result, count in zip(Result, astuple(totals.tally), strict=True):
            lines[totals.details.get(Field.OPPONENT, ""), result, _UNKNOWN_DAY] += count
    return Counter({line: count for line, count in lines.items() if line[0] and count})


class Directory:
    """Finds the record that a name stands for: a username, a mention or a record's own name."""

    def __init__(self, records: Sequence[Record], who: Namesakes = NO_NAMESAKES) -> None:
        self._records, self._who = records, who
        self._by_member: dict[str | int, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for number, record in enumerate(records):
            self._by_name[self._who(record.name)].append(number)
            if record.owner.kind is OwnerKind.USER and record.share:
                self._by_member[record.owner.id].append(number)
                self._by_member[fold(record.share.username)].append(number)

    def find(self, typed: str, keeper: int | None = None) -> int | None:
        """The number of the one record that fits this name, if there is just one.

        Of a member's several records, it is the one with the same name as the `keeper`'s.
        """
        reference = parse_reference(typed)
        if reference.names_an_owner:
            owner = reference.user_id or reference.username
            pool = (
                self._by_member.get(owner) if owner else self._by_name.get(self._who(reference.key))
            )
            fitting = [number for number in pool or [] if reference.fits(self._records[number])]
        else:
            fitting = self._by_member.get(reference.key) or self._by_name.get(self._who(typed), [])
        if len(fitting) > 1 and keeper is not None:
            namesakes = self._by_name[self._who(self._records[keeper].name)]
            fitting = [number for number in fitting if number in namesakes]
        return fitting[0] if len(fitting) == 1 else None


def _in_both(one: Counter[int], other: Counter[int]) -> int:
    """The most games that two logs can have in common, given each one's count by day.

    Time zones can put one game on neighbouring days, and a game with no day may be any game.
    """
    left = Counter(other)
    matched = 0
    for day in sorted(one.keys() - {_UNKNOWN_DAY}):
        waiting = one[day]
        for near in (day - 1, day, day + 1):
            taken = min(waiting, left[near])
            left[near] -= taken
            waiting, matched = waiting - taken, matched + taken
    return min(one.total(), other.total(), matched + one[_UNKNOWN_DAY] + other[_UNKNOWN_DAY])


def _without_spare_outsiders(met: HeadToHeads, members: int) -> HeadToHeads:
    """Keep the outsiders who link the most members, since an online log can name thousands."""
    links, games = Counter[int](), Counter[int]()
    for (_, outsider), tally in met.items():
        if outsider >= members:
            links[outsider] += 1
            games[outsider] += tally.games
    useful_first = sorted(links, key=lambda one: (links[one], games[one]), reverse=True)
    spare = set(useful_first[max(MAX_PLAYERS - members, 0) :])
    return HeadToHeads({pair: tally for pair, tally in met.items() if pair[1] not in spare})
