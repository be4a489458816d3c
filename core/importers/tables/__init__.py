"""Finds the tables in a text file or a workbook. Nothing here knows what they are about."""

import warnings
from collections.abc import Iterator

from core.errors import ShoritsuError
from core.importers.archives import Archive
from core.importers.decoding import decode
from core.importers.errors import EmptyFileError, UnreadableFileError, file_too_large
from core.importers.tables.delimited import read_delimited
from core.importers.tables.json_arrays import is_json, read_json
from core.importers.tables.layout import tables_in
from core.importers.tables.model import Gatherer, Table, Worksheet
from core.importers.tables.trf import is_trf, read_trf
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
    if data.startswith((_COMPOUND_FILE, _ZIP)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return list(_workbook(data))
        except (ShoritsuError, MemoryError):
            raise
        except Exception as error:  # damage shows as nearly any error of any parser
            if "encrypted" in str(error):
                raise _needs_a_password() from None
            raise UnreadableFileError from error
    text = decode(data, stated=encoding).removeprefix("\ufeff")
    if is_json(text):
        return read_json(text, Gatherer())
    return [(read_trf if is_trf(text) else read_delimited)(text, Gatherer())]


def _workbook(data: bytes) -> Iterator[Worksheet]:
    """Each kind's library is slow to import, so it waits until it is needed."""
    if data.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in data:
            raise _needs_a_password()
        from core.importers.tables.xls import xls_sheets

        yield from xls_sheets(data, Gatherer())
        return
    with Archive(data) as archive:
        if "content.xml" in archive.namelist():
            from core.importers.tables.ods import ods_sheets

            yield from ods_sheets(archive, Gatherer())
        else:
            from core.importers.tables.workbook import xlsx_sheets

            yield from xlsx_sheets(archive, Gatherer())


def _needs_a_password() -> ShoritsuError:
    return ShoritsuError("That workbook needs a password.", "Save a copy that has none.")
