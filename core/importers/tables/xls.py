"""Reads the sheets of an Excel 97-2003 workbook as text, with xlrd."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from io import StringIO

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from core.importers.tables.model import Gatherer, Worksheet
from core.importers.tables.workbook import MemoryGuard, cell_text, from_serial

_EARLIEST = -200_000


def xls_sheets(data: bytes, gatherer: Gatherer) -> Iterator[Worksheet]:
    guard, kinds = MemoryGuard(), Counter[int]()
    book = xlrd.open_workbook(
        file_contents=data, logfile=StringIO(), on_demand=True, ragged_rows=True
    )
    next_record, epoch = book.get_record_parts, MAC_EPOCH if book.datemode else WINDOWS_EPOCH

    def counted() -> tuple[int, int, bytes]:
        """xlrd sets no limits, and gives a formula's value as if it had been typed."""
        kind, length, content = next_record()
        kinds[kind] += 1
        if not kinds[kind] % 1000:
            guard.check()
        return kind, length, content

    def text(cell: xlrd.sheet.Cell) -> str:
        match cell.ctype:
            case xlrd.XL_CELL_DATE if _EARLIEST < cell.value < -1:  # LibreOffice's, before 1900
                return cell_text(epoch + timedelta(days=cell.value))
            case xlrd.XL_CELL_DATE:
                return cell_text(from_serial(cell.value, epoch))
            case xlrd.XL_CELL_BOOLEAN:
                return cell_text(bool(cell.value))
            case xlrd.XL_CELL_ERROR:
                return str(xlrd.error_text_from_code[cell.value])
        return cell_text(cell.value)

    book.get_record_parts = counted
    for index in range(book.nsheets):
        kinds.clear()
        sheet = book.sheet_by_index(index)
        rows = gatherer.rows(enumerate(([*map(text, row)] for row in sheet.get_rows()), 1))
        yield Worksheet(
            rows, gatherer[sheet.name], bool(sheet.visibility), kinds[xlrd.biffh.XL_FORMULA]
        )
        book.unload_sheet(index)
