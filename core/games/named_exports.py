"""Puts members' names into a CSV file, or a ZIP of them, that has only their mentions.

A record's export keeps each id after the name, as `[Aki]<@1456…>`, so that it can be read back.
"""

import csv
import re
from collections.abc import Iterator, Mapping
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from core.games.exports import ID_HEADER, csv_file, guarded, unguarded
from core.limits import MAX_FILE_BYTES
from core.parsing.names import MENTION
from core.parsing.text import tidy

_ZIP = b"PK\x03\x04"
_NOT_IN_A_TAG = re.compile(r'[][<>",;]')  # so that it needs no quoting, and starts no cell


def may_hold_mentions(file: bytes) -> bool:
    return file.startswith(_ZIP) or b"<@" in file


def mentions_in(file: bytes) -> list[str]:
    found = (one[0] for _, table in _tables(file) for one in MENTION.finditer(table.decode()))
    return list(dict.fromkeys(found))


def with_names(file: bytes, names: Mapping[str, str]) -> bytes:
    """`names` are by mention. A file that they would make too large to send stays as it is."""
    if not file.startswith(_ZIP):
        named = _named(file, names)
    else:
        with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as writer:
            for name, table in _tables(file):
                writer.writestr(name, _named(table, names))
        named = archive.getvalue()
    return named if len(named) <= MAX_FILE_BYTES else file


def _tables(file: bytes) -> Iterator[tuple[str, bytes]]:
    if not file.startswith(_ZIP):
        yield "", file
        return
    with ZipFile(BytesIO(file)) as archive:
        yield from ((name, archive.read(name)) for name in archive.namelist())


def _named(table: bytes, names: Mapping[str, str]) -> bytes:
    def shown(cell: str) -> str:
        if "<@" not in cell:
            return cell
        return guarded(MENTION.sub(lambda one: tidy(names[one[0]]), unguarded(cell)))

    rows = csv.reader(StringIO(table.decode("utf-8-sig"), newline=""))
    if ID_HEADER not in (headers := next(rows)):
        return csv_file(headers, (map(shown, row) for row in rows))
    tags = {one: f"[{_NOT_IN_A_TAG.sub('', tidy(name))}]{one}" for one, name in names.items()}
    tagged = MENTION.sub(lambda one: tags[one[0]], table.decode()).encode()
    return tagged if len(tagged) <= MAX_FILE_BYTES else table  # or it could not be imported
