"""Cuts a workbook down to its values, and holds it to the limits before any XML is parsed.

A parser spends time and memory on every element, whether a real value or a million rows of
formatting. Searching the bytes is quick enough to drop the one and count the other first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from core.importers.errors import ExpandsTooFarError, TooManyRowsError, UnreadableFileError
from core.importers.tables.errors import TooManyCellsError, TooManyColumnsError
from core.importers.tables.model import LAST_ROW, UNCALCULATED, column_letter
from core.limits import MAX_COLUMNS, MAX_EXPANDED_BYTES, MAX_ROWS

_CHUNK = 2**20  # also the most that one row or one string may take up
_MAX_PARTS = 5_000
_INDEX_ROOTS = {b"Types", b"Relationships", b"workbook", b"styleSheet"}
_LETTERS = {column_letter(index).encode() for index in range(MAX_COLUMNS)}

# A part with a DOCTYPE, where entities could be declared, does not match and is left behind.
_ROOT = re.compile(rb"[^<]*+(?:<\?[^>]*+>\s*+|<!--[^>]*+>\s*+)*+<(?P<prefix>\w+:)?(?P<name>\w+)")
_ROW_NUMBER = re.compile(rb"""<row[^>]*?\sr=["'](\d{1,9})""")
_COLUMN = re.compile(rb"""<c[^>]*?\sr=["']([A-Z]+)""")
_CELLS_END = re.compile(rb"</(?:\w+:)?sheetData>")
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
# A formula whose value is empty text is marked t="str". Any other without a value never ran.
_FORMULA = rb'<c(?![^<>]*t="str")( r="\w+")?[^<>]*+><f[^<>]*+>(?:[^<]*+</f>)?%b</c>'
_NO_VALUE = re.compile(_FORMULA % rb"(?:<v ?/>)?")
_NO_VALUE_OR_ZERO = re.compile(_FORMULA % rb"(?:<v ?/>|<v>0</v>)?")
_MARKER = b"<v>%b</v>" % UNCALCULATED.encode()
_SHEET_START = (
    b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    b'<dimension ref="A1"/><sheetData>'  # with no dimension, openpyxl parses the sheet twice
)
_SHEET_END = b"</sheetData></worksheet>"


@dataclass
class _Allowance:
    left: int
    error: type[Exception] = ExpandsTooFarError

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise self.error


def slim(archive: ZipFile) -> tuple[BytesIO, int]:
    """A workbook with the same values and little else, and its number of sheets."""
    parts = archive.infolist()
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_EXPANDED_BYTES:
        raise ExpandsTooFarError
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise UnreadableFileError  # other methods unpack without regard to the stated size

    slimmer, slimmed = _Slimmer(archive), BytesIO()
    with ZipFile(slimmed, "w") as target:
        for part in sorted(parts, key=lambda part: part.filename != "xl/workbook.xml"):
            if (pieces := slimmer.slim(part)) is not None:
                with target.open(part.filename, "w") as file:
                    file.writelines(pieces)
    return slimmed, slimmer.sheet_count


class _Slimmer:
    def __init__(self, archive: ZipFile) -> None:
        self.sheet_count = 0
        self._archive = archive
        self._uncalculated = _NO_VALUE
        # For the whole workbook, and each well above what 100,000 rows of 20 columns need.
        self._index_bytes = _Allowance(16 * _CHUNK)
        self._index_tags = _Allowance(300_000)
        self._string_bytes = _Allowance(48 * _CHUNK)
        self._strings = _Allowance(1_000_000)
        self._tags = _Allowance(12_000_000)
        self._rows = _Allowance(3 * MAX_ROWS, TooManyRowsError)
        self._cells = _Allowance(2_500_000, TooManyCellsError)

    def slim(self, part: ZipInfo) -> Iterator[bytes] | None:
        """What is needed of the part, if anything."""
        with self._archive.open(part) as file:
            root = _ROOT.match(file.read(1024))
        if root is None:
            return None
        if root["name"] == b"worksheet":
            self.sheet_count += 1
            return self._sheet(part, root["prefix"] or b"")
        if root["name"] == b"sst":
            return self._shared_strings(part)
        return self._index(part) if root["name"] in _INDEX_ROOTS else None

    def _index(self, part: ZipInfo) -> Iterator[bytes]:
        self._index_bytes.spend(part.file_size)
        with self._archive.open(part) as file:
            xml = file.read(part.file_size)
        self._index_tags.spend(xml.count(b"<"))
        if _NEVER_CALCULATED.search(xml):  # programs that cannot calculate write 0 for a value
            self._uncalculated = _NO_VALUE_OR_ZERO
        yield xml

    def _shared_strings(self, part: ZipInfo) -> Iterator[bytes]:
        self._string_bytes.spend(part.file_size)
        with self._archive.open(part) as file:
            for chunk in self._chunks(file, b"si>"):
                self._strings.spend(chunk.count(b"si>") // 2)
                yield chunk

    def _sheet(self, part: ZipInfo, prefix: bytes) -> Iterator[bytes]:
        yield _SHEET_START
        number = last_kept = 0
        for row in self._rows_in(part, prefix):
            stated = _ROW_NUMBER.match(row)
            number = int(stated[1]) if stated else number + 1
            cells = _up_to_last_value(row)
            if number > LAST_ROW:
                if cells and _up_to_last_value(row.replace(_MARKER, b"")):
                    raise TooManyRowsError
            elif cells:
                self._rows.spend(max(number - last_kept, 1))
                self._cells.spend(cells.count(b"<c"))
                last_kept = number
                yield b'<row r="%d">%b</row>' % (number, cells)
        yield _SHEET_END

    def _rows_in(self, part: ZipInfo, prefix: bytes) -> Iterator[bytes]:
        """Each row that has cells, from its opening tag up to its closing one."""
        with self._archive.open(part) as file:
            for chunk in self._chunks(file, b"<%brow" % prefix):
                xml = chunk.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</")
                xml = xml.replace(b"<v></v>", b"")
                if b"<f" in xml:
                    xml = self._uncalculated.sub(rb'<c\1 t="e">%b</c>' % _MARKER, xml)
                for row in xml.split(b"</row>")[:-1]:
                    yield row[row.rfind(b"<row") :]

    def _chunks(self, file: IO[bytes], boundary: bytes) -> Iterator[bytes]:
        """The part in pieces that are cut just before a boundary, up to the end of its cells."""
        rest = b""
        while not _CELLS_END.search(rest) and (fresh := file.read(_CHUNK)):
            if len(rest) > _CHUNK:
                raise ExpandsTooFarError
            self._tags.spend(fresh.count(b"<"))
            chunk = rest + fresh
            cut = max(chunk.rfind(boundary), 0)
            rest = chunk[cut:]
            yield chunk[:cut]
        yield rest


def _up_to_last_value(row: bytes) -> bytes:
    """The row's cells, less those at its end that hold only formatting."""
    last_value = max(row.rfind(b"</v>"), row.rfind(b"</is>"))
    if last_value < 0:
        return b""
    column = _COLUMN.match(row, max(row.rfind(b"<c ", 0, last_value), 0))
    if column and column[1] not in _LETTERS:
        raise TooManyColumnsError
    return row[row.index(b">") + 1 : row.index(b"</c>", last_value)] + b"</c>"
