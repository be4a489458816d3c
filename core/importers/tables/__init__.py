"""Finds the tables in a CSV file or a workbook. Nothing here knows what they are about."""

from core.errors import ShoritsuError
from core.importers.errors import EmptyFileError, file_too_large, unsupported_workbook
from core.importers.tables.delimited import read_delimited
from core.importers.tables.layout import tables_in
from core.importers.tables.model import Gatherer, Table, Worksheet
from core.limits import MAX_FILE_BYTES

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds old workbooks, and new ones that have a password
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def read_tables(data: bytes, encoding: str | None = None) -> list[Table]:
    """Every table in the file, of which there is at least one. The main one comes first."""
    return find_tables(read_sheets(data, encoding))


def find_tables(sheets: list[Worksheet]) -> list[Table]:
    """As `read_tables`, for a caller who has already read the sheets."""
    tables = [table for sheet in sheets for table in tables_in(sheet)]
    if not tables:
        raise EmptyFileError
    return sorted(tables, key=lambda table: (table.hidden, -len(table.rows) * len(table.columns)))


def read_sheets(data: bytes, encoding: str | None = None) -> list[Worksheet]:
    if len(data) > MAX_FILE_BYTES:
        raise file_too_large()
    if data.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in data:
            raise ShoritsuError("That workbook needs a password.", "Save a copy that has none.")
        raise unsupported_workbook("xls")
    if data.startswith(_ZIP):
        from core.importers.tables.workbook import read_workbook  # openpyxl is slow to import

        return read_workbook(data, Gatherer())
    return [read_delimited(data, Gatherer(), encoding)]
