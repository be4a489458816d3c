"""Sheets as they are read, and the tables that are found on them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, count
from string import ascii_uppercase
from sys import getsizeof
from typing import NamedTuple, Self

from core.importers.errors import too_many_cells, too_many_columns, too_many_rows, too_much_text
from core.limits import MAX_COLUMNS, MAX_NAME_LENGTH, MAX_ROWS, MAX_TABLE_MEMORY, MAX_TEXT_BYTES
from core.parsing.text import fold, tidy

UNCALCULATED = "#UNCALCULATED!"  # the text of a formula that was saved without its value
LAST_ROW = MAX_ROWS + 1  # the header is not counted
LONGEST_CELL = 32_767  # as in Excel. The rest of a longer one is dropped
_WIDEST_SHEET = 2**14  # a spreadsheet may save all of its columns, however empty

# Bytes at the peak of an import. `tests.benchmarks.importing` measures files that just fit.
_SHEET = 200_000
_ROW = 500
_CELL = 25  # blank or not
_FILLED_CELL = 35  # more
_DISTINCT_TEXT = 60  # besides the string itself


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
    calculated: bool = False  # its sheet is mostly formulas
    made_up: frozenset[str] = frozenset()  # the headers that it got by being rewritten

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    @property
    def shares_rows(self) -> bool:
        """Whether it was rewritten from rows that each held several of these."""
        return self.header_row == 0 and len({*self.rows}) < len(self.rows)

    def with_header(self) -> Self:
        """The table with its first row of data taken for the header."""
        names = unique_names([column.cells[0] for column in self.columns])
        columns = [
            Column(name, column.index, column.cells[1:])
            for name, column in zip(names, self.columns, strict=True)
        ]
        return replace(self, columns=columns, rows=self.rows[1:], header_row=self.rows[0])

    def without_header(self) -> Self:
        """The table with its header taken for the first row of data."""
        if self.header_row is None:
            return self
        columns = [
            Column("", column.index, (column.name, *column.cells)) for column in self.columns
        ]
        return replace(self, columns=columns, rows=(self.header_row, *self.rows), header_row=None)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


class Worksheet(NamedTuple):
    rows: list[Row]  # of equal length, and none blank
    name: str | None = None
    hidden: bool = False
    formulas: int = 0  # of its cells

    @property
    def is_calculated(self) -> bool:
        filled = (len(row.cells) - row.cells.count("") for row in self.rows[1:])
        return bool(self.formulas) and 2 * self.formulas > sum(filled)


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


class Gatherer(dict[str, str]):
    """Gathers the rows of one file, and holds all of its sheets to the limits together.

    A workbook can use one long string in a million cells, so text is counted at each use. As a
    mapping it gives each text's tidy form, which equal cells then share.
    """

    __slots__ = "_memory", "_text_bytes"

    def __init__(self) -> None:
        self._text_bytes = self._memory = 0

    def __missing__(self, text: str) -> str:
        tidied = tidy(text[:LONGEST_CELL])
        self._memory += _DISTINCT_TEXT + getsizeof(text)
        if tidied == text:
            tidied = text
        else:
            self._memory += getsizeof(tidied)
        self[text] = tidied
        return tidied

    def rows(self, records: Iterable[tuple[int, list[str]]]) -> list[Row]:
        """One sheet, tidied and squared up. It stops at the first record that is past a limit."""
        self._memory += _SHEET
        self._check(0)
        kept: list[Row] = []
        width, tidied = 0, self.__getitem__
        for number, record in records:
            if not (text := "".join(record)):
                continue
            cells = tuple(map(tidied, record if len(record) <= MAX_COLUMNS else _cut(record)))
            if not cells[-1]:
                cells = cells[: max(compress(count(1), cells), default=0)]
            if len(cells) > width:  # so the rows above will be padded
                self._memory += _CELL * len(kept) * (len(cells) - width)
                width = len(cells)
            self._memory += _ROW
            if cells:
                kept.append(Row(number, cells))
                self._memory += _CELL * width + _FILLED_CELL * (len(cells) - cells.count(""))
            self._text_bytes += len(text.encode("utf-8", "replace"))
            self._check(len(kept))
        return [row if len(row.cells) == width else _padded(row, width) for row in kept]

    def _check(self, rows: int) -> None:
        if rows > LAST_ROW:
            raise too_many_rows()
        if self._text_bytes > MAX_TEXT_BYTES:
            raise too_much_text()
        if self._memory + self._text_bytes > MAX_TABLE_MEMORY:
            raise too_many_cells()


def _cut(record: list[str]) -> list[str]:
    if len(record) > _WIDEST_SHEET or any(map(str.strip, record[MAX_COLUMNS:])):
        raise too_many_columns()
    return record[:MAX_COLUMNS]


def _padded(row: Row, width: int) -> Row:
    return Row(row.number, (*row.cells, *[""] * (width - len(row.cells))))
