"""A league's ratings, now and over time: all that a ranking or a forecast needs of the filter."""

import math
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from typing import Self, TypeAlias

import numpy as np
import orjson
from scipy import special

from core.models import Tally
from core.parsing.names import Namesakes, other_side, side_key
from core.ratings.contest import Contest
from core.ratings.drift import AVERAGED_DAYS, Filter
from core.ratings.entrants import first_seats
from core.ratings.fixtures import Fixtures, League
from core.ratings.gibbs import Meetings
from core.ratings.results import POINTS, RATING_PER_LOG_ODDS, REACH, Indexes
from core.stats.arrays import Floats

EDITION = 5  # raise it with any change to the filter or to `Skills`, so that stored ones are redone
AVERAGE_RATING = 1500
NEWCOMER = -1  # the number of someone who has yet to play
IDLE_DAYS = 180  # with no game for longer than this, a player is idle
WEEK = 7  # ratings are noted at the end of each of this many days before the latest game's

Team: TypeAlias = int | Sequence[int]  # a player's number, or a pair's

_NEWCOMERS_SPREAD = 1.0  # in log-odds, around the average
_GRID_POINTS, _GRID_REACH = 400, 6
_HISTORY_DAYS = 3_650
_LATER_DAYS = 0, 14, 45, 120, 365, 1_000, 3_650, 36_500  # between which ratings are interpolated
_MOST_MOMENTS, _MOST_RATINGS_KEPT = 60, 60_000


@dataclass(frozen=True)
class Skills:
    """What the filter made of one league. A player is their place in `names`."""

    names: list[str]
    who: Namesakes
    sides: list[str]
    dated: bool
    side_worth: list[float]  # the mean and spread for the first side, in log-odds
    drawishness: float
    teams: Indexes  # as in `Fixtures`
    scores: Floats
    game_days: Floats
    last_days: Floats  # of each player
    groups: Indexes  # no chain of games links two
    # The moments at which ratings were noted, ending with the latest game:
    days: Floats
    games_played: Indexes
    means: Floats  # in log-odds, by (moment, player). NaN before a player's first game
    spreads: Floats
    # If nobody plays again, by (each of `_LATER_DAYS`, player):
    later_means: Floats
    later_variances: Floats

    @classmethod
    def of(cls, league: League) -> Self:
        games, players = league.fixtures, len(league.names)
        model, played = Filter(players), _moments(games, players)
        means, variances = np.stack([*_follow(model, games, played)], axis=1)
        later_means, later_variances = np.stack([*map(model.skills, _LATER_DAYS)], axis=1)
        last_days = np.full(players, -np.inf)
        np.maximum.at(last_days, games.teams, games.days[:, None, None])
        seats = games.teams.reshape(len(games), -1)
        links, unused = (seats[:, :-1].ravel(), seats[:, 1:].ravel()), np.zeros(0)
        side, side_variance = model.side()
        return cls(
            names=list(league.names),
            who=league.who,
            sides=list(league.sides),
            dated=league.dated,
            side_worth=[side, math.sqrt(side_variance)],
            drawishness=float(model.drawishness()),
            teams=games.teams,
            scores=games.scores,
            game_days=games.days,
            last_days=last_days,
            groups=Meetings(players, *links, unused, unused).groups,
            days=games.days[np.array(played) - 1],
            games_played=np.array(played),
            means=means,
            spreads=np.sqrt(variances),
            later_means=later_means,
            later_variances=later_variances,
        )

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        arrays = dict(np.load(BytesIO(packed)))
        plain = orjson.loads(arrays.pop("plain").tobytes())
        return cls(who=Namesakes(plain.pop("who")), **plain, **arrays)

    def pack(self) -> bytes:
        arrays = {name: one for name, one in vars(self).items() if isinstance(one, np.ndarray)}
        plain = orjson.dumps({name: one for name, one in vars(self).items() if name not in arrays})
        file = BytesIO()
        np.savez_compressed(file, plain=np.frombuffer(plain, np.uint8), **arrays)  # type: ignore[arg-type]
        return file.getvalue()

    @property
    def as_of(self) -> date | None:
        return self.date_of(self.days[-1])

    @property
    def active(self) -> Indexes:
        """The players who were not idle at the latest game."""
        return np.flatnonzero([not self.is_idle(player) for player in range(len(self.names))])

    def idle_days(self, player: int, on: date | None = None) -> int:
        """The days since a player's last game, on that day or at the league's latest game.

        With no dates, time passes with play and `on` is ignored. A `NEWCOMER` has none.
        """
        if player == NEWCOMER:
            return 0
        return int(self.days[-1] + self._days_until(on) - self.last_days[player])

    def is_idle(self, player: int, on: date | None = None) -> bool:
        """Whether a player's games are too old for their rating to be relied on."""
        return self.idle_days(player, on) > IDLE_DAYS

    def date_of(self, day: float) -> date | None:
        return date.fromordinal(max(int(day), 1)) if self.dated else None

    def ratings(self) -> Floats:
        """Ratings on Elo's scale, by (moment, player): the estimate, then its interval's ends."""
        return _as_ratings(self.means, self.spreads)

    def means_on(self, day: date) -> Floats:
        """Everyone's skill at the end of a day. It is exact from a week before the latest game."""
        earlier = self.means[self.days <= day.toordinal()]
        return earlier[-1] if self.dated and len(earlier) else np.full(len(self.names), np.nan)

    def ratings_of(self, team: Sequence[int]) -> Floats:
        """A team's `ratings`, which are those of its average member."""
        spreads = np.linalg.norm(self.spreads[:, team], axis=1) / len(team)
        return _as_ratings(self.means[:, team].mean(axis=1), spreads)

    def tallies(self) -> list[Tally]:
        points, once = np.c_[self.scores, 1 - self.scores][..., None], first_seats(self.teams)
        counts = (
            np.bincount(self.teams[once & (points == score)], minlength=len(self.names)).tolist()
            for score in (1, 0, 0.5)
        )
        return list(map(Tally, *counts))

    def games_by_name(self) -> dict[str, int]:
        return {name: one.games for name, one in zip(self.names, self.tallies(), strict=True)}

    def head_to_head(self, team: Team, opponents: Team) -> Tally:
        return Tally.of(self.meetings(team, opponents)[0])

    def meetings(self, team: Team, opponents: Team) -> tuple[str, list[float]]:
        """Their results against each other, and each one's days before the league's latest game.

        Two players also meet in doubles, whoever their partners are.
        """
        own, other = (
            (self.teams[..., None] == np.ravel(one)).any(axis=2).all(axis=2)
            for one in (team, opponents)
        )
        met, letters = own & other[:, ::-1], {points: one for one, points in POINTS.items()}
        results = "".join(map(letters.__getitem__, np.c_[self.scores, 1 - self.scores][met]))
        return results, (self.days[-1] - self.game_days[met.any(axis=1)]).tolist()

    def chances_best(self, among: Sequence[int] | None = None) -> Floats:
        """Each active player's chance of being the best: ∫ fᵢ ∏ Fⱼ, over a grid of that skill."""
        players = self.active if among is None else np.array(among)
        means, spreads = self._beliefs()[:, players]
        low, high = ((means + reach * spreads).max() for reach in (-_GRID_REACH, _GRID_REACH))
        below = special.log_ndtr((np.linspace(low, high, _GRID_POINTS)[:, None] - means) / spreads)
        # Each step of the best skill's distribution is shared out by who moved it.
        steps, rises = np.diff(np.exp(below.sum(axis=1))), np.diff(below, axis=0)
        chances = np.zeros(len(self.names))
        chances[players] = steps @ (rises / rises.sum(axis=1, keepdims=True))
        return chances

    def side_sign(self, side: str) -> int | None:
        """1 for the league's first side and −1 for its second, or None if it has no such side."""
        keys = [side_key(one) for one in (*self.sides, *map(other_side, self.sides))][:2]
        return dict(zip(keys, (1, -1), strict=False)).get(side_key(side))

    def skill_of(self, team: Team, on: date | None = None) -> tuple[float, float]:
        """Its mean and spread, in log-odds. A pair is as good as its average member.

        With `on`, skills drift from the latest game until that day, at this league's pace.
        """
        means, spreads = np.c_[self._beliefs(on), [0, _NEWCOMERS_SPREAD]][:, np.ravel(team)]
        return float(means.mean()), math.hypot(*spreads) / len(spreads)

    def contest(self, team: Team, opponents: Team, side_sign: int = 0) -> Contest:
        """The chances between two teams, as of the latest game."""
        (own, own_doubt), (other, other_doubt) = map(self.skill_of, (team, opponents))
        contest = Contest.of_normal(own - other, math.hypot(own_doubt, other_doubt))
        worth, spread = self.side_worth
        if side_sign:
            contest = contest.with_side(side_sign * worth, spread)
        return contest.with_draws(self.drawishness)

    def _days_until(self, day: date | None) -> float:
        return max(day.toordinal() - self.days[-1], 0) if day and self.dated else 0

    def _beliefs(self, on: date | None = None) -> Floats:
        """Everyone's mean and spread on that day, as if independent."""
        days = self._days_until(on)
        shares = np.array([np.interp(days, _LATER_DAYS, one) for one in np.eye(len(_LATER_DAYS))])
        # Measured from their own average, players err in opposite ways.
        averaged = np.count_nonzero(self.days[-1] - self.last_days <= AVERAGED_DAYS)
        variances = shares @ self.later_variances / (1 - 1 / averaged)
        return np.array([shares @ self.later_means, np.sqrt(variances)])


def _moments(games: Fixtures, players: int) -> list[int]:
    """When to note the ratings, as numbers of games played. The last is after them all."""
    count = min(_MOST_MOMENTS, _MOST_RATINGS_KEPT // players)
    first = games.days.searchsorted(games.days[-1] - _HISTORY_DAYS)
    spaced = np.linspace(max(first, 1), len(games), count).astype(int)
    if games.days[-1] - games.days[0] >= WEEK:  # a shorter league is followed game by game
        spaced = games.days.searchsorted(games.days[spaced - 1], "right")
    evenings = games.days.searchsorted(games.days[-1] - np.arange(WEEK + 1), "right")
    return sorted({*spaced.tolist(), *evenings.tolist()} - {0})


def _follow(model: Filter, games: Fixtures, moments: Sequence[int]) -> Iterator[Floats]:
    """Teach the filter every game, and give its `skills` at each of these moments."""
    due = list(reversed(moments))
    for stage in games.stages():
        start = stage.start
        while due[-1] < stage.stop:  # on a copy, since splitting a stage would change the outcome
            if start == stage.start or games.days[stage.start] < games.days[stage.stop - 1]:
                part_way, start = deepcopy(model), stage.start
            part_way.learn(games[start : due[-1]])
            start = due.pop()
            yield np.array(part_way.skills())
        model.learn(games[stage])
        if due[-1] == stage.stop:
            due.pop()
            yield np.array(model.skills())


def _as_ratings(means: Floats, spreads: Floats) -> Floats:
    skills = means[..., None] + spreads[..., None] * [0, -REACH, REACH]
    return AVERAGE_RATING + RATING_PER_LOG_ODDS * skills
