"""Finds the tables in a CSV file or a workbook. Nothing here knows what they are about."""

from core.importers.tables.files import find_tables, read_sheets, read_tables
from core.importers.tables.headers import is_figure
from core.importers.tables.model import UNCALCULATED, Column, Sheet, Table, fill_blanks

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
