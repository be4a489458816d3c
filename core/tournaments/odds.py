"""Each entrant's chances, and what hangs on each coming fixture, from one simulation."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.errors import ShoritsuError
from core.forecasts.lineup import Lineup
from core.models import Result
from core.parsing.cells import Flags
from core.stats.arrays import Floats
from core.tournaments.model import Tournament
from core.tournaments.schedule import Fixture, Schedule
from core.tournaments.simulation import Simulation
from core.tournaments.standings import (
    DRAWN,
    HUNDREDTHS,
    LOST,
    WON,
    Endings,
    Scores,
    Standing,
    certainties,
    rank,
    shares_of_top,
    standings,
)

POINTS_MASS = 0.8

_UNSEEN = 1e-9  # stands for a chance that is open, though no simulation showed it
_FIXTURES_WEIGHED = 500  # the earliest, for the one that matters most


@dataclass(frozen=True)
class Stake:
    """A coming fixture, and the entrant whose chance it moves most."""

    fixture: Fixture
    weight: float  # the variance of the chances, over its results, summed over the entrants
    entrant: int
    chances: dict[Result, float]  # theirs, after each result that a simulation showed


@dataclass(frozen=True)
class Odds:
    """Arrays are by entrant. A chance is exactly 0 or 1 only if the standings make it certain."""

    schedule: Schedule
    standings: list[Standing]
    simulations: int
    title: Floats
    places: int
    top: Floats  # the chance of finishing within `places`
    # In a knockout, the chance of coming through each round. In a table, that of each place.
    spread: Floats
    expected_points: Floats
    points_intervals: Floats
    stakes: list[Stake]  # weightiest first. They are for `top` once the title `is_decided`

    @property
    def is_decided(self) -> bool:
        return bool(self.title.max() == 1) or self.schedule.is_over

    @property
    def order(self) -> list[int]:
        """The likeliest champion first."""
        return list(np.lexsort((-self.expected_points, -self.title)).tolist())


def odds_of(tournament: Tournament, lineup: Lineup, places: int = 1) -> Odds:
    """`lineup` already allows for every result but the supposed ones."""
    _check_places(tournament, places)
    schedule = Schedule(tournament)
    simulation = Simulation(schedule, lineup)

    def chances(shares: Floats | Flags, places: int) -> Floats:
        clinched, out = certainties(schedule, places)
        return np.where(clinched | out, clinched, shares.mean(axis=1).clip(_UNSEEN, 1 - _UNSEEN))

    titles: Floats | Flags
    tops: Floats | Flags
    if tournament.is_knockout:
        through, rounds = simulation.play_knockout(), schedule.rounds
        points: NDArray[np.integer] = through
        unit = tournament.scoring.win
        titles, tops = (through > rounds - count.bit_length() for count in (1, places))
        spread = np.transpose(
            [chances(through > number, 2 ** (rounds - 1 - number)) for number in range(rounds)]
        )
    else:
        figures, order = rank(schedule, simulation.play_table())
        points, unit, spread = figures[0], 1 / HUNDREDTHS, _places(order)
        titles, tops = (shares_of_top(order, count) for count in (1, places))
        if not schedule.is_over:
            spread = np.c_[chances(titles, 1), spread[:, 1:].clip(_UNSEEN, 1 - _UNSEEN)]
    title = chances(titles, 1)
    tail = round(simulation.size * (1 - POINTS_MASS) / 2)
    stakes = _stakes(schedule, simulation.endings, tops if title.max() == 1 else titles)
    return Odds(
        schedule,
        standings(schedule),
        simulation.size,
        title,
        places,
        title if places == 1 else chances(tops, places),
        spread,
        unit * points.mean(axis=1),
        (unit * np.sort(points, kind="stable")[:, [tail - 1, -tail - 1]]).round(2),
        sorted(stakes, key=lambda stake: -stake.weight),
    )


def _check_places(tournament: Tournament, places: int) -> None:
    if places >= len(tournament.entrants):
        raise ShoritsuError(
            "With {count:,} entrants, everyone is in the top {places:,}.",
            "Give a smaller number in {option[places]}.",
            count=len(tournament.entrants),
            places=places,
        )
    if tournament.is_knockout and places.bit_count() > 1:
        raise ShoritsuError(
            "A knockout has no top {places:,}, as those who lose in one round are level.",
            "Set {option[places]} to 2 for the final, 4 for the semi-finals, 8, and so on.",
            places=places,
        )


def _places(order: Scores) -> Floats:
    """By (entrant, place). Those who are level share the places that they fill."""
    count, finishers = len(order), (-order).argsort(axis=0)
    ranked, places = np.take_along_axis(order, finishers, 0), np.arange(count)[:, None]
    starts = np.diff(ranked, axis=0, prepend=-1) != 0
    first = np.maximum.accumulate(places * starts)
    after = np.minimum.accumulate(np.where(np.roll(starts, -1, 0), places + 1, count)[::-1])[::-1]
    rises, falls = (
        np.bincount(
            (finishers * (count + 1) + at).flat, (1 / (after - first)).flat, count**2 + count
        )
        for at in (first, after)
    )
    steps = (rises - falls).reshape(count, -1) / order.shape[1]
    return np.asarray(steps.cumsum(axis=1)[:, :count].round(9))


def _stakes(schedule: Schedule, endings: Endings, prizes: Floats | Flags) -> Iterator[Stake]:
    """For each pair's next fixture, the chances among the simulations in which it went each way."""
    coming: dict[frozenset[int], int] = {}
    for at, fixture in enumerate(schedule.fixtures):
        if fixture.is_ready and len(coming) < _FIXTURES_WEIGHED:
            coming.setdefault(frozenset(fixture.pair), at)
    rows, won = list(coming.values()), prizes.T.astype(np.float32)
    went = [endings[rows] == code for code in (WON, DRAWN, LOST)]
    counts = np.transpose([np.count_nonzero(each, axis=1) for each in went])
    sums = np.stack(
        [each.astype(np.float32) @ won for each in went], axis=1
    )  # by (fixture, result, entrant)
    after = (sums / np.maximum(counts, 1)[..., None]).clip(_UNSEEN, 1 - _UNSEEN)
    moves = (counts[..., None] * (after - prizes.mean(axis=1)) ** 2).sum(axis=1) / len(won)
    for at, moved, chances, seen in zip(rows, moves, after, counts, strict=True):
        entrant = int(moved.argmax())
        results = zip(
            (Result.WIN, Result.DRAW, Result.LOSS), chances[:, entrant], seen, strict=True
        )
        theirs = {result: float(chance) for result, chance, count in results if count}
        yield Stake(schedule.fixtures[at], float(moved.sum()), entrant, theirs)
