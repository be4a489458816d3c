"""What the analysis of a table finds."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.analysis.features import FeatureKind, Strays, Unusable, ValueRange
from core.stats import scoring
from core.stats.intervals import Interval

_SKEWED_SHARE = 0.8


@dataclass(frozen=True)
class Proportion:
    count: int
    rows: int
    interval: Interval

    @property
    def value(self) -> float:
        return self.count / self.rows


@dataclass(frozen=True)
class Contest:
    """One rule against a rival on the same rows."""

    gain: float  # in accuracy
    verdict: Literal["better", "worse", "unclear"]


@dataclass(frozen=True)
class Level:
    value: str | ValueRange | None  # None for the rows where the column is missing
    guess: str  # the commonest class here, which is the rule
    focus: Proportion  # P(y = the focus class | this level)
    stands_out: bool  # from the other levels, by more than chance
    pooled: bool = False  # it stands for all the levels that are too small to quote


class Case(NamedTuple):
    """A part of a rule. Neighbouring bins with the same guess make one case."""

    value: str | ValueRange | None
    guess: str


@dataclass(frozen=True)
class Shift:
    """How far a column moves P(y), among its levels that have enough rows to quote."""

    lowest: Level
    highest: Level


@dataclass(frozen=True)
class ColumnRule:
    name: str
    kind: FeatureKind
    accuracy: Proportion  # cross-validated
    beats_majority: bool  # by more than the luckiest of this many columns would
    informative: bool  # P(y|x₁) differs from P(y) by more than chance, with the same allowance
    possible_leak: bool
    shift: Shift | None  # None unless two levels have enough rows
    levels: tuple[Level, ...]  # the largest few: numbers and dates in order, the rest by size
    level_count: int
    exceptions: tuple[Case, ...]  # the first few where the guess is not the commonest class
    exception_count: int


@dataclass(frozen=True)
class Rival:
    name: str | None  # of a column. None for the base rate
    score: scoring.Score
    edge: scoring.Edge  # the model's, over it


@dataclass(frozen=True)
class ForecastScore:
    score: scoring.Score
    base_rate: Rival
    best_column: Rival | None  # by Brier score, of those that beat the base rate
    calibration: tuple[scoring.Bin, ...]
    ties: int


@dataclass(frozen=True)
class ModelScore:
    """A model's predictions, on the rows that have one."""

    accuracy: Proportion
    probability_of: str | None  # the class that its numbers were read as the chance of
    against_majority: Contest
    against_best_column: Contest | None
    forecasts: ForecastScore | None  # if it gave probabilities
    strays: Strays | None


@dataclass(frozen=True)
class Baselines:
    rows: int
    rows_without_target: int
    classes: dict[str, Proportion]  # P(y), commonest first
    focus: str  # the class that levels and shifts quote: the one that means yes, else the commonest
    columns: tuple[ColumnRule, ...]  # most accurate first
    set_aside: dict[str, Unusable]
    strays: dict[str, Strays]
    best: ColumnRule | None  # the most accurate that beats the majority. None: no column helps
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
    def best_error(self) -> Proportion:
        """The best rule's misses. Its true error is an upper bound on the Bayes error."""
        right = self.best.accuracy if self.best else self.majority
        low, high = right.interval
        return Proportion(right.rows - right.count, right.rows, Interval(1 - high, 1 - low))
