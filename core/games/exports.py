"""Writes a record as CSV that spreadsheets open safely and `importers.exported` reads back."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from io import BytesIO, StringIO
from itertools import chain
from types import SimpleNamespace
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from core.errors import ShoritsuError
from core.games.details import BUILT_IN, header_for, names_for
from core.games.model import RESULT_WORDS, Games
from core.limits import MAX_BETA, MAX_COLUMNS, MAX_EXPANDED_BYTES, MAX_FILE_BYTES, MIN_BETA
from core.models import DrawRule, Record
from core.parsing import numbers
from core.parsing.text import fold

HEADERS = ("date", "time", "result", *map(str, BUILT_IN))
ID_HEADER, SETTINGS_HEADER = "shoritsu_id", "shoritsu_settings"
_CELLS_IN_A_FILE = 1_500_000  # an import has the memory for these, though half may be distinct

_ENCODING = "utf-8-sig"  # without the mark, Japanese Excel assumes CP932
_SETTING = re.compile(r"\b(beta|draws) ?= ?([^\s;]*)")
_NUMBER = re.compile(r"-\d+(\.\d+)?")
# Where lists are separated by semicolons, Excel starts a new cell after one.
_CELL_START, _FORMULA = r"(?:^|(?<=;))", r"""(?=[\s"']*[-=+@－＝＋＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def write_export(
    names: Iterable[str], parts: Iterable[Games], settings: str = ""
) -> Iterator[bytes]:
    """One file, or several if one would be too large to import. `names` are the details'.

    Every row has the `settings`, so that they outlast any sorting or deleting in a spreadsheet.
    """
    line = csv.writer(SimpleNamespace(write=str)).writerow  # returns the line that it "writes"
    extras = [name for name in names if name not in BUILT_IN]
    apart = names_for(map(header_for, extras), {*HEADERS, ID_HEADER, SETTINGS_HEADER}).values()
    headers = [*HEADERS, *map(guarded, apart), ID_HEADER]
    if settings and len(headers) < MAX_COLUMNS:  # else they share the id's cell
        headers.append(SETTINGS_HEADER)
    top = line(headers).encode(_ENCODING)
    file, rows = bytearray(top), 0
    for row in chain.from_iterable(_rows(part, [*BUILT_IN, *extras]) for part in parts):
        if settings:
            row[-1:] = [row[-1], settings] if len(row) < len(headers) else [f"{row[-1]} {settings}"]
        encoded = line(row).encode()
        if len(file) + len(encoded) > MAX_FILE_BYTES or rows * len(headers) >= _CELLS_IN_A_FILE:
            yield bytes(file)
            file, rows = bytearray(top), 0
        file += encoded
        rows += 1
    yield bytes(file)


def settings_text(record: Record) -> str:
    """Those that are not the usual, as in `beta=10 draws=half`."""
    beta = [f"beta={record.beta!r}".removesuffix(".0")] if record.beta else []
    draws = [] if record.draw_rule is DrawRule.IGNORE else [f"draws={record.draw_rule}"]
    return " ".join(beta + draws)


def read_settings(text: str) -> dict[str, Any]:
    """What `settings_text` wrote, by the names of a record's fields."""
    settings: dict[str, Any] = {}
    for name, value in _SETTING.findall(fold(text)):
        if name == "beta" and MIN_BETA <= (beta := numbers.number(value) or 0) <= MAX_BETA:
            settings["beta"] = beta
        elif name == "draws" and value in list(DrawRule):
            settings["draw_rule"] = value
        else:
            raise ShoritsuError(
                "I can't use {text} in that export's settings.",
                "Write them like beta=10 draws=half, or delete their column.",
                text=f"{name}={value}",
            )
    return settings


def csv_file(headers: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """A table as CSV for a spreadsheet. Users' text must be `guarded` already."""
    file = StringIO()
    csv.writer(file).writerows(chain([headers], rows))
    return file.getvalue().encode(_ENCODING)


def zipped(stem: str, files: Iterable[bytes]) -> bytes:
    """The files as one ZIP. It stops at the first that makes it too large to send or import."""
    archive, expanded = BytesIO(), 0
    with ZipFile(archive, "w", ZIP_DEFLATED) as writer:
        for number, content in enumerate(files, 1):
            writer.writestr(f"{stem}-{number:02}.csv", content)
            expanded += len(content)
            if archive.tell() > MAX_FILE_BYTES or expanded > MAX_EXPANDED_BYTES:
                break
    if archive.tell() > MAX_FILE_BYTES or expanded > MAX_EXPANDED_BYTES:
        raise ShoritsuError(
            "That is too much for one file, even when zipped.",
            "Export it in parts, with a year or a season in {option[period]}.",
        )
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
