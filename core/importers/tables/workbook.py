"""Reads the sheets of an XLSX workbook as text, with dates in ISO form.

openpyxl's parsers are called one by one. `load_workbook` cannot tell a formula with no value from
a blank, keeps every row's formatting, and fails on fonts and charts that are of no use here.
"""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from posixpath import basename
from xml.etree.ElementTree import Element, fromstring

from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.strings import read_string_table
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from core.errors import ShoritsuError
from core.importers.archives import Archive
from core.importers.errors import (
    UnreadableFileError,
    too_many_columns,
    too_many_rows,
    unsupported_workbook,
)
from core.importers.tables.gathering import LAST_ROW, LONGEST_CELL, Gatherer
from core.importers.tables.model import UNCALCULATED, Row, Sheet
from core.importers.tables.package import Package
from core.limits import MAX_COLUMNS

_TELLTALE_PARTS = {"content.xml": "ods", "Index/Document.iwa": "numbers", "xl/workbook.bin": "xlsb"}
# Built-in number formats. openpyxl lacks the East Asian ones, from 27 to 36 and from 50 to 58.
_DATE_FORMATS = {*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)}
_LONGEST_FORMAT = 255
_SECONDS_A_DAY = 86_400
_LAST_SERIAL = 2_000_000  # a larger number is no date, whatever its format
# Set by programs that cannot calculate. openpyxl reports it even where it is absent.
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")


def read_workbook(data: bytes, gatherer: Gatherer) -> list[Sheet]:
    try:
        with Archive(data) as archive, warnings.catch_warnings(action="ignore"):
            for part in _TELLTALE_PARTS.keys() & archive.namelist():
                raise unsupported_workbook(_TELLTALE_PARTS[part])
            return list(_sheets(Package(archive), gatherer))
    except (ShoritsuError, MemoryError):
        raise
    except Exception as error:  # damage shows as nearly any error of zipfile, expat or openpyxl
        raise UnreadableFileError from error


def _sheets(package: Package, gatherer: Gatherer) -> Iterator[Sheet]:
    links = {basename(link.Type): link.target for link in get_dependents(package, "_rels/.rels")}
    book = WorkbookParser(package, links["officeDocument"], keep_links=False)
    book.parse()
    # By part, so that one which is listed a thousand times is read once.
    sheets = {
        link.target.lower(): sheet
        for sheet, link in book.find_sheets()
        if basename(link.Type) == "worksheet"
    }
    # Some writers list a part, such as the shared strings, that they had no need to save.
    parts = {basename(one.Type): one.target for one in book.rels.values() if one.target in package}
    strings, styles = parts.get("sharedStrings"), parts.get("styles")
    package.check_size(filter(None, [*sheets, strings]))

    shared = read_string_table(package.open(strings)) if strings else []
    date_styles = _date_styles(package.read(styles)) if styles else set()
    never_calculated = bool(_NEVER_CALCULATED.search(package.read(links["officeDocument"])))
    for part, sheet in sheets.items():
        parser = _TextParser(package.open(part), shared, data_only=True, epoch=book.wb.epoch)
        parser.date_styles, parser.zero_is_a_placeholder = date_styles, never_calculated
        rows = _without_spare_formulas(gatherer.rows(parser.parse()))
        yield Sheet(rows, gatherer[sheet.name], hidden=sheet.state in ("hidden", "veryHidden"))


def _date_styles(xml: bytes) -> set[int]:
    styles = fromstring(xml)
    is_date = dict.fromkeys(_DATE_FORMATS, True) | {
        int(custom.attrib["numFmtId"]): is_date_format(
            custom.get("formatCode", "")[:_LONGEST_FORMAT]
        )
        for custom in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    formats = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {index for index, number in enumerate(formats) if is_date.get(number)}


class _TextParser(WorkSheetParser):  # type: ignore[misc]
    """Gives each row as its number and its texts."""

    date_styles: set[int]
    zero_is_a_placeholder: bool

    def parse_row(self, row: Element) -> tuple[int, list[str]]:
        number, cells = super().parse_row(row)
        self.row_dimensions.clear()
        texts = dict(filter(None, cells))
        if number > LAST_ROW:
            if set(texts.values()) - {UNCALCULATED}:
                raise too_many_rows()
            return number, []
        width = max(texts, default=0)
        if width > MAX_COLUMNS:
            raise too_many_columns()
        return number, [texts.get(column, "") for column in range(1, width + 1)]

    def parse_cell(self, element: Element) -> tuple[int, str] | None:
        cell = super().parse_cell(element)
        value = cell["value"]
        # A formula whose value is empty text is marked as text.
        unset = value is None or (value == 0 and self.zero_is_a_placeholder)
        if unset and element.get("t", "n") == "n" and element.find(FORMULA_TAG) is not None:
            return cell["column"], UNCALCULATED
        if value in (None, ""):
            return None
        is_serial = cell["data_type"] == "n" and cell["style_id"] in self.date_styles
        if is_serial and 0 <= value < _LAST_SERIAL:
            value = from_excel(round(value * _SECONDS_A_DAY) / _SECONDS_A_DAY, self.epoch)
        return cell["column"], _text(value)


def _text(value: object) -> str:
    match value:
        case str():
            return str(unescape(value[:LONGEST_CELL]))
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{value:.15g}"  # as many digits as a spreadsheet shows
        case datetime() if value.time() == time.min:
            return str(value.date())
    return str(value)


def _without_spare_formulas(rows: list[Row]) -> list[Row]:
    """Formulas lie ready for rows to come. One row stays, to show why a sheet has no values."""
    while len(rows) > 2 and set(rows[-1].cells) <= {"", UNCALCULATED}:
        rows.pop()
    return rows
