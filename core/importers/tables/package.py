"""Stands between openpyxl, which sets no limits, and the parts of an XLSX file."""

import re
from collections.abc import Iterable, Iterator
from types import SimpleNamespace

import psutil
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from core.importers.archives import Archive
from core.importers.errors import (
    UnreadableFileError,
    expands_too_far,
    too_many_cells,
    too_many_rows,
)
from core.importers.tables.gathering import LAST_ROW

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
_NEW_PIECE = re.compile(rb"<(?:\w+:)?(?:row|si)\b")
_CELLS_END = re.compile(rb"</(\w+:|)sheetData>")
_STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


class Package:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._parts = {part.filename.lower(): part for part in archive.infolist()}
        self._memory = psutil.Process().memory_info
        self._ceiling = self._memory().rss + _MAX_MEMORY

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def check_size(self, names: Iterable[str]) -> None:
        """Counting takes a moment, where parsing up to a limit would take half a minute."""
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
        """A sheet is cut off after its cells: its links and formatting can be many and odd."""
        with self._archive.open(self._parts[name.lower()]) as file:
            xml = file.read(_CHUNK)
            if not _PLAIN_START.match(xml):
                raise UnreadableFileError
            for strict, usual in _STRICT_NAMESPACES.items():
                xml = xml.replace(strict, usual)
            while not (end := _CELLS_END.search(xml)) and (more := file.read(_CHUNK)):
                if self._memory().rss > self._ceiling:
                    raise expands_too_far()
                yield xml[:-_OVERLAP]
                xml = xml[-_OVERLAP:] + more
            yield xml[: end.end()] + b"</%bworksheet>" % end[1] if end else xml
