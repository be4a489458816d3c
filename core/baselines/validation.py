"""Cross-validation: every row is guessed by a rule that was built without it."""

import numpy as np

from core.analysis.features import Feature
from core.baselines.target import Target
from core.parsing.cells import Codes, Flags
from core.stats.arrays import Floats

_FOLDS = 10
_SEED = 0
_PRIOR_ROWS = 4  # at the overall rate, added to each level


def deal_folds(classes: Codes) -> list[Flags]:
    """The rows that each fold holds out. Each class is dealt evenly, so all folds share P(y)."""
    shuffled = np.random.default_rng(_SEED).permutation(len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty_like(classes)
    folds[by_class] = np.arange(len(classes)) % _FOLDS
    return [folds == fold for fold in range(_FOLDS)]


def guessed_right(feature: Feature, target: Target, folds: list[Flags]) -> Flags:
    """Which rows the rule "the commonest class at this level" gets right when they are held out."""
    guesses = np.empty_like(target.classes)
    for held_out in folds:
        training = ~held_out
        levels, values = feature.levels(training)
        # Classes run commonest first, so a tie or an unseen level falls back on the majority.
        rule = target.count_by(levels, len(values), training).argmax(axis=1)
        guesses[held_out] = rule[levels[held_out]]
    return np.asarray(guesses == target.classes)


def held_out_forecasts(feature: Feature, outcomes: Floats, folds: list[Flags]) -> Floats:
    """For each row, the mean outcome at its level among the rows of the other folds."""
    forecasts = np.empty_like(outcomes)
    for held_out in folds:
        forecasts[held_out] = fitted_forecasts(feature, outcomes, ~held_out)[held_out]
    return forecasts


def fitted_forecasts(feature: Feature, outcomes: Floats, training: Flags) -> Floats:
    levels, values = feature.levels(training)
    known, seen = levels[training], outcomes[training]
    totals = np.bincount(known, seen, len(values)) + _PRIOR_ROWS * seen.mean()
    rates = totals / (np.bincount(known, minlength=len(values)) + _PRIOR_ROWS)
    return np.asarray(rates[levels])
