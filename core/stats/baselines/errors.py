"""Tables that no baseline can be drawn from."""

from dataclasses import dataclass

from core.errors import ShoritsuError


@dataclass
class TooFewRowsError(ShoritsuError):
    rows: int  # those that have a target
    needed: int


@dataclass
class OneClassError(ShoritsuError):
    label: str


@dataclass
class ContinuousTargetError(ShoritsuError):
    """The target is a measurement or a running number, not a class."""

    distinct: int


@dataclass
class TooManyClassesError(ShoritsuError):
    """The target looks like names or IDs: most rows have a label of their own, or very many do."""

    distinct: int
    rows: int


@dataclass
class TooFewPredictionsError(ShoritsuError):
    rows: int  # those that have both a target and a prediction
    needed: int


@dataclass
class UnreadablePredictionError(ShoritsuError):
    """The column holds neither the target's labels nor, for two classes, probabilities."""

    example: str
    classes: list[str]
