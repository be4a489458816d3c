"""Finds the baselines of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.features import DEFAULT_BINS, Measurements, Strays, Unusable, read_feature
from core.baselines.model import ModelScore, score_model
from core.baselines.rules import (
    MOST_LEVELS,
    ColumnRule,
    Proportion,
    deal_folds,
    guessed_right,
    judge_rule,
    share,
)
from core.baselines.target import Target, read_target
from core.parsing.cells import Cells
from core.parsing.dates import DateOrder
from core.stats.groups import FALSE_ALARM_RATE
from core.stats.intervals import Interval

MOST_BINS = MOST_LEVELS - 1  # missing values take a level too

_SKEWED_SHARE = 0.8


@dataclass(frozen=True)
class Baselines:
    rows: int
    rows_without_target: int
    classes: dict[str, Proportion]  # P(y), commonest first
    focus: str  # the class that levels and shifts quote: the one that means yes, else the commonest
    columns: tuple[ColumnRule, ...]  # most accurate first
    set_aside: dict[str, Unusable]
    strays: dict[str, Strays]
    best: ColumnRule | None  # the most accurate that beats the majority. None: no column helps
    model: ModelScore | None

    @property
    def majority_class(self) -> str:
        return next(iter(self.classes))

    @property
    def majority(self) -> Proportion:
        """The accuracy of always guessing the commonest class."""
        return self.classes[self.majority_class]

    @property
    def skewed(self) -> bool:
        """Whether ignoring every column already looks accurate."""
        return self.majority.value >= _SKEWED_SHARE

    @property
    def best_error(self) -> Proportion:
        """The best rule's misses. Its true error is an upper bound on the Bayes error."""
        right = self.best.accuracy if self.best else self.majority
        low, high = right.interval
        return Proportion(right.rows - right.count, right.rows, Interval(1 - high, 1 - low))


def find_baselines(
    outcomes: Sequence[str] | Cells,
    columns: Mapping[str, Sequence[str] | Cells],
    bins: int = DEFAULT_BINS,
    prediction: Sequence[str] | Cells | None = None,
    order: DateOrder | None = None,
) -> Baselines:
    """Judge P(y), and P(y|x₁) for each of `columns`, as rules for guessing `outcomes`.

    `columns` should hold neither the outcomes nor the prediction. `order` is for dates that do not
    show their own. The same table always gives the same result.
    """
    if not 2 <= bins <= MOST_BINS:
        raise ValueError(f"bins must be from 2 to {MOST_BINS}, not {bins}")
    target = read_target(outcomes)
    rows, folds = len(target.classes), deal_folds(target.classes)
    read = {
        name: read_feature(name, _kept(cells, target), bins, order)
        for name, cells in columns.items()
    }
    features = {name: found for name, found in read.items() if not isinstance(found, Unusable)}

    right = {name: guessed_right(feature, target, folds) for name, feature in features.items()}
    # The columns share one false-alarm rate, so that the luckiest of many is not a finding.
    rules = [
        judge_rule(name, feature, target, right[name], FALSE_ALARM_RATE / len(features))
        for name, feature in features.items()
    ]
    rules.sort(key=lambda rule: (rule.accuracy.count, rule.informative), reverse=True)
    best = next((rule for rule in rules if rule.beats_majority), None)

    model = None
    if prediction is not None:
        best_right = right[best.name] if best else None
        model = score_model(_kept(prediction, target), target, best_right, features, folds)
    counts = np.bincount(target.classes).tolist()
    return Baselines(
        rows=rows,
        rows_without_target=len(outcomes) - rows,
        classes={name: share(n, rows) for name, n in zip(target.names, counts, strict=True)},
        focus=target.names[target.focus],
        columns=tuple(rules),
        set_aside={name: found for name, found in read.items() if isinstance(found, Unusable)},
        strays={
            name: feature.strays
            for name, feature in features.items()
            if isinstance(feature, Measurements) and feature.strays
        },
        best=best,
        model=model,
    )


def _kept(column: Sequence[str] | Cells, target: Target) -> Cells:
    """The cells of the rows that have a target."""
    if len(column) != len(target.present):
        raise ValueError(f"a column has {len(column)} rows, not {len(target.present)}")
    cells = Cells.of(column)
    return cells if target.present.all() else cells.take(np.flatnonzero(target.present))
