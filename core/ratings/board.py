"""Puts a field in order, and finds where that order parts from raw win rates."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

import numpy as np

from core.models import DrawRule, Tally
from core.parsing.names import MENTION, name_key
from core.ratings.entrants import Entrants
from core.ratings.errors import DoublesError, nothing_to_rank
from core.ratings.pooling import pool
from core.ratings.results import Rates
from core.ratings.skills import IDLE_DAYS, Skills
from core.ratings.strength import Convergence, fit_strengths
from core.stats.arrays import Floats
from core.stats.intervals import Interval

SETTLING_GAMES = 10

Away = Literal["idle", "retired", "unlisted"]  # the last are shown only when they are asked for
_ORDER = None, *get_args(Away)


@dataclass(frozen=True, slots=True)
class Place:
    """One player's row in a ranking."""

    rank: int  # from 1. Equal estimates share one
    player: int  # their number in the field
    name: str
    tally: Tally
    raw: float
    estimate: float
    interval: Interval
    chance_best: float
    schedule: float | None  # for strengths, the mean estimate of the opponents met
    group: int  # from 1, in order of their best. No chain of games links two groups
    last_played: date | None = None  # for form
    away: Away | None = None  # why they come after everyone who still plays
    provisional: bool = False  # too few games for their figure to have settled
    climb: int = 0  # places gained since `Drifting.since`

    def is_idle(self, on: date) -> bool:
        """`Skills.is_idle` on a later day, by which the whole league may have stopped."""
        return (on - self.last_played).days > IDLE_DAYS if self.last_played else bool(self.away)


@dataclass(frozen=True)
class LearnedPrior:
    mean: float
    weight: float  # in games


@dataclass(frozen=True)
class Matchup:
    chance: float
    interval: Interval
    tally: Tally | None  # of their own games, for the first of the two, if those are known


@dataclass(frozen=True)
class Sampling:
    convergence: Convergence
    shape: float
    unranked_opponents: int
    matchup: Matchup | None


@dataclass(frozen=True)
class Listing:
    """Whom a ladder ranks. Everyone's games count towards the ratings all the same."""

    retired: Collection[str] = ()
    members_only: bool = False
    season: Entrants | None = None  # those who have played in it, with its tallies

    def tallies(self, skills: Skills) -> list[Tally]:
        if self.season is None:
            return skills.tallies()
        played = dict(zip(map(skills.who, self.season.names), self.season.tallies, strict=True))
        return [played.get(skills.who(name), Tally()) for name in skills.names]

    def absences(self, skills: Skills, tallies: Sequence[Tally]) -> dict[int, Away]:
        found = self.kept_off(skills)
        for player, tally in enumerate(tallies):
            if not tally.games:
                found[player] = "unlisted"
            elif skills.is_idle(player):
                found.setdefault(player, "idle")
        return found

    def kept_off(self, field: Skills | Entrants) -> dict[int, Away]:
        """Those whom a manager has taken out of the running."""
        retired, found = {*map(field.who, self.retired)}, dict[int, Away]()
        for player, name in enumerate(field.names):
            if self.members_only and not MENTION.fullmatch(name):
                found[player] = "unlisted"
            elif field.who(name) in retired:
                found[player] = "retired"
        return found


EVERYONE = Listing()


@dataclass(frozen=True)
class Drifting:
    as_of: date | None  # the latest game's date
    since: date | None = None
    listing: Listing = EVERYONE


@dataclass(frozen=True)
class Board:
    """A ranking, and how it was reached."""

    places: Sequence[Place]  # best first
    fit: LearnedPrior | Sampling | Drifting
    idle: int  # players who are left out, having no game that counts

    @property
    def groups(self) -> int:
        return max((place.group for place in self.places), default=0)

    @property
    def idle_rival(self) -> Place | None:
        """Whoever would be at the top if they were not idle."""
        best = max(self.places, key=lambda place: place.estimate)
        return best if best.away else None

    def overtaking(self, among: slice) -> tuple[Place, Place] | None:
        """Someone, and the best raw rate that they outrank. It is in `among` if any is."""
        overtaken, lowest_raw = [], self.places[0].raw
        for index, place in enumerate(self.places):
            if place.raw > lowest_raw:
                overtaken.append((among.start <= index < among.stop, place.raw, -index))
            lowest_raw = min(lowest_raw, place.raw)
        if not overtaken:
            return None
        lower = self.places[-max(overtaken)[-1]]
        return next(place for place in self.places if place.raw < lower.raw), lower


def rank_by_rate(field: Entrants, rule: DrawRule, without: Collection[int] = ()) -> Board:
    """Rank by estimated true win rate, whoever the opponents were."""
    players, idle = _active(field, rule, without)
    wins, losses = np.array([field.tallies[player].counted(rule) for player in players]).T
    pooled = pool(wins, losses)
    places = _places(field, rule, players, pooled.rates, [None] * len(players), [0] * len(players))
    prior = LearnedPrior(pooled.group_mean, pooled.prior_weight)
    return Board(places, prior, idle)


def rank_by_strength(
    field: Entrants, rule: DrawRule, pair: Sequence[int] = (), without: Collection[int] = ()
) -> Board:
    """Rank by win rate against the whole field, allowing for who played whom.

    `pair` asks for the chance that one player beats another. Both must have played.
    """
    if field.doubles:
        raise DoublesError
    players, idle = _active(field, rule, without)
    meetings = field.meetings(players, rule)
    found = fit_strengths(meetings, len(players))
    matchup = None
    if len(pair) == 2:
        chance, interval = found.chance_to_beat(*map(players.index, pair))
        matchup = Matchup(chance, interval, field.met.between(*pair))
    schedules, groups = found.schedules.tolist(), meetings.groups.tolist()
    return Board(
        _places(field, rule, players, found.rates, schedules, groups),
        Sampling(found.convergence, found.shape, meetings.players - len(players), matchup),
        idle,
    )


def rank_by_form(
    skills: Skills, since: date | None, listing: Listing, named: Sequence[int]
) -> Board:
    """Rank by rating at the latest game, with those who are away last. A draw counts as half."""
    tallies, ever, ratings = listing.tallies(skills), skills.tallies(), skills.ratings()[-1]
    away, numbers, places = listing.absences(skills, tallies), dict[int, int](), list[Place]()
    active = [player for player in range(len(tallies)) if player not in away]
    chances = skills.chances_best(active).tolist() if active else [0.0] * len(tallies)
    # Beside a settled winning record, a few games lead only if they are surely better.
    settled = [one for one in active if ever[one].games >= SETTLING_GAMES]
    best, may_lead = max(settled, key=lambda one: ratings[one, 0], default=None), {*active}
    if best is not None and ever[best].wins >= ever[best].losses:
        may_lead = {*settled, *(one for one in active if ratings[one, 1] > ratings[best, 0])}
    earlier = _ranks(skills.means_on(since), away, may_lead) if since else {}
    for player, rank in _ranks(skills.means[-1], away, may_lead).items():
        if away.get(player) == "unlisted" and player not in named:
            continue
        tally, (estimate, low, high) = tallies[player], ratings[player].tolist()
        places.append(
            Place(
                rank=min(rank, len(places) + 1),
                player=player,
                name=skills.names[player],
                tally=tally,
                raw=(tally.wins + tally.draws / 2) / max(tally.games, 1),
                estimate=estimate,
                interval=Interval(low, high),
                chance_best=chances[player],
                schedule=None,
                group=numbers.setdefault(int(skills.groups[player]), len(numbers) + 1),
                last_played=skills.date_of(skills.last_days[player]),
                away=away.get(player),
                provisional=ever[player].games < SETTLING_GAMES,
                climb=earlier.get(player, rank) - rank,
            )
        )
    return Board(places, Drifting(skills.as_of, since, listing), idle=0)


def _ranks(means: Floats, away: Mapping[int, Away], may_lead: Collection[int]) -> dict[int, int]:
    """The ranks of those who have played, best first. Equal ratings share one."""
    players = np.flatnonzero(np.isfinite(means)).tolist()
    players.sort(key=lambda one: (_ORDER.index(away.get(one)), -means[one]))
    leader = next((one for one in players if one in may_lead), None)
    ranks: dict[int, int] = {}
    rank, above = 0, math.inf
    for player in sorted(players, key=lambda one: one != leader):
        if not math.isclose(means[player], above, abs_tol=1e-8):
            rank = len(ranks) + 1
        ranks[player], above = rank, means[player]
    return ranks


def _active(field: Entrants, rule: DrawRule, without: Collection[int]) -> tuple[list[int], int]:
    """Those to rank, and how many have no game that counts."""
    played = [player for player, tally in enumerate(field.tallies) if any(tally.counted(rule))]
    if not (players := [player for player in played if player not in without]):
        raise nothing_to_rank()
    # By name, so that the order of rows cannot change the draws.
    players.sort(key=lambda player: name_key(field.names[player]))
    return players, len(field.names) - len(played)


def _places(
    field: Entrants,
    rule: DrawRule,
    players: Sequence[int],
    rates: Rates,
    schedules: Sequence[float | None],
    groups: Sequence[int],
) -> list[Place]:
    places: list[Place] = []
    numbers: dict[int, int] = {}
    few = np.array([sum(field.tallies[one].counted(rule)) < SETTLING_GAMES for one in players])
    # Beside a settled record, a few games count only for what they are sure to show.
    merits = rates.means if few.all() else np.where(few, rates.intervals[:, 0], rates.means)
    for row in np.argsort(-merits, kind="stable").tolist():
        player, estimate = players[row], float(rates.means[row])
        wins, losses = field.tallies[player].counted(rule)
        tied = bool(places) and places[-1].estimate == estimate
        places.append(
            Place(
                rank=places[-1].rank if tied else len(places) + 1,
                player=player,
                name=field.names[player],
                tally=field.tallies[player],
                raw=wins / (wins + losses),
                estimate=estimate,
                interval=Interval(*rates.intervals[row].tolist()),
                chance_best=float(rates.chances_best[row]),
                schedule=schedules[row],
                group=numbers.setdefault(groups[row], len(numbers) + 1),
                provisional=bool(few[row]),
            )
        )
    return places
