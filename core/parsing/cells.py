"""Turns a column of strings into codes, so that each distinct text is read only once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.parsing.names import name_key
from core.parsing.text import tidy

T = TypeVar("T")
Codes = NDArray[np.int64]
Flags = NDArray[np.bool_]

MISSING = -1

# "none" is as often an answer as the lack of one, and pandas' "NaT" is also a name.
_MISSING_MARKS = frozenset(["", "na", "n/a", "n.a.", "<na>", "nan", "null", "\\n", "欠損"])
_MISSING_MARKS |= {"#n/a", "#div/0!", "#value!", "?", ".", "-", "--", "---", "−", "–", "—", "ー"}
_MISSING_MARKS = frozenset(map(name_key, _MISSING_MARKS))


def is_missing(text: str) -> bool:
    return name_key(text) in _MISSING_MARKS


@dataclass(frozen=True, eq=False)
class Cells:
    """A column of text. It is small, and quick to send to a worker."""

    texts: list[str]  # distinct, in order of appearance
    codes: Codes  # each row's place in `texts`

    @classmethod
    def of(cls, column: "Sequence[str] | Cells") -> Self:
        if isinstance(column, Cells):
            return cls(column.texts, column.codes)
        first_rows: dict[str, int] = {}
        firsts = np.fromiter(map(first_rows.setdefault, column, range(len(column))), np.int64)
        places = np.cumsum(firsts == np.arange(len(column))) - 1
        return cls(list(first_rows), places[firsts])

    @classmethod
    def coded(cls, codes: Codes, text_of: Callable[[int], str]) -> Self:
        """From any numbers that stand for texts. Two may stand for the same."""
        distinct, firsts, places = np.unique(codes, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        merged = cls.of([text_of(code) for code in distinct[order].tolist()])
        return cls(merged.texts, merged.codes[np.argsort(order)][places])

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str]:
        return self.spread(self.texts)

    def spread(self, values: Sequence[T]) -> Iterator[T]:
        """Each row's value, given one for each of `texts`."""
        return map(values.__getitem__, self.codes.tolist())

    def take(self, rows: Codes) -> Self:
        return self.coded(self.codes[rows], self.texts.__getitem__)

    def where(self, rows: Flags, other: "Cells") -> Self:
        """With the other column's text in these rows."""
        codes = np.where(rows, other.codes + len(self.texts), self.codes)
        return self.coded(codes, [*self.texts, *other.texts].__getitem__)

    def map(self, change: Callable[[str], str]) -> Self:
        changed = self.of([change(text) for text in self.texts])
        return replace(changed, codes=changed.codes[self.codes])


@dataclass(frozen=True)
class Labels:
    """Cells taken as categories, commonest first."""

    names: list[str]  # as first spelt in the table
    keys: list[str]
    codes: Codes  # each row's place in `names`, or MISSING

    @classmethod
    def of(cls, cells: Cells) -> Self:
        merged = Cells.of([name_key(text) for text in cells.texts])
        marks = _MISSING_MARKS - {"-", "−"} if "+" in merged.texts else _MISSING_MARKS
        codes = merged.codes[cells.codes]
        by_size = np.argsort(-np.bincount(codes), kind="stable").tolist()
        kept = [code for code in by_size if merged.texts[code] not in marks]
        places = np.full(len(merged.texts), MISSING)
        places[kept] = np.arange(len(kept))
        _, spellings = np.unique(merged.codes, return_index=True)
        return cls(
            names=[tidy(cells.texts[spelling]) for spelling in spellings[kept].tolist()],
            keys=[merged.texts[code] for code in kept],
            codes=places[codes],
        )
