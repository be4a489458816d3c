"""The outcome to be predicted, as classes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.analysis.features import read_numbers
from core.errors import ShoritsuError
from core.models import Result
from core.parsing.cells import MISSING, Cells, Codes, Flags, Labels
from core.parsing.names import name_key
from core.parsing.notation import parse_results

FEWEST_ROWS = 10

YES = frozenset(["1", "+", "+1", "true", "t", "yes", "y", "positive", "success"])
YES |= {"w", "win", "won", "○", "◯", "〇", "勝", "勝ち", "勝利", "はい", "あり", "有"}
NO = frozenset(["0", "-", "-1", "false", "f", "no", "n", "negative", "failure"])
NO |= {"l", "loss", "lose", "lost", "●", "×", "負", "負け", "敗", "敗北", "いいえ", "なし", "無"}

_HALVES = frozenset(map(name_key, ["0.5", "0,5", "½", "1/2", "1/2-1/2"]))

_MOST_CLASSES = 50
_MOST_NUMBERED_CLASSES = 20


@dataclass(frozen=True)
class Target:
    names: list[str]  # commonest first, so class 0 is the majority rule's guess
    keys: list[str]
    classes: Codes  # of each row that has one
    present: Flags  # which of the table's rows those are

    @cached_property
    def positive(self) -> int | None:
        """The class that means yes or a win, if the labels show it."""
        codes = self.sides or range(len(self.keys))
        yes = [code for code in codes if self.keys[code] in YES]
        return yes[0] if len(yes) == 1 and not NO.isdisjoint(self.keys) else None

    @cached_property
    def sides(self) -> tuple[int, int] | None:
        """The two classes that a probability lies between, if any third is a tie."""
        codes = list(range(len(self.names)))
        if len(codes) == 3 and "f" not in self.keys:  # beside F, a T means true
            codes = [code for code in codes if not _is_tie(self.names[code])]
        return (codes[0], codes[1]) if len(codes) == 2 else None

    @property
    def focus(self) -> int:
        return self.positive or 0

    def count_by(self, levels: Codes, level_count: int, rows: Flags | None = None) -> Codes:
        """The table of levels against classes, over all rows or the chosen ones."""
        cells = levels * len(self.names) + self.classes
        counted = cells if rows is None else cells[rows]
        counts = np.bincount(counted, minlength=level_count * len(self.names))
        return counts.reshape(level_count, -1)


def _is_tie(label: str) -> bool:
    with suppress(ShoritsuError):
        if parse_results(label).sequence == Result.DRAW:
            return True
    return name_key(label) in _HALVES


def read_target(column: Sequence[str] | Cells) -> Target:
    labels = Labels.of(Cells.of(column))
    present = labels.codes != MISSING
    rows, distinct = int(present.sum()), len(labels.names)
    if rows < FEWEST_ROWS:
        raise ShoritsuError(
            "A baseline needs {needed} rows with an outcome, and this has {rows}.",
            "Use more rows. For totals alone, {command[predict]} gives the best guess.",
            rows=rows,
            needed=FEWEST_ROWS,
        )
    if distinct == 1:
        raise ShoritsuError(
            "Every outcome is {label}, so there is nothing to predict.",
            "Use rows with at least two different outcomes, or another {option[target]}.",
            label=labels.names[0],
        )
    mostly_unique = distinct > rows / 2
    many = mostly_unique or distinct > _MOST_NUMBERED_CLASSES
    if many and read_numbers(labels.names) is not None:
        raise ShoritsuError(
            "The target holds {distinct:,} different numbers, so it is a measurement, not a class.",
            "In {option[target]}, name a column with a few classes, such as yes and no.",
            distinct=distinct,
        )
    if mostly_unique or distinct > _MOST_CLASSES:
        raise ShoritsuError(
            "The target has {distinct:,} different values in {rows:,} rows, like names or IDs.",
            "In {option[target]}, name a column with a few classes, such as yes and no.",
            distinct=distinct,
            rows=rows,
        )
    return Target(labels.names, labels.keys, labels.codes[present], present)
