"""Writes a record as CSV that spreadsheets open safely and `importers.exported` reads back."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

from core.limits import MAX_FILE_BYTES
from core.models import CarriedTotals, Game, Result
from core.parsing.text import fold

HEADERS = (
    "date",
    "time",
    "result",
    "opponent",
    "side",
    "tag",
    "season",
    "rating",
    "opponent_rating",
)
ID_HEADER = "shoritsu_id"

_RESULTS = {Result.WIN: "win", Result.LOSS: "loss", Result.DRAW: "draw"}
_NUMBER = re.compile(r"-\d+(\.\d+)?")
# Where lists are separated by semicolons, Excel starts a new cell after one.
_CELL_START, _FORMULA = r"(?:^|(?<=;))", r"""(?=[\s"']*[-=+@－＝＋＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def write_export(
    totals: Sequence[CarriedTotals], games: Iterable[Game], extra_headers: Sequence[str]
) -> list[bytes]:
    """One file, or several if one would be too large to import."""
    line = csv.writer(SimpleNamespace(write=str)).writerow  # returns the line that it "writes"
    headers = [*HEADERS, *map(guarded, _apart(extra_headers)), ID_HEADER]
    top = line(headers).encode("utf-8-sig")  # without the mark, Japanese Excel assumes CP932
    files = [bytearray(top)]
    for row in _rows(totals, games, extra_headers):
        encoded = line(row).encode()
        if len(files[-1]) + len(encoded) > MAX_FILE_BYTES:
            files.append(bytearray(top))
        files[-1] += encoded
    return [bytes(file) for file in files]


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


def _rows(
    totals: Sequence[CarriedTotals], games: Iterable[Game], extra_headers: Sequence[str]
) -> Iterator[list[str]]:
    for carried in totals:
        tally, details = carried.tally, carried.details
        # Excel would turn 12-3 into a date.
        row = ["", "", f"{tally.wins}W {tally.losses}L {tally.draws}D"]
        row += map(guarded, (details.opponent, details.side, details.tag))
        yield row + [""] * (len(HEADERS) + len(extra_headers) + 1 - len(row))
    for game in games:
        day, _, time = game.played.isoformat().partition("T") if game.played else ("", "", "")
        yield [
            day,
            time,
            _RESULTS[game.result],
            *map(guarded, (game.opponent, game.side, game.tag, game.season)),
            *(
                "" if rating is None else f"{rating:.12g}"
                for rating in (game.rating, game.opponent_rating)
            ),
            *(guarded(game.extras.get(header)) for header in extra_headers),
            game.identity or "",
        ]


def _apart(extra_headers: Sequence[str]) -> list[str]:
    """An imported column may share its header with one of the fixed ones."""
    taken, headers = {*HEADERS, ID_HEADER}, []
    for header in extra_headers:
        while fold(header) in taken:
            header += "_"
        taken.add(fold(header))
        headers.append(header)
    return headers
