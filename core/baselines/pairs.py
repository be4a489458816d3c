"""The best rule from two columns together, P(y|x₁,x₂)."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from core.baselines.cuts import ChosenCuts
from core.baselines.rules import accuracy_gain
from core.baselines.target import Target
from core.baselines.validation import Crossed, Sorter, guessed_right
from core.parsing.cells import Codes, Flags
from core.stats.groups import FALSE_ALARM_RATE, levels_differ

_MOST_COLUMNS = 40
_MOST_SCREENED_ROWS = 20_000
_MOST_COUNTS = 50_000  # in a table of cells against classes
_FINALISTS = 4
_ROWS_A_CELL, _MOST_BINS = 50, 16


class Rule(NamedTuple):
    """A way to guess, from one column or two, and the held-out rows that it got right."""

    names: tuple[str, ...]
    sorter: Sorter
    right: Flags


class _Candidate(NamedTuple):
    name: str
    sorter: Sorter
    levels: Codes  # of the screened rows
    level_count: int


def best_pair(
    sorters: Mapping[str, Sorter], target: Target, folds: list[Flags], top: Flags
) -> Rule | None:
    """The best pair, if it beats the majority rule and the `top` column by more than luck.

    `sorters` come best first. Every pair is screened, since two columns may say nothing apart, and
    the likeliest few are cross-validated. All that were screened share the false-alarm rate.
    """
    rows = np.random.default_rng(0).permutation(len(top))[:_MOST_SCREENED_ROWS]
    sample = replace(target, classes=target.classes[rows])
    candidates = [
        _Candidate(name, way, levels[rows], len(values))
        for name in [*sorters][:_MOST_COLUMNS]
        for way in _ways(sorters[name], len(top))
        for levels, values in [way.levels(target.everything)]
        if levels.min() < levels.max()
    ]
    most_cells = min(len(rows), _MOST_COUNTS / len(target.names))
    pairs = [
        (a, b)
        for a, b in combinations(candidates, 2)
        if a.name != b.name and a.level_count * b.level_count <= most_cells
    ]
    pairs.sort(key=lambda pair: -_screened(pair[0], pair[1], sample))
    finalists = [
        Rule((a.name, b.name), both, guessed_right(both, target, folds))
        for a, b in pairs[:_FINALISTS]
        for both in [Crossed(a.sorter, b.sorter)]
    ]
    if not finalists:
        return None
    best, rate = max(finalists, key=lambda one: one.right.sum()), FALSE_ALARM_RATE / len(pairs)
    gains = (accuracy_gain(best.right, rival, rate) for rival in (top, target.classes == 0))
    if any(gain.verdict != "better" for gain in gains):
        return None
    # Folds share their training rows, which makes the paired test alone too easy to pass.
    cells, values = best.sorter.levels(target.everything)
    return best if levels_differ(target.count_by(cells, len(values)), rate) else None


def _ways(sorter: Sorter, rows: int) -> list[Sorter]:
    """Cuts that suit a column alone may hide what it says with another, so even bins go too."""
    if not isinstance(sorter, ChosenCuts):
        return [sorter]
    bins = min(2 * math.ceil(math.sqrt(rows / _ROWS_A_CELL) / 2), _MOST_BINS)
    return [sorter, replace(sorter.column, bins=bins)]


def _screened(a: _Candidate, b: _Candidate, sample: Target) -> float:
    """About how many rows a pair gets right if each is left out in turn. A tie is a half."""
    table = sample.count_by(a.levels * b.level_count + b.levels, a.level_count * b.level_count)
    second, first = np.sort(table, axis=1)[:, -2:].T
    return float(first @ np.clip((first - second) / 2, 0, 1))
