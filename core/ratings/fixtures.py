"""A league's games as numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Self

import numpy as np

from core.errors import ShoritsuError
from core.games.details import SCORES, SEATS, SIDES, Field
from core.games.model import Games
from core.limits import MAX_GAMES_PER_RECORD
from core.parsing.names import side_key
from core.ratings.entrants import first_seats, line_ups
from core.ratings.errors import MAX_RATED_PLAYERS, nothing_to_rank, too_many_players
from core.ratings.results import POINTS, Indexes
from core.stats.arrays import Floats

LEAGUE_COLUMNS = (*SEATS, Field.DATE, *SIDES, *SCORES, Field.NEUTRAL)

_DAYS_PER_UNDATED_GAME = 3  # of one player. The filter learns how much changes in that time
_HIGHEST_SCORE = 1e9


@dataclass(frozen=True)
class Fixtures:
    """Oldest first, and from the first team's view."""

    days: Floats
    teams: Indexes  # by (game, team, seat). Among doubles, a lone player fills both seats
    sides: Floats  # 1 if the first team had the league's first side, −1 its second, else 0
    scores: Floats  # 1, ½ or 0
    margins: Floats  # how far apart the two finished, or NaN

    def __len__(self) -> int:
        return len(self.days)

    def __getitem__(self, span: slice) -> Self:
        return type(self)(*(column[span] for column in vars(self).values()))

    def stages(self) -> Iterator[slice]:
        """Runs of whole dates in which nobody plays on two. Each can be forecast at one go."""
        edges = [0, *(np.flatnonzero(np.diff(self.days)) + 1).tolist(), len(self)]
        return self._without_repeats(edges)

    def rounds(self) -> Iterator[slice]:
        """Runs in which nobody plays twice. Each can be learnt from at one go."""
        return self._without_repeats(range(len(self) + 1))

    def _without_repeats(self, edges: Sequence[int]) -> Iterator[slice]:
        """Joins the spans between these edges for as long as they share no player."""
        players, each = self.teams.ravel().tolist(), self.teams[0].size
        start, busy = 0, set[int]()
        for first, after in pairwise(edges):
            playing = players[first * each : after * each]
            if not busy.isdisjoint(playing):
                yield slice(start, first)
                start, busy = first, set()
            busy.update(playing)
        yield slice(start, len(self))


@dataclass(frozen=True)
class League:
    names: Sequence[str]  # by number, in order of first appearance
    fixtures: Fixtures
    sides: Sequence[str]  # the first and the second, as far as the games name them
    dated: bool  # if so, a day is a date's ordinal

    @classmethod
    def of(cls, games: Games) -> Self:
        """Each game must name two players."""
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
        return cls(names, Fixtures(days, teams, sides, scores, abs(own - other)), side_names, dated)


def _days(games: Games, teams: Indexes) -> tuple[Floats, bool]:
    """An undated game shares the date before it. Until there is one, time passes with play."""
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
    """Only the first two that appear are told apart."""
    own, other = map(games.column, SIDES)
    spellings: dict[str, str] = {}
    for text in filter(None, [*own.texts[:1], *other.texts, *own.texts]):
        spellings.setdefault(side_key(text), text)
    signs = dict(zip(spellings, (1.0, -1.0), strict=False))
    sides = np.array([signs.get(side_key(text), 0.0) for text in own.texts])[own.codes]
    neutral = games.column(Field.NEUTRAL)
    sides[np.array([text == "yes" for text in neutral.texts])[neutral.codes]] = 0
    return [spellings[key] for key in signs], sides
