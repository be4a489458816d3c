"""Finds the baselines of a table."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.analysis.features import DEFAULT_BINS, Measurements, Unusable, read_feature
from core.baselines.evidence import share
from core.baselines.model import score_model
from core.baselines.results import Baselines
from core.baselines.rules import MOST_LEVELS, judge_rule
from core.baselines.target import Target, read_target
from core.baselines.validation import deal_folds, guessed_right
from core.parsing.cells import Cells
from core.parsing.dates import DateOrder
from core.stats.groups import FALSE_ALARM_RATE

MOST_BINS = MOST_LEVELS - 1  # missing values take a level too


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
