"""Writes a record as CSV that spreadsheets open safely and `importers.exported` reads back."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from io import BytesIO, StringIO
from itertools import chain
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

from core.games.details import BUILT_IN, header_for, names_for
from core.games.model import RESULT_WORDS, Games
from core.limits import MAX_FILE_BYTES

HEADERS = ("date", "time", "result", *map(str, BUILT_IN))
ID_HEADER = "shoritsu_id"

_ENCODING = "utf-8-sig"  # without the mark, Japanese Excel assumes CP932
_NUMBER = re.compile(r"-\d+(\.\d+)?")
# Where lists are separated by semicolons, Excel starts a new cell after one.
_CELL_START, _FORMULA = r"(?:^|(?<=;))", r"""(?=[\s"']*[-=+@－＝＋＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def write_export(games: Games) -> list[bytes]:
    """One file, or several if one would be too large to import."""
    line = csv.writer(SimpleNamespace(write=str)).writerow  # returns the line that it "writes"
    extras = [name for name in games.details if name not in BUILT_IN]
    apart = names_for(map(header_for, extras), {*HEADERS, ID_HEADER}).values()
    headers = [*HEADERS, *map(guarded, apart), ID_HEADER]
    top = line(headers).encode(_ENCODING)
    files = [bytearray(top)]
    for row in _rows(games, [*BUILT_IN, *extras]):
        encoded = line(row).encode()
        if len(files[-1]) + len(encoded) > MAX_FILE_BYTES:
            files.append(bytearray(top))
        files[-1] += encoded
    return [bytes(file) for file in files]


def csv_file(headers: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Users' text must be `guarded` already."""
    file = StringIO()
    csv.writer(file).writerows(chain([headers], rows))
    return file.getvalue().encode(_ENCODING)


def zipped(stem: str, files: Sequence[bytes]) -> bytes:
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as writer:
        for number, content in enumerate(files, 1):
            writer.writestr(f"{stem}-{number:02}.csv", content)
    return archive.getvalue()


def guarded(text: str | None) -> str:
    """Text that no spreadsheet will run as a formula."""
    if not text or _NUMBER.fullmatch(text):
        return text or ""
    return _UNGUARDED.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARDED.sub("", cell)


def _rows(games: Games, names: Sequence[str]) -> Iterator[list[str]]:
    for carried in games.totals:
        tally = "{}W {}L {}D".format(*astuple(carried.tally))  # Excel would make 12-3 a date
        yield ["", "", tally, *(guarded(carried.details.get(name)) for name in names), ""]
    safe = {name: cells.map(guarded) for name, cells in games.details.items()}
    for game in replace(games, details=safe):
        day, _, time = game.played.isoformat().partition("T") if game.played else ("", "", "")
        result = RESULT_WORDS[game.result or ""]
        yield [day, time, result, *map(game.__getitem__, names), game.identity or ""]
