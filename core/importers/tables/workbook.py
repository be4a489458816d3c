"""Reads the sheets of an XLSX workbook as text.

openpyxl is too slow for 100,000 rows, so the cells are taken straight from the XML.
"""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from core.errors import ShoritsuError, Verbatim
from core.importers.errors import UnreadableFileError
from core.importers.tables.cells import Cells, rich_text
from core.importers.tables.model import UNCALCULATED, Row, Sheet, Tidier, gather_rows
from core.importers.tables.slimming import Slimmer

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds old workbooks, and new ones that have a password
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_TELLTALE_PARTS = {"content.xml": "ods", "Index/Document.iwa": "numbers", "xl/workbook.bin": "xlsb"}
_TRUE = ("1", "true")


class _Link(NamedTuple):
    kind: str
    part: str


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes) -> list[Sheet]:
    if data.startswith(_COMPOUND_FILE):
        raise (
            ShoritsuError("That workbook needs a password.", "Save a copy that has none.")
            if _ENCRYPTED in data
            else _unsupported_workbook("xls")
        )
    try:
        with ZipFile(BytesIO(data)) as archive:
            for part in _TELLTALE_PARTS.keys() & archive.namelist():
                raise _unsupported_workbook(_TELLTALE_PARTS[part])
            return _sheets(Slimmer(archive))
    except ShoritsuError:
        raise
    except Exception as error:  # damage shows as nearly any error of zipfile, zlib or expat
        raise UnreadableFileError from error


def _sheets(slimmer: Slimmer) -> list[Sheet]:
    book_part = dict(_links(slimmer, "").values())["officeDocument"]
    book, links = slimmer.index(book_part), _links(slimmer, book_part)
    # Some writers list a part, such as the shared strings, that they had no need to save.
    parts = {kind: part for kind, part in links.values() if slimmer.has(part)}
    uncalculated = _setting(book, "calcPr", "fullCalcOnLoad")
    # Every sheet is held to the limits before time is spent on parsing any of them.
    listed = [
        (sheet, list(slimmer.rows(link.part, zero_is_a_placeholder=uncalculated)))
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for attribute, value in sheet.items()
        if attribute.endswith("}id") and (link := links[value]).kind == "worksheet"
    ]
    strings = list(slimmer.strings(parts["sharedStrings"])) if "sharedStrings" in parts else []
    cells = Cells(
        list(map(rich_text, _elements(strings))),
        slimmer.index(parts["styles"]) if "styles" in parts else Element("styleSheet"),
        counts_from_1904=_setting(book, "workbookPr", "date1904"),
    )
    tidier = Tidier()
    return [
        Sheet(
            _rows(pieces, cells, tidier),
            tidier[sheet.get("name", "")],
            hidden=sheet.get("state", "visible") != "visible",
        )
        for sheet, pieces in listed
    ]


def _links(slimmer: Slimmer, part: str) -> dict[str, _Link]:
    """The parts that a part refers to, by the id that it uses for each."""
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: _Link(
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in slimmer.index(posixpath.join(folder, "_rels", f"{name}.rels"))
    }


def _setting(book: Element, group: str, name: str) -> bool:
    return any(element.get(name) in _TRUE for element in book.iterfind(f"{{*}}{group}"))


def _elements(pieces: list[bytes]) -> Iterator[Element]:
    """Parses a piece at a time, and empties the list to give its memory back."""
    pieces.reverse()
    while pieces:
        yield from fromstring(b"<piece>%b</piece>" % pieces.pop())


def _rows(pieces: list[bytes], cells: Cells, tidier: Tidier) -> list[Row]:
    records = ((int(row.attrib["r"]), cells.texts(row)) for row in _elements(pieces))
    rows = gather_rows(records, tidier)
    # Formulas lie ready for rows to come. One row stays, to show why a sheet has no values.
    while len(rows) > 2 and set(rows[-1].cells) <= {"", UNCALCULATED}:
        rows.pop()
    return rows


def _unsupported_workbook(extension: str) -> ShoritsuError:
    return ShoritsuError(
        "I can't read .{extension} workbooks.",
        "Save it again as XLSX or CSV.",
        extension=Verbatim(extension),
    )
