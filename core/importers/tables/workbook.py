"""Reads the sheets of an XLSX workbook as text."""

import warnings
from contextlib import closing
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from core.errors import ShoritsuError
from core.importers.errors import UnreadableFileError
from core.importers.tables.errors import LockedWorkbookError, UnsupportedWorkbookError
from core.importers.tables.model import UNCALCULATED, Sheet, Tidier, gather_rows
from core.importers.tables.slimming import slim

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds old workbooks, and new ones that have a password
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_TELLTALE_PARTS = {"content.xml": "ods", "Index/Document.iwa": "numbers", "xl/workbook.bin": "xlsb"}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes) -> list[Sheet]:
    if data.startswith(_COMPOUND_FILE):
        raise LockedWorkbookError if _ENCRYPTED in data else UnsupportedWorkbookError("xls")
    try:
        with ZipFile(BytesIO(data)) as archive:
            for part in _TELLTALE_PARTS.keys() & archive.namelist():
                raise UnsupportedWorkbookError(_TELLTALE_PARTS[part])
            slimmed, sheet_count = slim(archive)
        with warnings.catch_warnings(action="ignore"):  # about features that hold no values
            return _sheets(slimmed, sheet_count)
    except ShoritsuError:
        raise
    except Exception as error:  # a damaged file can make openpyxl raise nearly anything
        raise UnreadableFileError from error


def _sheets(file: BytesIO, sheet_count: int) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to import, and most files are CSV

    with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
        if not 0 < len(book.worksheets) <= sheet_count:  # one part may be listed many times
            raise UnreadableFileError
        tidier = Tidier()
        return [_sheet(worksheet, tidier) for worksheet in book.worksheets]


def _sheet(worksheet: Any, tidier: Tidier) -> Sheet:  # openpyxl's stubs omit read-only sheets
    worksheet.reset_dimensions()
    records = (list(map(_text, values)) for values in worksheet.values)
    rows = gather_rows(enumerate(records, 1), tidier)
    # Formulas lie ready for rows to come. One row stays, to show why a sheet has no values.
    while len(rows) > 2 and set(rows[-1].cells) <= {"", UNCALCULATED}:
        rows.pop()
    return Sheet(rows, tidier[worksheet.title], hidden=worksheet.sheet_state != "visible")


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # as many digits as a spreadsheet shows
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case _:
            return str(value)
