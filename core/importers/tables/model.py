"""Sheets as they are read, and the tables that are found on them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple, Self

from core.limits import MAX_NAME_LENGTH
from core.parsing.text import fold

UNCALCULATED = "#UNCALCULATED!"  # the text of a formula that was saved without its value


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table, or blank if the file gives none
    index: int  # on the sheet, from 0
    cells: Sequence[str]  # tidy text; a workbook's dates are in ISO form

    @property
    def header(self) -> str:
        return self.name or self.letter

    @property
    def letter(self) -> str:
        return column_letter(self.index)

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value occurs, blanks aside."""
        return Counter(filter(None, self.cells))


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    rows: Sequence[int]  # each row's number, as a spreadsheet would show it
    header_row: int | None
    left_out: Sequence[int]  # rows below the header that hold no data, such as totals
    sheet: str | None
    hidden: bool

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    def with_header(self) -> Self:
        """For a caller who can tell that what looked like the first row of data is a header."""
        names = unique_names([column.cells[0] for column in self.columns])
        columns = [
            Column(name, column.index, column.cells[1:])
            for name, column in zip(names, self.columns, strict=True)
        ]
        return replace(self, columns=columns, rows=self.rows[1:], header_row=self.rows[0])

    def without_header(self) -> Self:
        """For a caller who can tell that what looked like a header is the first row of data."""
        if self.header_row is None:
            return self
        columns = [
            Column("", column.index, (column.name, *column.cells)) for column in self.columns
        ]
        return replace(self, columns=columns, rows=(self.header_row, *self.rows), header_row=None)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


class Sheet(NamedTuple):
    rows: list[Row]  # of equal length, and none blank
    name: str | None = None
    hidden: bool = False


def unique_names(names: Sequence[str]) -> list[str]:
    """The names cut to a usable length, with `(2)` and so on after those that repeat."""
    uniques, taken = [], set()
    for name in names:
        unique, copy = name[:MAX_NAME_LENGTH], 1
        while name and fold(unique) in taken:
            copy += 1
            unique = f"{name[:MAX_NAME_LENGTH]} ({copy})"
        taken.add(fold(unique))
        uniques.append(unique)
    return uniques


def fill_blanks(cells: Iterable[str]) -> list[str]:
    """Repeat each value over the blanks after it, which is all that merged cells leave."""
    last = ""
    return [last := cell or last for cell in cells]


def column_letter(index: int) -> str:
    rounds, place = divmod(index, len(ascii_uppercase))
    return (column_letter(rounds - 1) if rounds else "") + ascii_uppercase[place]
