"""Problems with a table's target or predictions."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core.stats.baselines import errors

_CHOOSE_CLASSES = N_("In {option[target]}, name a column with a few classes, such as yes and no.")

WORDINGS: Wordings = {
    errors.TooFewRowsError: Wording(
        N_("A baseline needs {needed} rows with an outcome, and this has {rows}."),
        N_("Use more rows. For totals alone, {command[predict]} gives the best guess."),
    ),
    errors.OneClassError: Wording(
        N_("Every outcome is {label}, so there is nothing to predict."),
        N_("Use rows with at least two different outcomes, or another {option[target]}."),
    ),
    errors.ContinuousTargetError: Wording(
        N_("The target holds {distinct:,} different numbers, so it is a measurement, not a class."),
        _CHOOSE_CLASSES,
    ),
    errors.TooManyClassesError: Wording(
        N_("The target has {distinct:,} different values in {rows:,} rows, like names or IDs."),
        _CHOOSE_CLASSES,
    ),
    errors.TooFewPredictionsError: Wording(
        N_("Scoring a model needs {needed} rows with a prediction, and this has {rows}."),
        N_("Fill in more predictions, or name another column in {option[prediction]}."),
    ),
    errors.UnreadablePredictionError: Wording(
        N_("I can't read {example} as a prediction."),
        N_("Predictions must be the target's own labels: {classes}"),
        N_("Probabilities from 0 to 1 work with exactly two classes, so remove any ties first."),
    ),
}
