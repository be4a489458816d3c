"""Reads an uploaded file of any kind, and packs its games for the store."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import cast

from core.games.model import CarriedTotals, Game, Games
from core.games.packing import pack
from core.importers.archives import unpack
from core.importers.errors import EmptyFileError, no_game_files, too_many_games, too_many_rows
from core.importers.exported import export_on, read_export
from core.importers.formats import game_format, read_game_files
from core.importers.logs import read_league, read_log
from core.importers.players import WhichPlayerError, between_two, games_of, meetings_in
from core.importers.reading import Reading
from core.importers.tables import Table, find_tables, read_sheets
from core.limits import MAX_GAMES_PER_RECORD, MAX_ROWS
from core.models import History
from core.parsing.names import Roster

_MANY_PLAYERS = 3


@dataclass(frozen=True)
class Found:
    reading: Reading  # without its games, which are `packed`
    packed: bytes
    results: History
    span: tuple[date, date] | None  # when the first and the last dated games were played
    undated: int
    last: Game | None
    players: list[str] | None = None  # of a league, those with the most games first
    player_count: int = 0


def find_games(
    data: bytes, player: str | None, columns: str | None, league: bool | None = False
) -> Found:
    """With `league` None, a file of many players is read as a league's."""
    try:
        reading, totals = _read(data, player, columns, league=bool(league))
    except WhichPlayerError as error:
        if league is not None or len(cast(list[str], error.facts["candidates"])) < _MANY_PLAYERS:
            raise
        return find_games(data, None, columns, league=True)
    games = reading.games
    if len(games) > MAX_GAMES_PER_RECORD:
        raise too_many_games(len(games))
    dates = [game.played for game in games if game.played]
    roster = Roster(meetings_in(games if league else ()))
    return Found(
        replace(reading, games=[]),
        pack(games, totals),
        Games("".join([game.result or "" for game in games]), totals=totals).history,
        (dates[0], dates[-1]) if dates else None,
        undated=len(games) - len(dates),
        last=games[-1] if games else None,
        players=roster.likeliest() if league else None,
        player_count=len(roster.games),
    )


def _read(
    data: bytes, player: str | None, columns: str | None, *, league: bool
) -> tuple[Reading, list[CarriedTotals]]:
    files = unpack(data)
    files = [data] if files is None else files
    if not any(map(bytes.strip, files)):
        raise EmptyFileError
    if any(map(game_format, files)):
        return read_game_files(files, player, league=league), []
    if len(files) > 1:
        parts = _parts_of_an_export(files)
    else:
        sheets = read_sheets(files[0])
        parts = list(islice(filter(None, map(export_on, sheets)), 1))
        if not parts and league:
            return read_league(find_tables(sheets), columns), []
        if not parts:
            return read_log(find_tables(sheets), player, columns), []

    reading, totals = read_export(parts, columns)
    if league:
        return replace(reading, games=between_two(reading.games, reading.skips)), []
    if reading.games and not totals and all(all(game.players) for game in reading.games):
        name, games = games_of(reading.games, player, reading.skips)  # a league's export
        return replace(reading, games=games, player=name), []
    return reading, totals


def _parts_of_an_export(files: list[bytes]) -> list[Table]:
    """Other tables come one at a time, since each needs a preview of its own."""
    parts = list(map(export_on, read_sheets(*files)))
    if None in parts:
        raise no_game_files()
    if sum(len(part.rows) for part in parts if part) > MAX_ROWS:
        raise too_many_rows()
    return list(filter(None, parts))
