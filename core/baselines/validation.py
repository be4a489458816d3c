"""Cross-validation: each row is guessed by a rule that was built without it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.analysis.features import Categories
from core.baselines.target import Target
from core.parsing.cells import Codes, Flags
from core.stats.arrays import Floats

_FOLDS = 10
_SEED = 0
_FEWEST_LONE_VALUES = 5  # to say anything about a value that is new
_LONE_WEIGHT = 0.5  # in rows, so that it settles only ties
_MARGINS_WEIGHT = 2  # in rows, for a cell of a pair


class Sorter(Protocol):
    """Sorts all of the rows into levels, in a way that it learns from some."""

    def levels(self, training: Flags, /) -> tuple[Codes, Sequence[object]]: ...


@dataclass(frozen=True)
class Crossed:
    """Two columns, with a level for each mix of theirs."""

    first: Sorter
    second: Sorter

    def levels(self, training: Flags) -> tuple[Codes, range]:
        cells, down, across = self.grid(training)
        return cells, range(down * across)

    def grid(self, training: Flags) -> tuple[Codes, int, int]:
        (down, rows), (across, columns) = self.first.levels(training), self.second.levels(training)
        return down * len(columns) + across, len(rows), len(columns)


def deal_folds(classes: Codes) -> list[Flags]:
    """The rows that each fold holds out. Each class is dealt evenly, so all folds share P(y)."""
    shuffled = np.random.default_rng(_SEED).permutation(len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty_like(classes)
    folds[by_class] = np.arange(len(classes)) % _FOLDS
    return [folds == fold for fold in range(_FOLDS)]


def guessed_right(
    sorter: Sorter, target: Target, folds: list[Flags], *, balanced: bool = False
) -> Flags:
    """Which rows the rule "the commonest class at this level" gets right when they are held out.

    If `balanced`, a row's vote is divided by the size of its class.
    """
    guesses = np.empty_like(target.classes)
    weights = 1 / np.bincount(target.classes) if balanced else 1
    for held_out in folds:
        levels, votes = _votes(sorter, target, ~held_out)
        # Classes run commonest first, so a tie or a level with no votes falls back on the majority.
        guesses[held_out] = (votes * weights).argmax(axis=1)[levels[held_out]]
    return np.asarray(guesses == target.classes)


def votes_for_a_new_value(table: Codes) -> Floats:
    """A new value is most like those seen once (Good, 1953), as a new cabin is no blank one."""
    lone = table[:-1][table[:-1].sum(axis=1) == 1]
    return np.asarray(lone.sum(axis=0) * (len(lone) >= _FEWEST_LONE_VALUES) / max(len(lone), 1))


def _votes(sorter: Sorter, target: Target, training: Flags) -> tuple[Codes, Floats]:
    """Each row's level, and each level's rows by class, with a little for a thin one to go on."""
    if isinstance(sorter, Crossed):
        cells, down, across = sorter.grid(training)
        grid = target.count_by(cells, down * across, training).reshape(down, across, -1)
        # What the two columns would say if they were independent, as in naive Bayes.
        alone = (grid.sum(axis=1)[:, None] + 1) * (grid.sum(axis=0) + 1) / (grid.sum((0, 1)) + 1)
        votes = grid + _MARGINS_WEIGHT * alone / alone.sum(axis=2, keepdims=True)
        return cells, votes.reshape(down * across, -1)
    levels, values = sorter.levels(training)
    table = target.count_by(levels, len(values), training)
    if isinstance(sorter, Categories):
        return levels, table + _LONE_WEIGHT * votes_for_a_new_value(table)
    return levels, table.astype(np.float64)
