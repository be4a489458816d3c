"""Compares the groups of one record: two head to head, or many with a guard against luck."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from enum import Enum, auto
from typing import Literal

import numpy as np

from core.analysis.grouping import IN_TIME, GameGroup, Level, group_games
from core.analysis.habits import HABITS
from core.games.details import CALENDAR, Field
from core.games.model import Games
from core.games.roles import COINS, OPENINGS, OWN_PICKS, THEIR_PICKS, first_fitting
from core.models import DrawRule, Result, Tally
from core.ratings.performance import Performance, performance
from core.stats.arrays import Floats
from core.stats.beta import Prior
from core.stats.comparison import compare
from core.stats.estimate import Estimate, estimate
from core.stats.evidence import centred_on
from core.stats.groups import (
    FALSE_ALARM_RATE,
    TimeStrata,
    chances_of_highest,
    clearest_first,
    find_standouts,
    levels_differ,
)

Standing = Literal["above", "below"]

_STANDINGS: dict[int, Standing] = {1: "above", -1: "below"}
_MOST_NAMED_STANDOUTS = 4
_OF_TIME = {*IN_TIME, Field.DATE}


class Subjects(Enum):
    """What two sides are, which limits what a gap between them can mean."""

    RECORDS = auto()  # whose ratings may not be on one scale
    GROUPS = auto()
    GROUPS_IN_TURN = auto()  # so that a change of form may be all that parts them
    PERIODS = auto()  # which are over, and so cannot gain games
    HALVES = auto()  # the earlier, then the later


@dataclass(frozen=True)
class Subgroup:
    levels: tuple[Level, ...]  # one for each column that it is split by
    estimate: Estimate
    performance: Performance | None
    stands_out: Standing | None
    chance_best: float
    place: int  # among the groups as they were found


@dataclass(frozen=True)
class NearMiss:
    """The group that is closest to standing out."""

    part: Subgroup
    games_needed: int | None  # in a group, for such a gap to show. None if more would not do it
    groups_differ: bool  # all together they vary by more than luck, though none does alone


@dataclass(frozen=True)
class Split:
    """A record's groups, set against each other."""

    by: Sequence[str]  # the columns
    count: int  # of groups
    shown: tuple[Subgroup, ...]  # one page of them
    overall: Estimate  # of the games in any group
    left_out: int  # games that are in none
    standouts: tuple[Subgroup, ...]  # the clearest few, clearest first
    standout_count: int
    nearest: NearMiss | None  # if there are many groups and none stands out
    best: Subgroup  # the likeliest to have the highest rate
    ordered: bool  # by time or by size of value, rather than by estimate
    time_may_explain: bool  # the lead of the best, or a standout
    ambiguous_dates: list[str]

    @property
    def subjects(self) -> Subjects:
        if list(self.by) == [Field.HALF]:
            return Subjects.HALVES
        if self.by[0] in (*CALENDAR, Field.SEASON):
            return Subjects.PERIODS
        return Subjects.GROUPS_IN_TURN if self.time_may_explain else Subjects.GROUPS


def split_record(
    games: Games,
    by: Sequence[str],
    prior: Prior,
    rule: DrawRule,
    page: int,
    page_size: int,
) -> Split | None:
    """Estimate each group's win rate, and find any that stand out. None unless there are two.

    Groups with an order are paged from the last. Others go by estimate, highest first.
    """
    grouping = group_games(games, by)
    groups, left_out = grouping.groups, grouping.rest.tally.games
    if len(groups) == len(by) == 1 and left_out and _may_be_absent(by[0]):
        groups, left_out = [*groups, grouping.rest], 0
    if len(groups) < 2:
        return None
    tallies = [group.tally for group in groups]
    counted = np.array([tally.counted(rule) for tally in tallies], np.float64).reshape(-1, 2)
    whole = sum(tallies, Tally())
    overall = estimate(whole, prior, draw_rule=rule)
    standings: list[Standing | None] = [None] * len(groups)
    if len(groups) > 2:
        # Pulled towards 50%, every short month of a strong player would look like a bad one.
        prior = centred_on(prior, overall.mean)
        # The guard looks at the games alone, which no prior has pulled.
        standings = [*map(_STANDINGS.get, find_standouts(counted, FALSE_ALARM_RATE)[:, 0].tolist())]
    beliefs = counted + astuple(prior.distribution)
    chances = chances_of_highest(beliefs).tolist()

    yardstick = performance(games)

    def part(place: int) -> Subgroup:
        group = groups[place]
        result = estimate(tallies[place], prior, draw_rule=rule)
        rated = performance(games.take(np.array(group.rows, np.int64)), yardstick)
        return Subgroup(group.levels, result, rated, standings[place], chances[place], place)

    places = list(range(len(groups)))
    if grouping.ordered:
        places.reverse()
    elif len(places) > 2:
        means = (beliefs[:, 0] / beliefs.sum(axis=1)).tolist()
        places.sort(key=lambda place: (-means[place], -tallies[place].games))
    first = min(page - 1, (len(places) - 1) // page_size) * page_size
    shown = places[first : first + page_size]

    clearest = clearest_first(counted)
    marked = [place for place in clearest if standings[place]]
    nearest = None
    if len(groups) > 2 and not marked:
        nearest = _nearest(part(clearest[0]), whole, counted)
    named = marked[:_MOST_NAMED_STANDOUTS]
    best = int(np.argmax(chances))
    time_may_explain = _OF_TIME.isdisjoint(by) and _time_may_explain(
        games, rule, groups, [best, *named]
    )
    return Split(
        by=by,
        count=len(groups),
        shown=tuple(map(part, sorted(shown) if grouping.ordered else shown)),
        overall=overall,
        left_out=left_out,
        standouts=tuple(map(part, named)),
        standout_count=len(marked),
        nearest=nearest,
        best=part(best),
        ordered=grouping.ordered,
        time_may_explain=time_may_explain,
        ambiguous_dates=grouping.ambiguous_dates,
    )


def _may_be_absent(column: str) -> bool:
    """A game can lack a tag. One that lacks a side or a deck had one, and nobody noted it."""
    if column in (*Field, *HABITS):
        return column in (Field.TAG, Field.SEASON)
    return not first_fitting([column], [*OWN_PICKS, *THEIR_PICKS, *OPENINGS, *COINS])


def _time_may_explain(
    games: Games, rule: DrawRule, groups: Sequence[GameGroup], suspects: Sequence[int]
) -> bool:
    """Whether a change of form may explain a suspect's lead, among the grouped games that count."""
    counted = {result.value: Tally.of(result).counted(rule) for result in Result}
    rows = sorted(row for one in groups for row in one.rows if any(counted[games.results[row]]))
    strata = TimeStrata.of(np.array([counted[games.results[row]][0] for row in rows], np.float64))
    return any(
        strata.may_explain(np.flatnonzero(np.isin(rows, groups[place].rows))) for place in suspects
    )


def _nearest(part: Subgroup, whole: Tally, counted: Floats) -> NearMiss:
    own = part.estimate
    rest = own.prior.distribution.after(whole.without(own.tally), own.draw_rule)
    more = compare(own.posterior, rest, 1 - FALSE_ALARM_RATE / len(counted)).games_to_settle
    return NearMiss(
        part,
        games_needed=own.tally.games + more.a if more and more.a else None,
        groups_differ=bool(counted.any()) and levels_differ(counted, FALSE_ALARM_RATE),
    )
