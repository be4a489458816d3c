"""Finds the tables in a CSV file or a workbook. Nothing here knows what they are about."""

from core.importers.errors import EmptyFileError, file_too_large
from core.importers.tables.delimited import read_delimited
from core.importers.tables.headers import is_figure
from core.importers.tables.layout import tables_in
from core.importers.tables.model import UNCALCULATED, Column, Sheet, Table, fill_blanks
from core.importers.tables.workbook import is_workbook, read_workbook
from core.limits import MAX_FILE_BYTES

__all__ = [
    "UNCALCULATED",
    "Column",
    "Sheet",
    "Table",
    "fill_blanks",
    "find_tables",
    "is_figure",
    "read_sheets",
    "read_tables",
]


def read_tables(data: bytes) -> list[Table]:
    """Every table in the file, of which there is at least one. The main one comes first."""
    return find_tables(read_sheets(data))


def read_sheets(data: bytes) -> list[Sheet]:
    if len(data) > MAX_FILE_BYTES:
        raise file_too_large()
    return read_workbook(data) if is_workbook(data) else [read_delimited(data)]


def find_tables(sheets: list[Sheet]) -> list[Table]:
    """As `read_tables`, for a caller who has already read the sheets."""
    tables = [table for sheet in sheets for table in tables_in(sheet)]
    if not tables:
        raise EmptyFileError
    return sorted(tables, key=lambda table: (table.hidden, -len(table.rows) * len(table.columns)))
