"""Cuts a column of numbers or dates where the outcome changes, going by the training rows alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy import special

from core.analysis.features import Measurements, ValueRange
from core.baselines.target import Target
from core.parsing.cells import Codes, Flags
from core.stats.arrays import Floats

# The shares of the rows at which a cut may go. The far ones are for a rare class in a tail.
_TAILS = np.array([0.001, 0.002, 0.005])
_PLACES = np.r_[_TAILS, np.arange(1, 100) / 100, 1 - _TAILS[::-1]]
_PRIOR_ROWS = 1  # in each range, shared among the classes
_CUT_COST = 0.5  # of the log of the places, as neighbouring ones are much the same choice


@dataclass(frozen=True)
class ChosenCuts:
    column: Measurements
    target: Target
    edges: Codes  # of the slices between the places where a cut may go, among the column's values
    slices: Codes  # each row's. The blanks have the last
    _found: dict[bytes, Codes] = field(default_factory=dict)  # by the training rows

    @classmethod
    def of(cls, column: Measurements, target: Target) -> Self:
        edges = column.edges_at(_PLACES, target.everything)
        if len(column.values) <= len(_PLACES):
            edges = np.arange(len(column.values) + 1)
        return cls(column, target, edges, column.between(edges)[0])

    def levels(self, training: Flags) -> tuple[Codes, Sequence[ValueRange | None]]:
        key = np.packbits(training).tobytes()
        if key not in self._found:
            table = self.target.count_by(self.slices, len(self.edges), training)
            self._found[key] = self.edges[likeliest_ranges(table[:-1])]
        return self.column.between(self._found[key])


def likeliest_ranges(table: Codes) -> list[int]:
    """The edges that part slices (rows) into ranges, each with its own mix of classes (columns).

    Dynamic programming finds the best of all partitions, by Dirichlet-multinomial evidence, as in
    Scargle's (2013) Bayesian blocks. Each cut pays for the choice of its place.
    """
    slices, classes = table.shape
    running = np.r_[np.zeros((1, classes), np.int64), table.cumsum(axis=0)]
    ends, starts = np.tril_indices(slices + 1, -1)
    counts, rows = running[ends] - running[starts], running.sum(axis=1)
    scores = np.empty((slices + 1, slices + 1))
    scores[ends, starts] = (
        _log_rising(_PRIOR_ROWS / classes, counts).sum(axis=1)
        - _log_rising(_PRIOR_ROWS, rows[ends] - rows[starts])
        - _CUT_COST * math.log(slices)
    )
    best, previous = np.zeros(slices + 1), [0]
    for end in range(1, slices + 1):
        totals = best[:end] + scores[end, :end]
        previous.append(int(totals.argmax()))
        best[end] = totals[previous[-1]]
    edges = [slices]
    while edges[-1]:
        edges.append(previous[edges[-1]])
    return edges[::-1]


def _log_rising(weight: float, counts: Codes) -> Floats:
    """ln Γ(weight + n) / Γ(weight), from a table if that is the shorter way."""
    listed = counts.max() < counts.size
    logs = special.gammaln(weight + (np.arange(counts.max() + 1) if listed else counts))
    return np.asarray((logs[counts] if listed else logs) - special.gammaln(weight))
