"""Reads the sheets of an XLSX workbook as text, with dates in ISO form.

openpyxl's parsers are called one by one. `load_workbook` cannot tell a formula with no value from
a blank, keeps every row's formatting, and fails on fonts and charts that are of no use here.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from posixpath import basename
from types import SimpleNamespace
from xml.etree.ElementTree import Element, fromstring

import psutil
from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.strings import read_string_table
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from core.importers.archives import Archive
from core.importers.errors import (
    UnreadableFileError,
    expands_too_far,
    too_many_cells,
    too_many_columns,
    too_many_rows,
    unsupported_workbook,
)
from core.importers.tables.model import (
    LAST_ROW,
    LONGEST_CELL,
    UNCALCULATED,
    Gatherer,
    Row,
    Worksheet,
)
from core.limits import MAX_COLUMNS

_TELLTALE_PARTS = {"Index/Document.iwa": "numbers", "xl/workbook.bin": "xlsb"}
# Built-in number formats. openpyxl lacks the East Asian ones, from 27 to 36 and from 50 to 58.
_DATE_FORMATS = {*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)}
_LONGEST_FORMAT = 255
_SECONDS_A_DAY = 86_400
_LAST_SERIAL = 2_000_000  # a larger number is no date, whatever its format
# Set by programs that cannot calculate. openpyxl reports it even where it is absent.
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
_CHUNK = 2**14
_OVERLAP = 64  # so that no tag is missed between two chunks
_MAX_ELEMENTS = 5_000_000  # a cell with a value has two or three
_MAX_SMALL_PART = 5 * 2**20
_MAX_SMALL_ELEMENTS = 300_000  # Excel allows 65,000 styles, of two or three each
_MAX_PIECES = 2**20  # rows or strings in one part
_MAX_PIECE_BYTES = 2**20  # each is built whole before it is looked at
_MAX_MEMORY = 200 * 2**20  # XML can be shaped to take far more than any count foretells
# A DOCTYPE, whose entities could expand a hundredfold, does not match.
_PLAIN_START = re.compile(rb"(?:[^<]|<\?.*?\?>|<!--.*?-->)*+<\w", re.DOTALL)
_NEW_PIECE = re.compile(rb"<(?:\w+:)?(?:row|si|table-row)\b")
_CELLS_END = re.compile(rb"</(\w+:|)sheetData>")
_STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


class MemoryGuard:
    """Stops a parser that has taken too much since the guard was made."""

    def __init__(self) -> None:
        self._memory = psutil.Process().memory_info
        self._ceiling = self._memory().rss + _MAX_MEMORY

    def check(self) -> None:
        if self._memory().rss > self._ceiling:
            raise expands_too_far()


class Package:
    """Stands between a parser, which sets no limits, and the parts of an XLSX or ODS file."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._parts = {part.filename.lower(): part for part in archive.infolist()}
        self._guard = MemoryGuard()

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def check_size(self, names: Iterable[str]) -> None:
        """Refuse oversized parts by counting tags. Parsing up to a limit takes half a minute."""
        elements = 0
        for name in names:
            full_rows = pieces = unbroken = 0
            for xml in self._chunks(name):
                elements += xml.count(b"<") - xml.count(b"</")
                full_rows += xml.count(b"</c></row>") - xml.count(b"<v></v></c></row>")
                pieces += (begun := len(_NEW_PIECE.findall(xml)))
                unbroken = 0 if begun else unbroken + len(xml)
                if pieces > _MAX_PIECES or unbroken > _MAX_PIECE_BYTES:
                    raise expands_too_far()
                if full_rows > LAST_ROW:
                    raise too_many_rows()
                if elements > _MAX_ELEMENTS:
                    raise too_many_cells()

    def read(self, name: str) -> bytes:
        """One of the small parts, such as the list of sheets or of styles."""
        if self._parts[name.lower()].file_size > _MAX_SMALL_PART:
            raise expands_too_far()
        xml = b"".join(self._chunks(name))
        if xml.count(b"<") - xml.count(b"</") > _MAX_SMALL_ELEMENTS:  # it is parsed whole
            raise expands_too_far()
        return xml

    def open(self, name: str) -> SimpleNamespace:
        """As much of a file as a parser needs."""
        chunks = self._chunks(name)
        return SimpleNamespace(read=lambda _size: next(chunks, b""))

    def _chunks(self, name: str) -> Iterator[bytes]:
        """A part's XML. A sheet ends with its cells, since what follows can be long and odd."""
        with self._archive.open(self._parts[name.lower()]) as file:
            xml = file.read(_CHUNK)
            if not _PLAIN_START.match(xml):
                raise UnreadableFileError
            for strict, usual in _STRICT_NAMESPACES.items():
                xml = xml.replace(strict, usual)
            while not (end := _CELLS_END.search(xml)) and (more := file.read(_CHUNK)):
                self._guard.check()
                yield xml[:-_OVERLAP]
                xml = xml[-_OVERLAP:] + more
            yield xml[: end.end()] + b"</%bworksheet>" % end[1] if end else xml


def xlsx_sheets(archive: Archive, gatherer: Gatherer) -> Iterator[Worksheet]:
    for part in _TELLTALE_PARTS.keys() & archive.namelist():
        raise unsupported_workbook(_TELLTALE_PARTS[part])
    package = Package(archive)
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
        hidden = sheet.state in ("hidden", "veryHidden")
        yield Worksheet(rows, gatherer[sheet.name], hidden, parser.formulas)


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
    formulas = 0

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
        value, is_formula = cell["value"], element.find(FORMULA_TAG) is not None
        self.formulas += is_formula
        # A formula whose value is empty text is marked as text.
        unset = value is None or (value == 0 and self.zero_is_a_placeholder)
        if unset and element.get("t", "n") == "n" and is_formula:
            return cell["column"], UNCALCULATED
        if value in (None, ""):
            return None
        if cell["data_type"] == "n" and cell["style_id"] in self.date_styles:
            value = from_serial(value, self.epoch)
        return cell["column"], cell_text(value)


def from_serial(days: float, epoch: datetime) -> object:
    """What a number that is formatted as a date or a time stands for."""
    if 0 <= days < _LAST_SERIAL:
        return from_excel(round(days * _SECONDS_A_DAY) / _SECONDS_A_DAY, epoch)
    return days


def cell_text(value: object) -> str:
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
    """Drop the formulas that await rows to come. One stays, to show why there are no values."""
    while len(rows) > 2 and set(rows[-1].cells) <= {"", UNCALCULATED}:
        rows.pop()
    return rows
