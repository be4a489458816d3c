"""Scores that count every class alike, so that a rare one is not drowned out."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from core.baselines.rules import AccuracyGain, Proportion, share
from core.parsing.cells import Codes, Flags
from core.stats.intervals import Interval

_UNSEEN_DISAGREEMENTS = 4  # in each class, without which a small one would seem to have no noise


@dataclass(frozen=True)
class BalancedAccuracy:
    """The mean of the classes' recalls."""

    value: float
    interval: Interval


@dataclass(frozen=True)
class ClassScore:
    """One row of a confusion table."""

    guesses: dict[str, int]  # how many of its rows were taken for each class
    recall: Proportion | None  # None if it has no rows
    precision: Proportion | None  # None if it was never guessed


def score_classes(guesses: Codes, classes: Codes, names: list[str]) -> dict[str, ClassScore]:
    """A negative guess is of no class, and only lowers a recall."""
    count = len(names)
    cells = (classes * count + guesses)[guesses >= 0]
    table = np.bincount(cells, minlength=count**2).reshape(count, count)
    sizes, guessed = np.bincount(classes, minlength=count).tolist(), table.sum(axis=0).tolist()
    return {
        name: ClassScore(
            dict(zip(names, row, strict=True)),
            share(row[code], sizes[code]) if sizes[code] else None,
            share(row[code], guessed[code]) if guessed[code] else None,
        )
        for code, (name, row) in enumerate(zip(names, table.tolist(), strict=True))
    }


def balanced_accuracy(right: Flags, classes: Codes) -> BalancedAccuracy:
    """Its interval adds the recalls' Wilson intervals in quadrature (Newcombe, 1998)."""
    hits, sizes = _by_class(right, classes), _by_class(np.ones_like(right), classes)
    recalls = [*map(share, hits.tolist(), sizes.tolist())]
    value = sum(one.value for one in recalls) / len(recalls)
    below, above = (
        math.hypot(*(one.interval[end] - one.value for one in recalls)) / len(recalls)
        for end in (0, 1)
    )
    return BalancedAccuracy(value, Interval(value - below, value + above))


def balanced_gain(
    right: Flags, rival_right: Flags, classes: Codes, false_alarm_rate: float
) -> AccuracyGain:
    """A paired z-test on the mean gain in recall, from the rows that only one of two rules gets."""
    won, lost = _by_class(right & ~rival_right, classes), _by_class(rival_right & ~right, classes)
    sizes = _by_class(np.ones_like(right), classes)
    spread = (
        won + lost + _UNSEEN_DISAGREEMENTS - (won - lost) ** 2 / (sizes + _UNSEEN_DISAGREEMENTS)
    )
    gain, error = float(np.mean((won - lost) / sizes)), math.sqrt(np.sum(spread / sizes**2))
    if abs(gain) * len(sizes) <= error * special.ndtri(1 - false_alarm_rate / 2):
        return AccuracyGain(gain, "unclear")
    return AccuracyGain(gain, "better" if gain > 0 else "worse")


def _by_class(rows: Flags, classes: Codes) -> Codes:
    """How many of these rows each class has. A class with none at all is left out."""
    sizes = np.bincount(classes)
    return np.asarray(np.bincount(classes[rows], minlength=len(sizes))[sizes > 0])
