"""Sorts games into groups by any number of their columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.analysis.features import (
    DEFAULT_BINS,
    Categories,
    Measurements,
    Unusable,
    ValueRange,
    read_feature,
)
from core.analysis.habits import HABITS
from core.games.details import LABELS, SEATS, Field, value_key
from core.games.model import Games
from core.models import Tally
from core.parsing.cells import Cells, Codes, Labels
from core.parsing.text import fold

Level = str | ValueRange | None  # None for the games that have no value

IN_TIME = Field.HALF, Field.SEASON, Field.MONTH, Field.WEEK, Field.DAY


@dataclass
class GameGroup:
    levels: tuple[Level, ...]  # one for each column
    rows: list[int] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class Grouping:
    groups: list[GameGroup]  # by time or size of value where there is one, else alphabetical
    rest: GameGroup  # the games that lack a value
    ordered: bool  # whether the first column has such an order
    ambiguous_dates: list[str]  # columns of dates such as 03/04/2024, which are left as labels


@dataclass(frozen=True)
class _Axis:
    levels: Sequence[Level]
    codes: Codes  # each game's level, then each carried total's; −1 for none
    ordered: bool
    ambiguous_dates: bool = False


def group_games(games: Games, by: Sequence[str]) -> Grouping:
    """One group for each mix of values, with numbers and dates binned.

    Carried totals join a group if they name its values.
    """
    axes = [_axis(games, name) for name in by]
    rest, groups = GameGroup((None,) * len(by)), {}
    for row, codes in enumerate(zip(*(axis.codes.tolist() for axis in axes), strict=True)):
        if codes not in groups:
            levels = (axis.levels[code] for axis, code in zip(axes, codes, strict=True))
            groups[codes] = rest if -1 in codes else GameGroup(tuple(levels))
        if row < len(games):
            groups[codes].rows.append(row)
        else:
            groups[codes].tally += games.totals[row - len(games)].tally
    named = [groups[codes] for codes in sorted(groups) if -1 not in codes]
    for group in (*named, rest):
        group.tally += Tally.of("".join([games.results[row] for row in group.rows]))
    ambiguous = [name for name, axis in zip(by, axes, strict=True) if axis.ambiguous_dates]
    return Grouping(named, rest, axes[0].ordered, ambiguous)


def _axis(games: Games, name: str) -> _Axis:
    cells = games.column(name)
    if games.totals:
        cells = Cells.of([*cells, *(each.details.get(name, "") for each in games.totals)])
    if (order := HABITS.get(name)) and {*order, ""}.issuperset(cells.texts):
        places = np.array([order.index(text) if text else -1 for text in cells.texts], np.int64)
        return _Axis(order, places[cells.codes], ordered=True)
    in_time = name == Field.SEASON or (name in IN_TIME and name not in games.details)
    if in_time or name in (*LABELS, *SEATS) or not len(cells):
        keys = cells.map(lambda value: value_key(name, value, games.who))
        firsts = np.unique(keys.codes, return_index=True)[1]
        spellings = [cells.texts[code] for code in cells.codes[firsts].tolist()]
        return _in_order(spellings, keys.texts, keys.codes, ordered=in_time)

    feature = read_feature(name, cells, DEFAULT_BINS)
    if isinstance(feature, Categories | Measurements) and feature.ordered:
        codes, levels = feature.levels(np.ones(len(cells), dtype=np.bool_))
        return _Axis(levels, np.where(codes == len(levels) - 1, -1, codes), ordered=True)
    labels = Labels.of(cells)
    axis = _in_order([*labels.names, ""], [*labels.keys, ""], labels.codes, ordered=False)
    return replace(axis, ambiguous_dates=feature is Unusable.AMBIGUOUS_DATES)


def _in_order(spellings: list[str], keys: list[str], codes: Codes, *, ordered: bool) -> _Axis:
    """Each value goes by its first spelling."""
    order = [code for code, key in enumerate(keys) if key]
    if not ordered:
        order.sort(key=lambda code: fold(spellings[code]))
    places = np.full(len(keys), -1)
    places[order] = np.arange(len(order))
    return _Axis([spellings[code] for code in order], places[codes], ordered)
