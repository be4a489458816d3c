"""Reads an uploaded file of any kind, and packs its games for the store."""

from dataclasses import dataclass, replace
from datetime import date

from core.batches import Batch
from core.importers.archives import unpack
from core.importers.errors import EmptyFileError, TooManyGamesError
from core.importers.exported import is_export, read_export
from core.importers.formats import game_format, read_game_files
from core.importers.logs import read_log
from core.importers.found import Found
from core.importers.reading import Reading
from core.importers.tables import read_tables
from core.limits import MAX_GAMES_PER_RECORD
from core.models import CarriedTotals


def find_games(data: bytes, player: str | None, columns: str | None) -> Found:
    reading, totals = _read(data, player, columns)
    games = reading.games
    if len(games) > MAX_GAMES_PER_RECORD:
        raise TooManyGamesError(len(games))
    dates = [game.played for game in games if game.played]
    return Found(
        replace(reading, games=[]),
        Batch.of(games, totals),
        (dates[0], dates[-1]) if dates else None,
        undated=len(games) - len(dates),
    )


def _read(
    data: bytes, player: str | None, columns: str | None
) -> tuple[Reading, list[CarriedTotals]]:
    if not data.strip():
        raise EmptyFileError
    members = unpack(data)
    files = [data] if members is None else members
    if files and all(map(is_export, files)):
        return read_export([read_tables(file)[0] for file in files], columns)
    if len(files) != 1 or game_format(files[0]):
        return read_game_files(files, player), []
    tables = read_tables(files[0])
    if exported := [table for table in tables if looks_exported(table)]:
        return read_export(exported[:1], columns)
    return read_log(tables, player, columns), []
