"""Judges the rule that one column gives."""

from collections.abc import Sequence

import numpy as np

from core.analysis.features import Feature, Measurements, ValueRange
from core.baselines.evidence import contest, share
from core.baselines.results import Case, ColumnRule, Level, Shift
from core.baselines.target import Target
from core.parsing.cells import Codes, Flags
from core.stats.groups import find_standouts
from core.stats.levels import levels_differ

MOST_LEVELS = 50

_MOST_EXCEPTIONS = 3
_QUOTABLE_ROWS, _QUOTABLE_SHARE = 5, 0.02  # a level needs both for its P(y|x₁) to be quoted
_LEAK_ERRORS = 0.05  # as a share of the majority rule's errors


def judge_rule(
    name: str, feature: Feature, target: Target, right: Flags, false_alarm_rate: float
) -> ColumnRule:
    """`right` is from cross-validation. The levels are then described from all the rows."""
    rows, majority_right = len(right), target.classes == 0
    codes, values = feature.levels(np.ones(rows, dtype=np.bool_))
    table = target.count_by(codes, len(values))
    marks = find_standouts(table, false_alarm_rate)
    levels = tuple(
        Level(
            value=values[code],
            guess=target.names[table[code].argmax()],
            focus=share(int(table[code, target.focus]), int(table[code].sum())),
            stands_out=bool(marks[code].any()),
        )
        for code in _largest_levels(table, ordered=feature.ordered)
    )
    exceptions = _exceptions(table, values, target, ordered=feature.ordered)

    informative = bool(marks.any()) or levels_differ(table, false_alarm_rate)
    # Folds share their training rows, which makes the paired test alone too easy to pass.
    beats = informative and contest(right, majority_right, false_alarm_rate).verdict == "better"
    errors = min(int(np.sum(~right)), _errors_at_best_cut(feature, target))
    return ColumnRule(
        name=name,
        kind=feature.kind,
        accuracy=share(int(right.sum()), rows),
        beats_majority=beats,
        informative=informative,
        possible_leak=informative and errors <= _LEAK_ERRORS * int(np.sum(~majority_right)),
        shift=_shift(levels, table, target),
        levels=levels,
        level_count=int(np.count_nonzero(table.sum(axis=1))),
        exceptions=tuple(exceptions[:_MOST_EXCEPTIONS]),
        exception_count=len(exceptions),
    )


def _largest_levels(table: Codes, *, ordered: bool) -> list[int]:
    sizes = table.sum(axis=1)
    largest = [int(code) for code in np.argsort(-sizes, kind="stable")[:MOST_LEVELS] if sizes[code]]
    return sorted(largest) if ordered else largest


def _exceptions(
    table: Codes, values: Sequence[str | ValueRange | None], target: Target, *, ordered: bool
) -> list[Case]:
    """Numbers and dates in order, and the rest by size."""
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


def _shift(levels: tuple[Level, ...], table: Codes, target: Target) -> Shift | None:
    needed = max(_QUOTABLE_ROWS, _QUOTABLE_SHARE * len(target.classes))
    quotable = [level for level in levels if level.focus.rows >= needed]
    rest = table[table.sum(axis=1) < needed].sum(axis=0)
    if len(quotable) == 1 and rest.sum() >= _QUOTABLE_ROWS:  # such as blank against any cabin
        focus = share(int(rest[target.focus]), int(rest.sum()))
        quotable.append(Level(None, target.names[rest.argmax()], focus, False, pooled=True))
    quotable.sort(key=lambda level: level.focus.value)
    return Shift(quotable[0], quotable[-1]) if len(quotable) > 1 else None


def _errors_at_best_cut(feature: Feature, target: Target) -> int:
    """Bins can straddle the one threshold that gives two classes away, such as a margin of 0."""
    if not isinstance(feature, Measurements) or len(target.names) > 2:
        return len(target.classes)
    table = target.count_by(feature.codes, len(feature.values) + 1)
    below = np.cumsum(table[:-1], axis=0)
    errors = np.minimum(*below.T) + np.minimum(*(below[-1] - below).T)
    return int(errors.min() + table[-1].min())
