"""Reads the sheets of an OpenDocument spreadsheet as text.

odfdo is given one cell at a time. Its `Document` would hold the whole file's XML, and spell out the
million blank rows that a sheet may end with.
"""

from collections.abc import Iterator

from lxml import etree
from odfdo import Cell

from core.importers.archives import Archive
from core.importers.errors import too_many_columns
from core.importers.tables.model import Gatherer, Worksheet
from core.importers.tables.workbook import Package, cell_text
from core.limits import MAX_COLUMNS

_TABLE, _OFFICE, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "style", "text")
)
_CONTENT = "content.xml"


def ods_sheets(archive: Archive, gatherer: Gatherer) -> Iterator[Worksheet]:
    package = Package(archive)
    package.check_size([_CONTENT])
    tags = f"{_TABLE}table", f"{_TABLE}table-row", f"{_STYLE}table-properties"
    events = etree.iterparse(package.open(_CONTENT), ("start", "end"), tag=tags)
    hidden_styles = set()
    for event, element in events:
        if element.get(f"{_TABLE}display") == "false":
            hidden_styles.add(element.getparent().get(f"{_STYLE}name"))
        elif (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet = _SheetParser(element, events)
            rows, name = gatherer.rows(sheet.records()), element.get(f"{_TABLE}name", "")
            hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            yield Worksheet(rows, gatherer[name], hidden, sheet.formulas)


class _SheetParser:
    def __init__(self, table: etree._Element, events: etree.iterparse) -> None:
        self._table, self._events = table, events
        self.formulas = 0

    def records(self) -> Iterator[tuple[int, list[str]]]:
        number = 1
        for event, row in self._events:
            if row is self._table:
                return
            if (event, row.tag) == ("end", f"{_TABLE}table-row"):
                copies = int(row.get(f"{_TABLE}number-rows-repeated", 1))
                if texts := self._texts(row, copies):
                    yield from ((at, texts) for at in range(number, number + copies))
                number += copies
                row.clear()
                row.getparent().remove(row)

    def _texts(self, row: etree._Element, copies: int) -> list[str]:
        etree.strip_attributes(row, f"{_TEXT}c")  # a run of spaces, of any length
        texts, column = list[str](), 0
        for cell in row:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if text := _text(cell):
                if column + width > MAX_COLUMNS:
                    raise too_many_columns()
                texts += [""] * (column - len(texts)) + [text] * width
                self.formulas += copies * width * (f"{_TABLE}formula" in cell.attrib)
            column += width
        return texts


def _text(cell: etree._Element) -> str:
    kind = cell.get(f"{_OFFICE}value-type")
    if figure := kind in ("float", "percentage", "currency") and cell.get(f"{_OFFICE}value"):
        return cell_text(float(figure))
    if kind == "string" and len(cell) == 1 and not len(cell[0]):  # as nearly all text is
        return cell[0].text or ""
    value = Cell(tag_or_elem=cell).value if kind else None
    return "" if value is None else cell_text(value)
