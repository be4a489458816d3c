"""A league's games as arrays, and the order in which they are forecast and learnt from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from hashlib import blake2b
from itertools import pairwise
from typing import Self

import numpy as np

from core.errors import ShoritsuError
from core.games.details import SCORES, SEATS, SIDES, Field
from core.games.model import Games
from core.limits import MAX_GAMES_PER_RECORD
from core.parsing.names import MEMBER, Namesakes, name_key, side_key
from core.ratings.entrants import first_seats, line_ups
from core.ratings.errors import MAX_RATED_PLAYERS, nothing_to_rank, too_many_players
from core.ratings.results import POINTS, Indexes
from core.stats.arrays import Floats

LEAGUE_COLUMNS = (*SEATS, Field.DATE, *SIDES, *SCORES, Field.NEUTRAL)

_DAYS_PER_UNDATED_GAME = 3  # of one player. The filter learns how much changes in that time
_HIGHEST_SCORE = 1e9


@dataclass(frozen=True)
class Fixtures:
    """Games by column, oldest first, and from the first team's view."""

    days: Floats
    teams: Indexes  # by (game, team, seat). Among doubles, a lone player fills both seats
    sides: Floats  # 1 if the first team had the league's first side, −1 its second, else 0
    scores: Floats  # 1, ½ or 0
    margins: Floats  # how far apart the two finished, or NaN
    lots: Indexes  # the games of one date are learnt from in this order, and not in that of rows

    def __len__(self) -> int:
        return len(self.days)

    def __getitem__(self, rows: slice | Indexes) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def stages(self) -> Iterator[slice]:
        """Whole dates that can be forecast at one go: one, or a run in which nobody plays twice."""
        edges = [0, *(np.flatnonzero(np.diff(self.days)) + 1).tolist(), len(self)]
        seated = first_seats(self.teams)
        players, seats = self.teams[seated].tolist(), [0, *seated.sum((1, 2)).cumsum().tolist()]
        start, busy = 0, set[int]()
        for first, after in pairwise(edges):
            playing = players[seats[first] : seats[after]]
            busy.update(playing)
            if first > start and len(busy) < seats[after] - seats[start]:
                yield slice(start, first)
                start, busy = first, set(playing)
        yield slice(start, len(self))

    def rounds(self) -> Iterator[Indexes]:
        """One stage's rows, in sets in which nobody plays twice, so each is learnt at one go.

        Every player meets their games in the order of `lots`.
        """
        order = self.lots.argsort()
        seated = self.teams[order].reshape(len(self), -1).tolist()
        rounds, free_from = defaultdict[int, list[int]](list), defaultdict[int, int](int)
        for row, players in zip(order.tolist(), seated, strict=True):
            number = max(map(free_from.__getitem__, players))
            rounds[number].append(row)
            free_from.update(dict.fromkeys(players, number + 1))
        return map(np.array, rounds.values())


@dataclass(frozen=True)
class League:
    """Who played, and their games."""

    names: Sequence[str]  # by number, in order of first appearance
    fixtures: Fixtures
    sides: Sequence[str]  # the first and the second, as far as the games name them
    dated: bool  # if so, a day is a date's ordinal
    who: Namesakes = field(default_factory=Namesakes)

    @classmethod
    def of(cls, games: Games) -> Self:
        """Number the players and the games. Each game must name two players."""
        if not games:
            raise nothing_to_rank()
        if len(games) > MAX_GAMES_PER_RECORD:
            raise ShoritsuError(
                "There are {games:,} games, and I can follow form through {limit:,}.",
                "Attach only the more recent ones.",
                games=len(games),
                limit=MAX_GAMES_PER_RECORD,
            )
        names, teams = line_ups(games)
        if len(names) > MAX_RATED_PLAYERS:
            raise too_many_players(len(names), MAX_RATED_PLAYERS)
        scores = np.array([POINTS[result] for result in games.results])
        days, dated = _days(games, teams)
        side_names, sides = _sides(games)
        own, other = (games.numbers(name).clip(-_HIGHEST_SCORE, _HIGHEST_SCORE) for name in SCORES)
        margins, keys = abs(own - other), [*map(side_key, side_names)]
        way_round = 1 if keys == sorted(keys) else -1  # the first side is the first row's
        lots = _lots(names, days, teams, way_round * sides, scores, margins)
        return cls(
            names, Fixtures(days, teams, sides, scores, margins, lots), side_names, dated, games.who
        )


def _days(games: Games, teams: Indexes) -> tuple[Floats, bool]:
    """Each game's day, and whether any has a date.

    An undated game shares the date before it. Until there is one, time passes with play.
    """
    dates = games.column(Field.DATE)
    ordinals = [date.fromisoformat(text).toordinal() if text else 0 for text in dates.texts]
    days = np.maximum.accumulate(np.array(ordinals, np.float64)[dates.codes])
    undated = teams[: np.count_nonzero(days == 0)]
    if len(undated):
        players_so_far = np.maximum.accumulate(undated.max(axis=(1, 2))) + 1
        playing = first_seats(undated).sum(axis=(1, 2))
        elapsed = np.cumsum(_DAYS_PER_UNDATED_GAME * playing / players_so_far)
        if len(undated) < len(days):
            elapsed += days[len(undated)] - elapsed[-1] - 1
        days[: len(undated)] = elapsed
    return days, len(undated) < len(days)


def _sides(games: Games) -> tuple[list[str], Floats]:
    """The league's two sides, which are the first to appear, and each game's sign for them."""
    own, other = map(games.column, SIDES)
    spellings: dict[str, str] = {}
    for text in filter(None, [*own.texts[:1], *other.texts, *own.texts]):
        spellings.setdefault(side_key(text), text)
    signs = dict(zip(spellings, (1.0, -1.0), strict=False))
    sides = np.array([signs.get(side_key(text), 0.0) for text in own.texts])[own.codes]
    neutral = games.column(Field.NEUTRAL)
    sides[np.array([text == "yes" for text in neutral.texts])[neutral.codes]] = 0
    return [spellings[key] for key in signs], sides


def _lots(
    names: Sequence[str],
    days: Floats,
    teams: Indexes,
    sides: Floats,
    scores: Floats,
    margins: Floats,
) -> Indexes:
    """A number for each game that is as good as random, and the same however the games are listed.

    A filter leans towards what it saw last, and a table that is sorted by winner would show it
    streaks that never were. A lot is a checksum of the game, so one more game moves no other.
    """
    # Members go by their numbers, so that making one anonymous changes nobody's rating.
    keys = (at if MEMBER.fullmatch(name) else name_key(name) for at, name in enumerate(names))
    players = np.array([_checksum(ascii(key).encode()) for key in keys], np.float64)
    own, other = players[teams].mean(axis=2).T
    facing = np.sign(own - other)  # the same game may be told from either team's view
    signed = facing * [own - other, sides, scores - 0.5] + 0.0  # which turns −0 into 0
    facts = np.c_[days, own + other, signed.T, np.nan_to_num(margins, nan=-1)]
    seen, lots = Counter[bytes](), []
    for game in map(np.ndarray.tobytes, facts):
        seen[game] += 1
        lots.append(_checksum(game + seen[game].to_bytes(4)))
    return np.array(lots)


def _checksum(content: bytes) -> int:
    return int.from_bytes(blake2b(content, digest_size=6).digest())  # exact as a float
