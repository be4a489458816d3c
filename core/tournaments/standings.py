"""Ranks the entrants, as things stand or however the open fixtures end, and says what is sure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.models import Result, Tally
from core.parsing.cells import Flags
from core.stats.arrays import Floats
from core.tournaments.model import NOBODY, TieBreak
from core.tournaments.schedule import Fixture, Schedule

Endings: TypeAlias = NDArray[np.int8]  # by (fixture, scenario): one of the five codes below
Scores: TypeAlias = NDArray[np.int64]  # by (entrant, scenario)

WON, DRAWN, LOST, NEITHER, OPEN = range(5)  # for a fixture's first entrant
HUNDREDTHS = 100  # points are counted in these, so that those who are level are exactly so

_CODES = {Result.WIN: WON, Result.DRAW: DRAWN, Result.LOSS: LOST, None: NEITHER}
_MOST_SCENARIOS = 20_000  # that are all gone through, to find what is certain


@dataclass(frozen=True)
class Standing:
    entrant: int
    place: int  # from 1, and shared by those whom nothing parts
    points: float
    tally: Tally  # of fixtures
    # What parted them from a neighbour on the same points, and their figure in it.
    tie_break: tuple[TieBreak, float] | None = None


def standings(schedule: Schedule) -> list[Standing]:
    """Best first, and otherwise in seed order."""
    endings = endings_so_far(schedule.fixtures)
    figures = np.hstack(rank(schedule, endings)[0]).tolist()
    counts = (
        _added_up(schedule, endings, worth).ravel().tolist() for worth in np.eye(3, dtype=np.int64)
    )
    tallies = [Tally(wins, losses, draws) for wins, draws, losses in zip(*counts, strict=True)]
    rows = []
    for entrant, own in enumerate(figures):
        place, tie_break = 1 + sum(other > own for other in figures), None
        for at, rule in enumerate(_tie_breaks(schedule), 1):
            if any(other[:at] == own[:at] and other[at] != own[at] for other in figures):
                tie_break = rule, own[at] / (1 if rule is TieBreak.WINS else HUNDREDTHS)
        rows.append(Standing(entrant, place, own[0] / HUNDREDTHS, tallies[entrant], tie_break))
    return sorted(rows, key=lambda row: row.place)


def endings_so_far(fixtures: Sequence[Fixture], scenarios: int = 1) -> Endings:
    codes = [[_CODES[one.result] if one.ending else OPEN] for one in fixtures]
    return np.repeat(np.array(codes, np.int8), scenarios, axis=1)


def rank(schedule: Schedule, endings: Endings) -> tuple[list[Scores], Scores]:
    """The points and each tie-break's figure, then one number that ranks as they do together."""
    worth = _worth(schedule)
    figures = [order := _added_up(schedule, endings, worth)]
    for rule in _tie_breaks(schedule):
        if rule is TieBreak.WINS:
            figures.append(_added_up(schedule, endings, np.array([1, 0, 0])))
        else:
            figures.append(_added_up(schedule, endings, worth, among=order))
        order = order * (figures[-1].max() + 1) + figures[-1]
    return figures, order


def shares_of_top(order: Scores, places: int) -> Floats:
    """How much of the top places each entrant has. Those who are level share what is left."""
    last_in = order.max(axis=0) if places == 1 else np.partition(order, -places, axis=0)[-places]
    above, level = order > last_in, order == last_in
    return np.asarray(above + level * ((places - above.sum(axis=0)) / level.sum(axis=0)))


def certainties(schedule: Schedule, places: int = 1) -> tuple[Flags, Flags]:
    """Who has clinched one of the top places, and who is out, if the open fixtures are played.

    It is never wrong. While a table has many left to play, it may know a little late.
    """
    if schedule.tournament.is_knockout:
        return _in_a_knockout(schedule, schedule.rounds - (places.bit_length() - 1))
    endings = endings_so_far(schedule.fixtures)
    open_, codes = endings[:, 0] == OPEN, [WON, LOST, *[DRAWN] * schedule.tournament.has_draws]
    if (scenarios := len(codes) ** (left := int(open_.sum()))) <= _MOST_SCENARIOS:
        endings = endings.repeat(scenarios, axis=1)
        endings[open_] = np.take(codes, np.indices([len(codes)] * left).reshape(left, scenarios))
        shares = shares_of_top(rank(schedule, endings)[1], places)
        return shares.min(axis=1) == 1, shares.max(axis=1) == 0
    win, _draw, loss = worth = _worth(schedule)
    pairs = [fixture.pair for fixture in schedule.fixtures if fixture.is_ready]
    now = _added_up(schedule, endings, worth).ravel()
    to_play = np.bincount(np.ravel(pairs), minlength=len(now))
    least, most = now + to_play * loss, now + to_play * win
    catches = most[None, :] >= least[:, None]  # by (entrant, rival), and each catches themselves
    return catches.sum(axis=1) <= places, (~catches).sum(axis=0) >= places


def _in_a_knockout(schedule: Schedule, rounds: int) -> tuple[Flags, Flags]:
    """Who has come through this many rounds, and who no longer can."""
    through, out = np.zeros((2, len(schedule.tournament.entrants) + 1), np.bool_)  # and `NOBODY`
    out[list(schedule.tournament.withdrawn)] = True
    for fixture in schedule.fixtures:
        if fixture.ending and fixture.round < rounds:
            out[[one for one in fixture.pair if one != fixture.winner]] = True
            through[fixture.winner] = fixture.round == rounds - 1
    return through[:NOBODY], (out & ~through)[:NOBODY]


def _tie_breaks(schedule: Schedule) -> Sequence[TieBreak]:
    return () if schedule.tournament.is_knockout else schedule.tournament.tie_breaks


def _worth(schedule: Schedule) -> Scores:
    return np.array([round(HUNDREDTHS * points) for points in schedule.tournament.scoring])


def _added_up(
    schedule: Schedule, endings: Endings, worth: Scores, among: Scores | None = None
) -> Scores:
    """Each entrant's total. With `among`, only fixtures between those who are level on it count."""
    win, draw, loss = worth
    by_seat = np.array([[win, draw, loss, loss, 0], [loss, draw, win, loss, 0]], np.int64)
    totals = np.zeros((len(schedule.tournament.entrants) + 1, endings.shape[1]), np.int64)
    for fixture, codes in zip(schedule.fixtures, endings, strict=True):
        if fixture.ending or fixture.is_ready:
            (first, second), earned = fixture.pair, by_seat.take(codes, axis=1)
            if among is not None:
                earned *= (among[first] == among[second]) & (NOBODY not in fixture.pair)
            totals[first] += earned[0]
            totals[second] += earned[1]
    return totals[:NOBODY]
