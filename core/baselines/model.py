"""Scores a column of a model's predictions against the baselines."""

from collections.abc import Mapping

import numpy as np

from core.analysis.features import Feature, find_strays, read_numbers
from core.baselines.evidence import contest, share
from core.baselines.probabilities import grade_probabilities
from core.baselines.results import ModelScore
from core.baselines.target import FEWEST_ROWS, NO, YES, Target
from core.errors import ShoritsuError
from core.parsing.cells import MISSING, Cells, Codes, Flags, Labels
from core.stats.arrays import Floats
from core.stats.groups import FALSE_ALARM_RATE

_NOT_A_CLASS = -2  # a label that the target never has, and so a wrong guess


def score_model(
    cells: Cells,
    target: Target,
    best_right: Flags | None,
    features: Mapping[str, Feature],
    folds: list[Flags],
) -> ModelScore:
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
    right = (guesses == target.classes)[scored]
    forecasts = None
    if sides:
        outcomes = np.select([target.classes == side for side in sides], [1.0, 0.0], default=0.5)
        forecasts = grade_probabilities(chances, outcomes, features, folds)
    return ModelScore(
        accuracy=share(int(right.sum()), rows),
        probability_of=target.names[sides[0]] if sides else None,
        against_majority=contest(right, target.classes[scored] == 0, FALSE_ALARM_RATE),
        against_best_column=(
            None if best_right is None else contest(right, best_right[scored], FALSE_ALARM_RATE)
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
    """Labels such as cat and dog do not say which is meant, so the better reading is taken."""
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
