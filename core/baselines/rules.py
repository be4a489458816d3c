"""The rule that one column gives, scored by cross-validation against the majority rule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from core.analysis.features import Categories, Feature, FeatureKind, Measurements, ValueRange
from core.baselines.cuts import ChosenCuts
from core.baselines.target import Target
from core.baselines.validation import votes_for_a_new_value
from core.errors import N_
from core.parsing.cells import Codes, Flags
from core.stats.groups import find_standouts, levels_differ
from core.stats.intervals import Interval

MOST_LEVELS = 50
ANY_VALUE, NEW_VALUE = N_("(any value)"), N_("(a new value)")  # each stands for many

_MOST_EXCEPTIONS = 3
_QUOTABLE_ROWS, _QUOTABLE_SHARE = 5, 0.02  # a level needs both for its P(y|x₁) to be quoted
_LEAK_ERRORS = 0.05  # as a share of the majority rule's errors
_FINE_BINS = 20
_Z = float(special.ndtri(0.975))


@dataclass(frozen=True)
class Proportion:
    count: int
    rows: int
    interval: Interval

    @property
    def value(self) -> float:
        return self.count / self.rows


@dataclass(frozen=True)
class AccuracyGain:
    """One rule against a rival on the same rows."""

    gain: float
    verdict: Literal["better", "worse", "unclear"]


@dataclass(frozen=True)
class LevelShare:
    """The outcomes at one level of a column."""

    value: str | ValueRange | None  # None for the rows where the column is missing
    guess: str  # the commonest class here, which is the rule
    focus: Proportion  # P(y = the focus class | this level)
    stands_out: bool  # from the other levels, by more than chance
    pooled: bool = False  # it stands for all the levels that are too small to quote


class Case(NamedTuple):
    """A part of a rule. Neighbouring bins with the same guess make one case."""

    value: str | ValueRange | None
    guess: str


@dataclass(frozen=True)
class Shift:
    """How far a column moves P(y), among its levels that have enough rows to quote."""

    lowest: LevelShare
    highest: LevelShare


@dataclass(frozen=True)
class ColumnRule:
    """Guessing the commonest class at each level of a column, and how well that does."""

    name: str
    kind: FeatureKind
    accuracy: Proportion  # cross-validated
    beats_majority: bool  # by more than the luckiest of this many columns would
    informative: bool  # P(y|x₁) differs from P(y) by more than chance, with the same allowance
    possible_leak: bool
    shift: Shift | None  # None unless two levels have enough rows
    levels: tuple[LevelShare, ...]  # the largest few: numbers and dates in order, the rest by size
    level_count: int
    exceptions: tuple[Case, ...]  # the first few where the guess is not the commonest class
    exception_count: int


def judge_rule(
    name: str, sorter: Feature | ChosenCuts, target: Target, right: Flags, false_alarm_rate: float
) -> ColumnRule:
    """Test a column's rule against the majority's, and describe its levels from all the rows.

    `right` marks the rows that it got right in cross-validation. Cuts that were chosen by the
    outcome would flatter any column, so the levels that are tested and quoted are even bins.
    """
    feature = sorter.column if isinstance(sorter, ChosenCuts) else sorter
    rows, majority_right = len(right), target.classes == 0
    table, values = _tabled(feature, target)
    marks = find_standouts(table, false_alarm_rate)
    levels = tuple(
        LevelShare(
            value=values[code],
            guess=target.names[table[code].argmax()],
            focus=share(int(table[code, target.focus]), int(table[code].sum())),
            stands_out=bool(marks[code].any()),
        )
        for code in _largest_levels(table, ordered=feature.ordered)
    )
    exceptions = _exceptions(*_tabled(sorter, target), target, ordered=feature.ordered)
    if isinstance(feature, Categories) and (guess := votes_for_a_new_value(table).argmax()):
        exceptions.insert(0, Case(NEW_VALUE, target.names[guess]))

    informative = bool(marks.any()) or levels_differ(table, false_alarm_rate)
    if isinstance(sorter, ChosenCuts) and not informative:  # a few bins can hide a narrow band
        fine, _ = _tabled(replace(sorter.column, bins=_FINE_BINS), target)
        informative = levels_differ(fine, false_alarm_rate)
    # Folds share their training rows, which makes the paired test alone too easy to pass.
    beats = (
        informative and accuracy_gain(right, majority_right, false_alarm_rate).verdict == "better"
    )
    errors = min(int(np.sum(~right)), _errors_at_best_cut(feature, target))
    return ColumnRule(
        name=name,
        kind=feature.kind,
        accuracy=share(int(right.sum()), rows),
        beats_majority=beats,
        informative=informative,
        possible_leak=informative and is_too_good(errors, target),
        shift=_shift(levels, table, target),
        levels=levels,
        level_count=int(np.count_nonzero(table.sum(axis=1))),
        exceptions=tuple(exceptions[:_MOST_EXCEPTIONS]),
        exception_count=len(exceptions),
    )


def is_too_good(errors: int, target: Target) -> bool:
    return errors <= _LEAK_ERRORS * int(np.count_nonzero(target.classes))


def _tabled(
    sorter: Feature | ChosenCuts, target: Target
) -> tuple[Codes, Sequence[str | ValueRange | None]]:
    codes, values = sorter.levels(target.everything)
    return target.count_by(codes, len(values)), values


def _largest_levels(table: Codes, *, ordered: bool) -> list[int]:
    sizes = table.sum(axis=1)
    largest = [int(code) for code in np.argsort(-sizes, kind="stable")[:MOST_LEVELS] if sizes[code]]
    return sorted(largest) if ordered else largest


def _exceptions(
    table: Codes, values: Sequence[str | ValueRange | None], target: Target, *, ordered: bool
) -> list[Case]:
    """Where the guess is not the commonest class: numbers and dates in order, the rest by size."""
    guesses = table.argmax(axis=1)
    codes = np.flatnonzero(guesses)
    if not ordered:
        codes = codes[np.argsort(-table[codes].sum(axis=1), kind="stable")]
    cases: list[Case] = []
    for code in codes.tolist():
        value = values[code]
        continues = code > 0 and guesses[code] == guesses[code - 1]
        if (
            continues
            and isinstance(value, ValueRange)
            and isinstance(begun := cases[-1].value, ValueRange)
        ):
            value = ValueRange(begun.first, value.last)
            cases.pop()
        cases.append(Case(value, target.names[guesses[code]]))
    return cases


def _shift(levels: tuple[LevelShare, ...], table: Codes, target: Target) -> Shift | None:
    needed = max(_QUOTABLE_ROWS, _QUOTABLE_SHARE * len(target.classes))
    quotable = [level for level in levels if level.focus.rows >= needed]
    rest = table[table.sum(axis=1) < needed].sum(axis=0)
    if len(quotable) == 1 and rest.sum() >= _QUOTABLE_ROWS:  # such as blank against any cabin
        focus = share(int(rest[target.focus]), int(rest.sum()))
        quotable.append(LevelShare(None, target.names[rest.argmax()], focus, False, pooled=True))
    quotable.sort(key=lambda level: level.focus.value)
    return Shift(quotable[0], quotable[-1]) if len(quotable) > 1 else None


def _errors_at_best_cut(feature: Feature, target: Target) -> int:
    """The fewest errors from one threshold, such as a margin of 0, which bins can straddle."""
    if not isinstance(feature, Measurements) or len(target.names) > 2:
        return len(target.classes)
    table = target.count_by(feature.codes, len(feature.values) + 1)
    below = np.cumsum(table[:-1], axis=0)
    errors = np.minimum(*below.T) + np.minimum(*(below[-1] - below).T)
    return int(errors.min() + table[-1].min())


def share(count: int, rows: int) -> Proportion:
    """A proportion with Wilson's 95% interval, (k + z²/2 ± z √(k(n−k)/n + z²/4)) / (n + z²)."""

    def lower_end(k: int) -> float:
        reach = _Z * math.sqrt(k * (rows - k) / rows + _Z**2 / 4)
        return (k + _Z**2 / 2 - reach) / (rows + _Z**2) if k else 0.0

    return Proportion(count, rows, Interval(lower_end(count), 1 - lower_end(rows - count)))


def accuracy_gain(right: Flags, rival_right: Flags, false_alarm_rate: float) -> AccuracyGain:
    """McNemar's exact test: between equal rules, each row that only one gets is a coin toss."""
    won, lost = int(np.sum(right & ~rival_right)), int(np.sum(rival_right & ~right))
    gain = (won - lost) / len(right)
    p_value = 2 * special.betainc(max(won, lost), min(won, lost) + 1, 0.5) if gain else 1
    if p_value > false_alarm_rate:
        return AccuracyGain(gain, "unclear")
    return AccuracyGain(gain, "better" if gain > 0 else "worse")
