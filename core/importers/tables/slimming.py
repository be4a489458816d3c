"""Cuts a workbook down to its values, and holds it to the limits before any XML is parsed.

A parser spends time and memory on every element, whether a real value or a million rows of
formatting. Searching the bytes is quick enough to drop the one and count the other first.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from core.importers.errors import (
    UnreadableFileError,
    expands_too_far,
    too_many_cells,
    too_many_columns,
    too_many_rows,
)
from core.importers.tables.model import COLUMN_INDEXES, LAST_ROW, UNCALCULATED
from core.limits import MAX_EXPANDED_BYTES, MAX_ROWS

_MEGABYTE = 2**20  # the most that one row or one string may take up
_CHUNK = 2**13  # the elements of a small piece are gone before the garbage collector scans them
_MAX_PARTS = 5_000

# A part with a DOCTYPE, where entities could be declared, does not match and is refused.
_ROOT = re.compile(rb"[^<]*+(?:<\?[^>]*+>\s*+|<!--[^>]*+>\s*+)*+<(?P<prefix>\w+:)?\w")
_ROW_NUMBER = re.compile(rb"""<row[^>]*?\sr=["'](\d{1,9})""")
_COLUMN = re.compile(rb"""<c[^>]*?\sr=["']([A-Z]+)""")
_CELLS_END = re.compile(rb"</(?:\w+:)?sheetData>")
# A formula whose value is empty text is marked t="str". Any other without a value never ran.
_FORMULA = rb'<c(?![^<>]*t="str")( r="\w+")?[^<>]*+><f[^<>]*+>(?:[^<]*+</f>)?%b</c>'
_NO_VALUE = re.compile(_FORMULA % rb"(?:<v ?/>)?")
_NO_VALUE_OR_ZERO = re.compile(_FORMULA % rb"(?:<v ?/>|<v>0</v>)?")
_MARKER = b"<v>%b</v>" % UNCALCULATED.encode()


@dataclass
class _Allowance:
    left: int
    error: Callable[[], Exception] = expands_too_far

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise self.error()


class Slimmer:
    def __init__(self, archive: ZipFile) -> None:
        parts = archive.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_EXPANDED_BYTES:
            raise expands_too_far()
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise UnreadableFileError  # other methods unpack without regard to the stated size
        self._archive = archive
        self._unread = {part.filename.lower(): part for part in parts}
        # For the whole workbook, and each well above what 100,000 rows of 20 columns need.
        self._index_bytes = _Allowance(16 * _MEGABYTE)
        self._index_tags = _Allowance(300_000)
        self._string_bytes = _Allowance(48 * _MEGABYTE)
        self._strings = _Allowance(1_000_000)
        self._tags = _Allowance(12_000_000)
        self._rows = _Allowance(3 * MAX_ROWS, too_many_rows)
        self._cells = _Allowance(2_500_000, too_many_cells)

    def has(self, name: str) -> bool:
        return name.lower() in self._unread

    def index(self, name: str) -> Element:
        """One of the small parts, such as the list of sheets or of styles."""
        part, _ = self._take(name)
        self._index_bytes.spend(part.file_size)
        with self._archive.open(part) as file:
            xml = file.read(part.file_size)
        self._index_tags.spend(xml.count(b"<"))
        return fromstring(xml)

    def strings(self, name: str) -> Iterator[bytes]:
        """Runs of whole `si` elements."""
        part, prefix = self._take(name)
        self._string_bytes.spend(part.file_size)
        for xml in self._chunks(part, prefix, b"si"):
            self._strings.spend(xml.count(b"<si"))
            if b"<si" in xml:
                yield xml[xml.index(b"<si") :].partition(b"<extLst")[0].partition(b"</sst")[0]

    def rows(self, name: str, zero_is_a_placeholder: bool) -> Iterator[bytes]:
        """Runs of whole `row` elements, each numbered and holding a value."""
        # Programs that cannot calculate write 0 for a formula's value.
        uncalculated = _NO_VALUE_OR_ZERO if zero_is_a_placeholder else _NO_VALUE
        number = last_kept = 0
        for chunk in self._chunks(*self._take(name), b"row"):
            xml = chunk.replace(b"<v></v>", b"")
            if b"<f" in xml:
                xml = uncalculated.sub(rb'<c\1 t="e">%b</c>' % _MARKER, xml)
            kept = []
            for ending_in_a_row in xml.split(b"</row>")[:-1]:
                row = ending_in_a_row[ending_in_a_row.rfind(b"<row") :]
                stated = _ROW_NUMBER.match(row)
                number = int(stated[1]) if stated else number + 1
                cells = _up_to_last_value(row)
                if number > LAST_ROW:
                    if cells and _up_to_last_value(row.replace(_MARKER, b"")):
                        raise too_many_rows()
                elif cells:
                    self._rows.spend(max(number - last_kept, 1))
                    self._cells.spend(cells.count(b"<c"))
                    last_kept = number
                    kept.append(b'<row r="%d">%b</row>' % (number, cells))
            yield b"".join(kept)

    def _take(self, name: str) -> tuple[ZipInfo, bytes]:
        """A part and the prefix of its tags. Each is given once, however often it is listed."""
        part = self._unread.pop(name.lower())
        with self._archive.open(part) as file:
            root = _ROOT.match(file.read(1024))
        if root is None:
            raise UnreadableFileError
        return part, root["prefix"] or b""

    def _chunks(self, part: ZipInfo, prefix: bytes, tag: bytes) -> Iterator[bytes]:
        """The part up to the end of its cells, without prefixes, cut just before an opening tag."""
        rest = b""
        with self._archive.open(part) as file:
            while not _CELLS_END.search(rest) and (fresh := file.read(max(_CHUNK, len(rest)))):
                if len(rest) > _MEGABYTE:
                    raise expands_too_far()
                self._tags.spend(fresh.count(b"<"))
                chunk = rest + fresh
                cut = max(chunk.rfind(b"<" + prefix + tag), 0)
                rest = chunk[cut:]
                yield _unprefixed(chunk[:cut], prefix)
        yield _unprefixed(rest, prefix)


def _unprefixed(xml: bytes, prefix: bytes) -> bytes:
    return xml.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</") if prefix else xml


def _up_to_last_value(row: bytes) -> bytes:
    """The row's cells, less those at its end that hold only formatting."""
    last_value = max(row.rfind(b"</v>"), row.rfind(b"</is>"))
    if last_value < 0:
        return b""
    column = _COLUMN.match(row, max(row.rfind(b"<c ", 0, last_value), 0))
    if column and column[1].decode() not in COLUMN_INDEXES:
        raise too_many_columns()
    return row[row.index(b">") + 1 : row.index(b"</c>", last_value)] + b"</c>"
