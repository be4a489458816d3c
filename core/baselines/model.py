"""Scores a column of a model's predictions against the baselines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.features import Strays, find_strays, read_numbers
from core.baselines.classes import (
    BalancedAccuracy,
    ClassScore,
    balanced_accuracy,
    balanced_gain,
    score_classes,
)
from core.baselines.pairs import Rule
from core.baselines.rules import AccuracyGain, Proportion, accuracy_gain, share
from core.baselines.target import FEWEST_ROWS, NO, YES, Target
from core.baselines.validation import Sorter
from core.errors import ShoritsuError
from core.parsing.cells import MISSING, Cells, Codes, Flags, Labels
from core.stats.arrays import Floats
from core.stats.groups import FALSE_ALARM_RATE
from core.stats.scoring import Bin, Edge, Score, Verdict, calibration, edge_over, score

_PRIOR_ROWS = 4  # at the overall rate, added to each level
_NOT_A_CLASS = -2  # a label that the target never has, and so a wrong guess


@dataclass(frozen=True)
class Rival:
    names: tuple[str, ...]  # of its columns. The base rate has none
    score: Score
    edge: Edge  # the model's, over it


@dataclass(frozen=True)
class ForecastScore:
    score: Score
    base_rate: Rival
    best_column: Rival | None  # by Brier score, of those that beat the base rate
    best_pair: Rival | None  # the most accurate, if it beats the base rate too
    calibration: tuple[Bin, ...]
    ties: int


@dataclass(frozen=True)
class Yardsticks:
    """The rules that a model is set against."""

    every_column: Sequence[Rule]
    column: Rule | None
    pair: Rule | None
    balanced: Rule | None


@dataclass(frozen=True)
class ModelScore:
    """A model's predictions, on the rows that have one."""

    accuracy: Proportion
    probability_of: str | None  # the class that its numbers were read as the chance of
    against_majority: AccuracyGain
    against_best_column: AccuracyGain | None
    against_best_pair: AccuracyGain | None
    classes: dict[str, ClassScore]
    balanced: BalancedAccuracy
    balanced_against_majority: AccuracyGain
    balanced_against_best_rule: AccuracyGain | None
    forecasts: ForecastScore | None  # if it gave probabilities
    strays: Strays | None


def score_model(cells: Cells, target: Target, rules: Yardsticks, folds: list[Flags]) -> ModelScore:
    numbers, sides = _probabilities(cells, target), None
    if numbers is None or target.sides is None:
        guesses = _from_labels(Labels.of(cells), target)
    else:
        chances = numbers[cells.codes]
        sides = _yes_first(chances, target.sides, target)
        guesses = _guesses(chances, sides)
    scored = guesses != MISSING
    rows = int(scored.sum())
    if rows < FEWEST_ROWS:
        raise ShoritsuError(
            "Scoring a model needs {needed} rows with a prediction, and this has {rows}.",
            "Fill in more predictions, or name another column in {option[prediction]}.",
            rows=rows,
            needed=FEWEST_ROWS,
        )
    right, classes = (guesses == target.classes)[scored], target.classes[scored]
    forecasts = None
    if sides:
        outcomes = np.select([target.classes == side for side in sides], [1.0, 0.0], default=0.5)
        forecasts = _grade_probabilities(chances, outcomes, rules, folds)

    def gain_over(rule: Rule | None) -> AccuracyGain | None:
        return accuracy_gain(right, rule.right[scored], FALSE_ALARM_RATE) if rule else None

    return ModelScore(
        accuracy=share(int(right.sum()), rows),
        probability_of=target.names[sides[0]] if sides else None,
        against_majority=accuracy_gain(right, classes == 0, FALSE_ALARM_RATE),
        against_best_column=gain_over(rules.column),
        against_best_pair=gain_over(rules.pair),
        classes=score_classes(guesses[scored], classes, target.names),
        balanced=balanced_accuracy(right, classes),
        balanced_against_majority=balanced_gain(right, classes == 0, classes, FALSE_ALARM_RATE),
        balanced_against_best_rule=(
            balanced_gain(right, rules.balanced.right[scored], classes, FALSE_ALARM_RATE)
            if rules.balanced
            else None
        ),
        forecasts=forecasts,
        strays=None if numbers is None else find_strays(cells, numbers),
    )


def _probabilities(cells: Cells, target: Target) -> Floats | None:
    """Each text as a number, unless they are not probabilities or are just the target's labels."""
    numbers = read_numbers(cells.texts) if target.sides else None
    if numbers is None or np.any(abs(numbers - 0.5) > 0.5) or not np.any(numbers % 1 > 0):
        return None
    return None if {*Labels.of(cells).keys} <= {*target.keys} else numbers


def _yes_first(chances: Floats, sides: tuple[int, int], target: Target) -> tuple[int, int]:
    """The class that the chances are of, then the other. For cat and dog, whichever fits better."""
    readings = sides, (sides[1], sides[0])
    if target.positive is not None:
        return next(reading for reading in readings if reading[0] == target.positive)
    return max(readings, key=lambda one: int(np.sum(_guesses(chances, one) == target.classes)))


def _guesses(chances: Floats, sides: tuple[int, int]) -> Codes:
    return np.select([np.isnan(chances), chances > 0.5], [MISSING, sides[0]], default=sides[1])


def _from_labels(labels: Labels, target: Target) -> Codes:
    classes = {key: code for code, key in enumerate(target.keys)}
    if len(classes) == 2 and (yes := target.positive) is not None:  # True may stand for 1
        classes = dict.fromkeys(YES, yes) | dict.fromkeys(NO, 1 - yes) | classes
    codes = [classes.get(key, _NOT_A_CLASS) for key in labels.keys]
    guesses = np.array([*codes, MISSING])[labels.codes]  # MISSING, being −1, picks the last
    if np.sum(guesses == _NOT_A_CLASS) > np.sum(guesses >= 0):
        example = labels.names[codes.index(_NOT_A_CLASS)]
        raise ShoritsuError(
            "I can't read {example} as a prediction.",
            "Predictions must be the target's own labels: {classes}",
            "Probabilities from 0 to 1 need two classes, and any third must be a tie.",
            example=example,
            classes=target.names,
        )
    return guesses


def _grade_probabilities(
    chances: Floats, outcomes: Floats, rules: Yardsticks, folds: list[Flags]
) -> ForecastScore:
    """Brier scores against the base rate and the best rules, on the rows that have a chance."""
    scored = ~np.isnan(chances)
    own, seen = chances[scored], outcomes[scored]
    base_rate = np.full(len(seen), seen.mean())

    def rival(names: tuple[str, ...], forecasts: Floats) -> Rival:
        return Rival(names, score(forecasts, seen), edge_over(own, forecasts, seen))

    def helpful_rival(rule: Rule) -> Rival | None:
        held_out = _held_out_forecasts(rule.sorter, outcomes, folds)[scored]
        if edge_over(held_out, base_rate, seen).verdict is not Verdict.BETTER:
            return None
        found = rival(rule.names, held_out)
        if rule is rules.pair:  # fitted to all the rows, its many cells would know the answers
            return found
        # Holding rows out costs a column a little on every row, which a mere copy of it would win.
        fitted = _fitted_forecasts(rule.sorter, outcomes, np.ones_like(scored))[scored]
        harder = edge_over(own, fitted, seen)
        if found.edge.verdict is not Verdict.BETTER or harder.verdict is Verdict.BETTER:
            return found
        interval = found.edge.interval._replace(low=harder.interval.low)
        return replace(found, edge=Edge(found.edge.gain, interval, Verdict.CANT_TELL))

    helpful = filter(None, map(helpful_rival, rules.every_column))
    return ForecastScore(
        score=score(own, seen),
        base_rate=rival((), base_rate),
        best_column=min(helpful, key=lambda one: one.score.brier, default=None),
        best_pair=helpful_rival(rules.pair) if rules.pair else None,
        calibration=calibration(own, seen),
        ties=int(np.sum(seen == 0.5)),
    )


def _held_out_forecasts(sorter: Sorter, outcomes: Floats, folds: list[Flags]) -> Floats:
    """For each row, the mean outcome at its level among the rows of the other folds."""
    forecasts = np.empty_like(outcomes)
    for held_out in folds:
        forecasts[held_out] = _fitted_forecasts(sorter, outcomes, ~held_out)[held_out]
    return forecasts


def _fitted_forecasts(sorter: Sorter, outcomes: Floats, training: Flags) -> Floats:
    levels, values = sorter.levels(training)
    known, seen = levels[training], outcomes[training]
    totals = np.bincount(known, seen, len(values)) + _PRIOR_ROWS * seen.mean()
    rates = totals / (np.bincount(known, minlength=len(values)) + _PRIOR_ROWS)
    return np.asarray(rates[levels])
