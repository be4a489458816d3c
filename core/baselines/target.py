"""The outcome to be predicted, as classes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.analysis.features import Strays, read_numbers
from core.errors import ShoritsuError
from core.models import Result
from core.parsing.cells import MISSING, Cells, Codes, Flags, Labels
from core.parsing.names import name_key
from core.parsing.notation import parse_results
from core.parsing.numbers import amount

FEWEST_ROWS = 10

YES = frozenset(["1", "+", "+1", "true", "t", "yes", "y", "positive", "success"])
YES |= {"w", "win", "won", "○", "◯", "〇", "勝", "勝ち", "勝利", "はい", "あり", "有"}
NO = frozenset(["0", "-", "-1", "false", "f", "no", "n", "negative", "failure"])
NO |= {"l", "loss", "lose", "lost", "●", "×", "負", "負け", "敗", "敗北", "いいえ", "なし", "無"}

_HALVES = frozenset(map(name_key, ["0.5", "0,5", "½", "1/2", "1/2-1/2"]))

_UNKNOWN = frozenset(["unknown", "unk", "tbd", "tba", "missing", "不明", "未定", "未確認"])
_FEW_UNREADABLE, _FEW_UNREADABLE_SHARE = 2, 0.02  # of the rows. Either is few
_MANY_ROWS = 200

_MOST_CLASSES = 50
_MOST_NUMBERED_CLASSES = 20


@dataclass(frozen=True)
class Target:
    names: list[str]  # commonest first, so class 0 is the majority rule's guess
    keys: list[str]
    classes: Codes  # of each row that has one
    present: Flags  # which of the table's rows those are
    unreadable: Strays | None  # among the others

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

    @property
    def everything(self) -> Flags:
        return np.ones(len(self.classes), np.bool_)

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
    labels, unreadable = _readable(Labels.of(Cells.of(column)))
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
    return Target(labels.names, labels.keys, labels.codes[present], present, unreadable)


def _readable(labels: Labels) -> tuple[Labels, Strays | None]:
    """Without the few labels that are no outcome, such as `#REF!` among ones and zeros."""
    sizes = np.bincount(labels.codes[labels.codes != MISSING]).tolist()
    few = max(_FEW_UNREADABLE, _FEW_UNREADABLE_SHARE * sum(sizes))
    usual = [code for code, size in enumerate(sizes) if code < 2 or size > few]
    if len(usual) == len(sizes) or len(sizes) > _MOST_CLASSES + few:
        return labels, None

    def is_coded(code: int) -> bool:
        name = labels.names[code]
        return labels.keys[code] in YES | NO or amount(name) is not None or _is_tie(name)

    def is_noise(code: int) -> bool:
        name = labels.names[code]
        return labels.keys[code] in _UNKNOWN or name[0] == "#" or not any(map(str.isalnum, name))

    def is_stray(code: int) -> bool:
        slip = len(usual) == 2 and sizes[code] == 1 and sum(sizes) >= _MANY_ROWS
        return not is_coded(code) and (coded or slip or (clean and is_noise(code)))

    coded, clean = all(map(is_coded, usual)), not any(map(is_noise, usual))
    strays = [code for code in range(len(usual), len(sizes)) if is_stray(code)]
    rows = sum(sizes[code] for code in strays)
    if not 0 < rows <= few:
        return labels, None
    kept = [code for code in range(len(sizes)) if code not in strays]
    places = np.full(len(sizes) + 1, MISSING)  # MISSING, being −1, picks the last
    places[kept] = np.arange(len(kept))
    names, keys = ([texts[code] for code in kept] for texts in (labels.names, labels.keys))
    return Labels(names, keys, places[labels.codes]), Strays(rows, labels.names[strays[0]])
