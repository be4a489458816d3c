"""Compares the groups of one record: two head to head, or many with a guard against luck."""

import operator
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from core.games.grouping import GroupName, group_games
from core.games.model import GameColumns
from core.models import CarriedTotals, DrawRule, Tally
from core.ratings.performance import Performance, performance
from core.stats.arrays import Floats
from core.stats.beta import Prior
from core.stats.comparison import compare
from core.stats.estimate import Estimate, estimate
from core.stats.groups import Standing, compare_groups
from core.stats.levels import levels_differ
from core.stats.standouts import FALSE_ALARM_RATE

_MOST_NAMED_STANDOUTS = 4
_EDGE = 0.001  # the nearest that a prior's centre comes to 0 or 1


@dataclass(frozen=True)
class Part:
    name: GroupName
    estimate: Estimate
    performance: Performance | None
    stands_out: Standing | None = None


@dataclass(frozen=True)
class Nearest:
    """The group that is closest to standing out."""

    part: Part
    games_needed: int | None  # in a group, for such a gap to show. None if more would not do it
    groups_differ: bool  # all together they vary by more than luck, though none does alone


@dataclass(frozen=True)
class Split:
    count: int  # of groups
    shown: tuple[Part, ...]  # one page of them
    overall: Estimate  # of the games in any group
    left_out: int  # games that are in none
    standouts: tuple[Part, ...]  # the clearest few, clearest first
    standout_count: int
    nearest: Nearest | None  # if there are many groups and none stands out


def split_record(
    games: GameColumns,
    totals: Sequence[CarriedTotals],
    by: str,
    prior: Prior,
    rule: DrawRule,
    page: int,
    page_size: int,
) -> Split:
    """Groups with an order are paged from the last. Others go standouts first, then by size."""
    grouping = group_games(games, totals, by)
    buckets, left_out = grouping.named, grouping.blank.tally(games).games
    if len(buckets) == 1 and left_out:  # a lone tag is compared with the untagged games
        buckets, left_out = [*buckets, grouping.blank], 0
    tallies = [bucket.tally(games) for bucket in buckets]
    whole = sum(tallies, Tally())
    overall = estimate(whole, prior, draw_rule=rule)
    standings: list[Standing | None] = [None] * len(buckets)
    if len(buckets) > 2:
        # Pulled towards 50%, every short month of a strong player would look like a bad one.
        prior = replace(prior, mean=min(max(round(overall.mean, 3), _EDGE), 1 - _EDGE))
        start = prior.distribution
        groups = compare_groups([start.after(tally, rule) for tally in tallies], start)
        standings = [group.stands_out for group in groups]

    def part(place: int) -> Part:
        bucket = buckets[place]
        result = estimate(tallies[place], prior, draw_rule=rule)
        return Part(bucket.name, result, performance(games.rated(bucket.rows)), standings[place])

    places = list(range(len(buckets)))
    if grouping.ordered:
        places.reverse()
    elif len(places) > 2:
        places.sort(key=lambda place: (standings[place] is None, -tallies[place].games))
    first = min(page - 1, max(len(places) - 1, 0) // page_size) * page_size
    shown = places[first : first + page_size]

    counted = np.array([tally.counted(rule) for tally in tallies], np.float64).reshape(-1, 2)
    clearest = _clearest_first(counted)
    marked = [place for place in clearest if standings[place]]
    nearest = None
    if len(buckets) > 2 and not marked:
        nearest = _nearest(part(clearest[0]), whole, counted)
    return Split(
        count=len(buckets),
        shown=tuple(map(part, sorted(shown) if grouping.ordered else shown)),
        overall=overall,
        left_out=left_out,
        standouts=tuple(map(part, marked[:_MOST_NAMED_STANDOUTS])),
        standout_count=len(marked),
        nearest=nearest,
    )


def _clearest_first(counted: Floats) -> list[int]:
    """By how many standard errors each group's rate lies from that of the others."""
    wins, sizes = counted[:, 0], counted.sum(axis=1)
    total = max(float(sizes.sum()), 1)
    excess = wins - sizes * wins.sum() / total
    distances = np.abs(excess) / np.sqrt(np.maximum(sizes * (total - sizes), 1))
    return [int(place) for place in np.argsort(-distances, kind="stable")]


def _nearest(part: Part, whole: Tally, counted: Floats) -> Nearest:
    own = part.estimate
    others = Tally(*map(operator.sub, astuple(whole), astuple(own.tally)))
    rest = own.prior.distribution.after(others, own.draw_rule)
    more = compare(own.posterior, rest, 1 - FALSE_ALARM_RATE / len(counted)).games_to_settle
    return Nearest(
        part,
        games_needed=own.tally.games + more.a if more and more.a else None,
        groups_differ=bool(counted.any()) and levels_differ(counted, FALSE_ALARM_RATE),
    )
