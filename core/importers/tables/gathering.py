"""Gathers the rows of one file, and holds all of its sheets to the limits together.

A file's size says little, since a workbook can use one long string in a million cells. So text is
counted each time that a cell uses it, and so is the memory that the table will take.
"""

from collections.abc import Iterable
from sys import getsizeof

from core.importers.errors import too_many_cells, too_many_columns, too_many_rows, too_much_text
from core.importers.tables.model import Row
from core.limits import MAX_COLUMNS, MAX_ROWS, MAX_TABLE_MEMORY, MAX_TEXT_BYTES
from core.parsing.text import tidy

LAST_ROW = MAX_ROWS + 1  # the header is not counted
LONGEST_CELL = 32_767  # as in Excel. The rest of a longer one is dropped
_WIDEST_SHEET = 2**14  # a spreadsheet may save all of its columns, however empty

# Bytes at the peak of an import. `tests.benchmarks.importing` measures files that just fit.
_SHEET = 200_000
_ROW = 500
_CELL = 25  # blank or not
_FILLED_CELL = 35  # more
_DISTINCT_TEXT = 60  # besides the string itself


class Gatherer(dict[str, str]):
    """Maps each text to its tidy form, so that equal cells also share their memory."""

    _text_bytes = _memory = 0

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
        self._spend(0, _SHEET)
        kept: list[Row] = []
        width = 0
        for number, record in records:
            if not any(record):
                continue
            cells = self._cells(record)
            area = len(kept) * width
            if cells:
                kept.append(Row(number, cells))
                width = max(width, len(cells))
            if len(kept) > LAST_ROW:
                raise too_many_rows()
            self._spend(
                len("".join(record).encode(errors="replace")),
                _ROW
                + _CELL * (len(kept) * width - area)
                + _FILLED_CELL * (len(cells) - cells.count("")),
            )
        return [row if len(row.cells) == width else _padded(row, width) for row in kept]

    def _cells(self, record: list[str]) -> tuple[str, ...]:
        """Up to the last that holds anything."""
        if len(record) > _WIDEST_SHEET or any(map(str.strip, record[MAX_COLUMNS:])):
            raise too_many_columns()
        cells = list(map(self.__getitem__, record[:MAX_COLUMNS]))
        while cells and not cells[-1]:
            cells.pop()
        return tuple(cells)

    def _spend(self, text_bytes: int, memory: int) -> None:
        self._text_bytes += text_bytes
        self._memory += memory
        if self._text_bytes > MAX_TEXT_BYTES:
            raise too_much_text()
        if self._memory + self._text_bytes > MAX_TABLE_MEMORY:
            raise too_many_cells()


def _padded(row: Row, width: int) -> Row:
    return Row(row.number, (*row.cells, *[""] * (width - len(row.cells))))
