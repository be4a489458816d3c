"""Cross-validation: every row is guessed by a rule that was built without it."""

import numpy as np

from core.baselines.features import Feature
from core.baselines.target import Target
from core.parsing.cells import Codes, Flags

_FOLDS = 10
_SEED = 0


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
