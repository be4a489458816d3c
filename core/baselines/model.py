"""Scores a column of a model's predictions against the baselines."""

import numpy as np

from core.baselines.evidence import contest, share
from core.baselines.results import ModelScore
from core.baselines.target import FEWEST_ROWS, NO, YES, Target
from core.baselines.values import read_numbers
from core.errors import ShoritsuError
from core.parsing.cells import MISSING, Cells, Codes, Flags, Labels
from core.stats.arrays import Floats
from core.stats.groups import FALSE_ALARM_RATE

_NOT_A_CLASS = -2  # a label that the target never has, and so a wrong guess


def score_model(cells: Cells, target: Target, best_right: Flags | None) -> ModelScore:
    guesses, probability_of = _read_guesses(cells, target)
    scored = guesses != MISSING
    rows = int(scored.sum())
    if rows < FEWEST_ROWS:
        raise ShoritsuError(
            "Scoring a model needs {needed} rows with a prediction, and this has {rows}.",
            "Fill in more predictions, or name another column in {option[prediction]}.",
            rows=rows,
            needed=FEWEST_ROWS,
        )
    right = (guesses == target.classes)[scored]
    return ModelScore(
        accuracy=share(int(right.sum()), rows),
        probability_of=probability_of,
        against_majority=contest(right, target.classes[scored] == 0, FALSE_ALARM_RATE),
        against_best_column=(
            None if best_right is None else contest(right, best_right[scored], FALSE_ALARM_RATE)
        ),
    )


def _read_guesses(cells: Cells, target: Target) -> tuple[Codes, str | None]:
    """Each row's guessed class, and the class that the cells are the probability of, if any."""
    numbers = read_numbers(cells.texts) if len(target.names) == 2 else None
    if numbers is not None and not np.any(abs(numbers - 0.5) > 0.5) and np.any(numbers % 1 > 0):
        return _from_probabilities(numbers[cells.codes], target)
    return _from_labels(Labels.of(cells), target), None


def _from_probabilities(chances: Floats, target: Target) -> tuple[Codes, str]:
    def guesses(of: int) -> Codes:
        return np.select([np.isnan(chances), chances > 0.5], [MISSING, of], default=1 - of)

    of = target.positive
    if of is None:  # labels such as cat and dog do not say, so give the model the better reading
        of = max((0, 1), key=lambda code: int(np.sum(guesses(code) == target.classes)))
    return guesses(of), target.names[of]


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
            "Probabilities from 0 to 1 work with exactly two classes, so remove any ties first.",
            example=example,
            classes=target.names,
        )
    return guesses
