"""Counts a record's games by two details, and estimates every matchup."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core.analysis.features import ValueRange
from core.analysis.grouping import GameGroup, Level, group_games
from core.analysis.openings import by_family, holds_openings
from core.games.details import CALENDAR, Field
from core.games.model import Games
from core.games.roles import OPENINGS, OWN_PICKS, THEIR_PICKS, first_fitting
from core.models import DrawRule, Tally
from core.parsing.cells import Cells
from core.plots.specs import MOST_ACROSS, MOST_DOWN
from core.stats.arrays import Floats
from core.stats.matchups import Rate, against_field, chance_highest, draw_rates

RECENT_GAMES = 100
SURE, LIKELY = 0.95, 0.75  # chances of being the best row or the worst column

_MOST_ROWS, _MOST_COLUMNS = 16, 32  # in the model, which tells more apart than the map can show
_OPPONENTS = [*THEIR_PICKS, Field.OPPONENT]


@dataclass(frozen=True)
class Axes:
    """The details on a table's rows and columns. One is None if the record has only the other."""

    rows: str | None
    columns: str | None
    asked_for: tuple[str, ...] = ()  # those that the user named

    @classmethod
    def among(cls, names: list[str], rows: str | None, columns: str | None) -> Self:
        """The axes that were asked for, with any other told from a record's headers."""
        asked_for = tuple(name for name in (rows, columns) if name)
        spare = [name for name in names if name not in asked_for]
        rows = rows or first_fitting(spare, [*OWN_PICKS, *OPENINGS, Field.TAG])
        # The players choose an opening between them, so what matters is which side one had.
        first = [Field.SIDE] if rows and first_fitting([rows], OPENINGS) else []
        return cls(
            rows, columns or first_fitting(spare, [*first, *_OPPONENTS, Field.SIDE]), asked_for
        )

    @property
    def names(self) -> list[str]:
        return [name for name in (self.rows, self.columns) if name]

    @property
    def rows_are_brought(self) -> bool:
        return bool(self.rows and first_fitting([self.rows], OWN_PICKS))

    @property
    def one_sided(self) -> list[str]:
        """The details that belong to one of a game's two players."""
        return [name for name in self.names if first_fitting([name], OWN_PICKS + THEIR_PICKS)]

    @property
    def columns_are_opponents(self) -> bool:
        return bool(self.columns and first_fitting([self.columns], _OPPONENTS))


@dataclass(frozen=True)
class Margin:
    """A row against the recent field, or a column against the rows that were lately used."""

    level: Level  # None for the pooled rarest, and for the whole of a missing axis
    tally: Tally
    share: float  # of the recent games
    rate: Rate
    chance: float | None  # that it is the best row, or the worst column. A pool is neither


@dataclass(frozen=True)
class MatchupCell:
    tally: Tally
    rate: Rate


@dataclass(frozen=True)
class MatchupTable:
    """The win rate of each row against each column, with the best picks and the worst threats."""

    axes: Axes
    rows: list[Margin]  # those on the map
    columns: list[Margin]
    cells: list[list[MatchupCell]]
    rows_go_down: bool
    picks: list[Margin]  # best first, on the map or not
    threats: list[Margin]  # the columns likewise, worst first
    recent: int  # how many games make up the field
    pilots: int

    @property
    def tally(self) -> Tally:
        return sum((row.tally for row in self.rows), Tally())

    @property
    def lead(self) -> Margin:
        """The main finding: the best pick, or with no choice the worst matchup."""
        picks, threats = self.picks, self.threats
        return (picks if len(picks) > 1 else threats if len(threats) > 1 else self.rows)[0]

    @property
    def weakest_is_clear(self) -> bool:
        return len(self.threats) > 1 and (self.threats[0].chance or 0) >= LIKELY


@dataclass(frozen=True)
class _ModelAxis:
    """One axis of the model, commonest first."""

    name: str | None
    levels: list[Level]
    counts: Floats  # the wins, losses and draws of each level
    recent: Floats
    rates: Floats  # by draw and level
    sign: int  # 1 where the highest rate is sought, and −1 for the lowest

    def margin(self, places: list[int], chance: float | None = None) -> Margin:
        counts = self.counts[places]
        return Margin(
            self.levels[places[0]] if len(places) == 1 else None,
            _tally(counts),
            float(self.recent[places].sum() / self.recent.sum()),
            Rate.of(np.average(self.rates[:, places], axis=1, weights=counts.sum(axis=1))),
            chance,
        )

    def ranked(self) -> list[Margin]:
        named = [at for at, level in enumerate(self.levels) if level is not None]
        if not named:
            return []
        chances = chance_highest(self.sign * self.rates[:, named]).tolist()
        margins = (self.margin([at], chance) for at, chance in zip(named, chances, strict=True))
        return sorted(margins, key=lambda margin: -self.sign * margin.rate.mean)

    def shown(self, most: int, ranked: list[Margin]) -> list[list[int]]:
        """The places in each margin of the map: rows best first, and columns commonest first.

        The best row and the worst column are never pooled, however rare.
        """
        named = [at for at, level in enumerate(self.levels) if level is not None]
        if len(self.levels) > most:
            first = self.levels.index(ranked[0].level)
            named = sorted([first, *(at for at in named if at != first)][: most - 1])
        if self.name in (*CALENDAR, Field.HALF) or isinstance(self.levels[0], ValueRange):
            named.sort(key=lambda at: self.levels[at] or "")
        else:
            by = self.rates.mean(axis=0) if self.sign > 0 else self.recent
            named.sort(key=lambda at: -by[at])
        pooled = [at for at in range(len(self.levels)) if at not in named]
        return [[at] for at in named] + [pooled] * bool(pooled)


def tabulate(
    games: Games, axes: Axes, rule: DrawRule, beta: float, *, pooled: bool = False
) -> MatchupTable | None:
    """The table of these games, or None if none has the details.

    An axis that was not asked for is dropped if that helps. `pooled` games name their pilots
    in `Field.PLAYER`.
    """
    for name in axes.names:
        # Whoever asks for ECO by name wants the codes.
        if holds_openings(name) and not (name == "ECO" and name in axes.asked_for):
            games = by_family(games, name)
    for tried in dict.fromkeys([axes, replace(axes, columns=None), replace(axes, rows=None)]):
        usable = tried.names and set(axes.asked_for) <= set(tried.names)
        if usable and (groups := group_games(games, tried.names + [Field.PLAYER] * pooled).groups):
            return _table(groups, tried, rule, beta)
    return None


def _table(groups: list[GameGroup], axes: Axes, rule: DrawRule, beta: float) -> MatchupTable:
    tallies = np.array([(g.tally.wins, g.tally.losses, g.tally.draws) for g in groups], np.float64)
    sizes = tallies.sum(axis=1)
    lately = _recent_games(groups, sizes)
    # What is common now counts for as much as what has been common all along.
    weights = (sizes / sizes.sum() + lately / lately.sum()).tolist()
    row_levels, row_of = _commonest(
        [g.levels[0] if axes.rows else None for g in groups], weights, _MOST_ROWS
    )
    column_levels, column_of = _commonest(
        [g.levels[len(axes.names) - 1] if axes.columns else None for g in groups],
        weights,
        _MOST_COLUMNS,
    )
    shape = len(row_levels), len(column_levels)
    counts, recent = np.zeros((*shape, 3)), np.zeros(shape)
    np.add.at(counts, (row_of, column_of), tallies)
    np.add.at(recent, (row_of, column_of), lately)

    pilots = Cells.of([str(g.levels[len(axes.names) :]) for g in groups])
    counted = np.zeros((len(pilots.texts), *shape, 2))
    places = pilots.codes.tolist(), row_of, column_of
    np.add.at(counted, places, [g.tally.counted(rule) for g in groups])
    rates = draw_rates(counted[..., 0], counted[..., 1], beta)
    used, met = recent.sum(axis=1), recent.sum(axis=0)
    rows = _ModelAxis(axes.rows, row_levels, counts.sum(axis=1), used, against_field(rates, met), 1)
    columns = _ModelAxis(
        axes.columns, column_levels, counts.sum(axis=0), met, against_field(rates.mT, used), -1
    )

    picks, threats = rows.ranked(), columns.ranked()
    rows_go_down = (shape[1] <= MOST_ACROSS and shape[0] > shape[1]) or not axes.columns
    row_places = rows.shown(MOST_DOWN if rows_go_down else MOST_ACROSS, picks)
    column_places = columns.shown(MOST_DOWN, threats)
    return MatchupTable(
        axes,
        _margins(rows, row_places, picks),
        _margins(columns, column_places, threats),
        [[_cell(counts, rates, row, column) for column in column_places] for row in row_places],
        rows_go_down,
        picks,
        threats,
        round(lately.sum()),
        len(pilots.texts),
    )


def _recent_games(groups: Sequence[GameGroup], sizes: Floats) -> Floats:
    """Each group's part of the latest games. Totals come before those, and fill any room left."""
    in_order = np.array([len(group.rows) for group in groups])
    owners = np.repeat(np.arange(len(groups)), in_order)
    latest = owners[np.argsort([row for group in groups for row in group.rows])[-RECENT_GAMES:]]
    carried = sizes - in_order
    room = min((RECENT_GAMES - len(latest)) / max(carried.sum(), 1), 1)
    return np.asarray(np.bincount(latest, minlength=len(groups)) + room * carried)


def _commonest(
    levels: Sequence[Level], weights: Sequence[float], most: int
) -> tuple[list[Level], list[int]]:
    """The commonest levels, then None for any others. And each given level's place among them."""
    totals: defaultdict[Level, float] = defaultdict(float)
    for level, weight in zip(levels, weights, strict=True):
        totals[level] += weight
    kept = sorted(totals, key=lambda level: -totals[level])
    if len(kept) > most:
        kept[most - 1 :] = [None]
    places = {level: at for at, level in enumerate(kept)}
    return kept, [places.get(level, most - 1) for level in levels]


def _margins(axis: _ModelAxis, shown: list[list[int]], ranked: list[Margin]) -> list[Margin]:
    by_level = {margin.level: margin for margin in ranked}
    return [by_level.get((margin := axis.margin(places)).level, margin) for places in shown]


def _cell(counts: Floats, rates: Floats, rows: list[int], columns: list[int]) -> MatchupCell:
    """Pooled cells are averaged by their games, or evenly if none has any."""
    own = counts[rows][:, columns].reshape(-1, 3)
    draws = rates[:, rows][:, :, columns].reshape(len(rates), -1)
    weights = own.sum(axis=1) if own.any() else None
    return MatchupCell(_tally(own), Rate.of(np.average(draws, axis=1, weights=weights)))


def _tally(counts: Floats) -> Tally:
    return Tally(*map(int, counts.reshape(-1, 3).sum(axis=0)))
