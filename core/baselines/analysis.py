"""Finds the baselines of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.features import (
    DEFAULT_BINS,
    Categories,
    Feature,
    Measurements,
    Strays,
    Unusable,
    read_feature,
)
from core.baselines.classes import BalancedAccuracy, balanced_accuracy, balanced_gain
from core.baselines.cuts import ChosenCuts
from core.baselines.model import ModelScore, Yardsticks, score_model
from core.baselines.pairs import Rule, best_pair
from core.baselines.rules import (
    ANY_VALUE,
    MOST_LEVELS,
    ColumnRule,
    Proportion,
    is_too_good,
    judge_rule,
    share,
)
from core.baselines.target import Target, read_target
from core.baselines.validation import deal_folds, guessed_right
from core.parsing.cells import Cells, Flags, is_missing
from core.parsing.dates import DateOrder
from core.stats.groups import FALSE_ALARM_RATE
from core.stats.intervals import Interval

MOST_BINS = MOST_LEVELS - 1  # missing values take a level too

_SKEWED_SHARE = 0.8
_FEWEST_BLANKS = 5


@dataclass(frozen=True)
class PairRule:
    names: tuple[str, ...]
    accuracy: Proportion  # cross-validated
    possible_leak: bool


@dataclass(frozen=True)
class BalancedRule:
    names: tuple[str, ...]  # of one column or two
    accuracy: BalancedAccuracy  # cross-validated


@dataclass(frozen=True)
class Baselines:
    rows: int
    rows_without_target: int  # as it is blank
    unreadable_targets: Strays | None
    classes: dict[str, Proportion]  # P(y), commonest first
    focus: str  # the class that levels and shifts quote: the one that means yes, else the commonest
    columns: tuple[ColumnRule, ...]  # most accurate first
    set_aside: dict[str, Unusable]
    strays: dict[str, Strays]
    best: ColumnRule | None  # the most accurate that beats the majority. None: no column helps
    pair: PairRule | None  # if one beats every single column
    balanced: BalancedRule | None  # if the classes are skewed, and one beats the majority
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
    def score_to_beat(self) -> Proportion:
        rule = self.pair or self.best
        return rule.accuracy if rule else self.majority

    @property
    def best_error(self) -> Proportion:
        """The best rule's misses. Its true error is an upper bound on the Bayes error."""
        right = self.score_to_beat
        low, high = right.interval
        return Proportion(right.rows - right.count, right.rows, Interval(1 - high, 1 - low))


def find_baselines(
    outcomes: Sequence[str] | Cells,
    columns: Mapping[str, Sequence[str] | Cells],
    bins: int | None = None,
    prediction: Sequence[str] | Cells | None = None,
    order: DateOrder | None = None,
) -> Baselines:
    """Judge P(y), P(y|x₁) for each column, and the best pair, as rules for guessing `outcomes`.

    `columns` should hold neither the outcomes nor the prediction. `order` is for dates that do not
    show their own. With no `bins`, cuts are chosen by the outcome. The same table always gives the
    same result.
    """
    if bins is not None and not 2 <= bins <= MOST_BINS:
        raise ValueError(f"bins must be from 2 to {MOST_BINS}, not {bins}")
    target = read_target(outcomes)
    rows, folds = len(target.classes), deal_folds(target.classes)
    read = {
        name: _read(name, _kept(cells, target), bins or DEFAULT_BINS, order)
        for name, cells in columns.items()
    }
    features = {name: found for name, found in read.items() if not isinstance(found, Unusable)}

    sorters = {
        name: ChosenCuts.of(one, target) if isinstance(one, Measurements) and not bins else one
        for name, one in features.items()
    }
    singles = {
        name: Rule((name,), one, guessed_right(one, target, folds)) for name, one in sorters.items()
    }
    # The columns share one false-alarm rate, so that the luckiest of many is not a finding.
    rate = FALSE_ALARM_RATE / max(len(features), 1)
    rules = [
        judge_rule(name, one, target, singles[name].right, rate) for name, one in sorters.items()
    ]
    rules.sort(key=lambda rule: (rule.accuracy.count, rule.informative), reverse=True)
    best = next((rule for rule in rules if rule.beats_majority), None)

    counts, pair, balanced, model = np.bincount(target.classes).tolist(), None, None, None
    if rules and not (best and best.possible_leak):
        ranked = {rule.name: sorters[rule.name] for rule in rules}
        pair = best_pair(ranked, target, folds, singles[rules[0].name].right)
    if counts[0] / rows >= _SKEWED_SHARE:
        telling = [singles[rule.name] for rule in rules if rule.informative]
        balanced = _best_balanced([*telling, *filter(None, [pair])], target, folds, rate)
    if prediction is not None:
        column = singles[best.name] if best else None
        yardsticks = Yardsticks([*singles.values()], column, pair, balanced)
        model = score_model(_kept(prediction, target), target, yardsticks, folds)
    return Baselines(
        rows=rows,
        rows_without_target=len(outcomes) - rows - (target.unreadable or Strays(0, "")).cells,
        unreadable_targets=target.unreadable,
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
        pair=_pair_rule(pair, target) if pair else None,
        balanced=BalancedRule(balanced.names, balanced_accuracy(balanced.right, target.classes))
        if balanced
        else None,
        model=model,
    )


def _read(name: str, cells: Cells, bins: int, order: DateOrder | None) -> Feature | Unusable:
    """An ID says nothing, but having one may."""
    found = read_feature(name, cells, bins, order)
    if found is not Unusable.IDENTIFIER:
        return found
    repeated = np.flatnonzero(np.bincount(cells.codes) >= _FEWEST_BLANKS).tolist()
    blank = np.isin(cells.codes, [code for code in repeated if is_missing(cells.texts[code])])
    return Categories([ANY_VALUE], blank.astype(np.int64), ordered=False) if blank.any() else found


def _pair_rule(pair: Rule, target: Target) -> PairRule:
    rows, right = len(pair.right), int(pair.right.sum())
    # Cells straddle a diagonal, such as that of two teams' scores, so twice the errors are allowed.
    return PairRule(pair.names, share(right, rows), is_too_good((rows - right) // 2, target))


def _best_balanced(
    rules: Sequence[Rule], target: Target, folds: list[Flags], rate: float
) -> Rule | None:
    """These rules again, built for balanced accuracy: the best that beats the majority rule."""
    classes = target.classes
    rebuilt = [
        rule._replace(right=guessed_right(rule.sorter, target, folds, balanced=True))
        for rule in rules
    ]
    gains = [(balanced_gain(rule.right, classes == 0, classes, rate), rule) for rule in rebuilt]
    gains.sort(key=lambda found: -found[0].gain)
    return next((rule for gain, rule in gains if gain.verdict == "better"), None)


def _kept(column: Sequence[str] | Cells, target: Target) -> Cells:
    """The cells of the rows that have a target."""
    if len(column) != len(target.present):
        raise ValueError(f"a column has {len(column)} rows, not {len(target.present)}")
    cells = Cells.of(column)
    return cells if target.present.all() else cells.take(np.flatnonzero(target.present))
