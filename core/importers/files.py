"""Reads an uploaded file of any kind, and packs its games for the store."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from core.games.model import CarriedTotals, Game, Games
from core.games.packing import pack
from core.importers.archives import unpack
from core.importers.errors import EmptyFileError, no_game_files, too_many_games, too_many_rows
from core.importers.exported import export_on, read_export
from core.importers.formats import game_format, read_game_files
from core.importers.logs import read_log
from core.importers.reading import Reading
from core.importers.tables import Table, find_tables, read_sheets
from core.limits import MAX_GAMES_PER_RECORD, MAX_ROWS
from core.models import History


@dataclass(frozen=True)
class Found:
    reading: Reading  # without its games, which are `packed`
    packed: bytes
    results: History
    span: tuple[date, date] | None  # when the first and the last dated games were played
    undated: int
    last: Game | None


def find_games(data: bytes, player: str | None, columns: str | None) -> Found:
    reading, totals = _read(data, player, columns)
    games = reading.games
    if len(games) > MAX_GAMES_PER_RECORD:
        raise too_many_games(len(games))
    dates = [game.played for game in games if game.played]
    return Found(
        replace(reading, games=[]),
        pack(games, totals),
        Games("".join([game.result or "" for game in games]), totals=totals).history,
        (dates[0], dates[-1]) if dates else None,
        undated=len(games) - len(dates),
        last=games[-1] if games else None,
    )


def _read(
    data: bytes, player: str | None, columns: str | None
) -> tuple[Reading, list[CarriedTotals]]:
    files = unpack(data)
    files = [data] if files is None else files
    if not any(map(bytes.strip, files)):
        raise EmptyFileError
    if any(map(game_format, files)):
        return read_game_files(files, player), []
    if len(files) > 1:
        return read_export(list(_parts_of_an_export(files)), columns)
    sheets = read_sheets(files[0])
    if export := next(filter(None, map(export_on, sheets)), None):
        return read_export([export], columns)
    return read_log(find_tables(sheets), player, columns), []


def _parts_of_an_export(files: list[bytes]) -> Iterator[Table]:
    """Other tables come one at a time, since each needs a preview of its own."""
    rows = 0
    for file in files:
        part = export_on(read_sheets(file)[0])
        if part is None:
            raise no_game_files()
        if (rows := rows + len(part.rows)) > MAX_ROWS:
            raise too_many_rows()
        yield part
