"""Reads an uploaded file of any kind, and packs its games for the store."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, islice
from operator import length_hint
from typing import NamedTuple, Self, cast

from core.games.model import CarriedTotals, Game, Games
from core.games.packing import pack
from core.importers.archives import unpack
from core.importers.errors import EmptyFileError, no_game_files, too_many_games
from core.importers.exported import ExportReader, export_on
from core.importers.formats import game_format, read_game_files
from core.importers.logs import read_league, read_log
from core.importers.players import WhichPlayerError, between_two, games_of, meetings_in
from core.importers.reading import Reading
from core.importers.tables import Table, find_tables, read_sheets
from core.limits import MAX_GAMES_PER_RECORD
from core.models import History
from core.parsing.names import Roster

_MANY_PLAYERS = 3
_MOST_PARTS = 1_000  # of an export, of which the bot writes a few dozen at most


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


class _Source(NamedTuple):
    """An export is read as its `games` are taken, and the rest is complete only after that."""

    games: Iterable[Game]
    reading: Callable[[], Reading]
    totals: Sequence[CarriedTotals] = ()

    @classmethod
    def of(cls, reading: Reading) -> Self:
        return cls(reading.games, lambda: replace(reading, games=[]))


def find_games(
    data: bytes,
    player: str | None,
    columns: str | None,
    league: bool | None = False,
    name: str = "",
) -> Found:
    """With `league` None, a file of many players is read as a league's."""
    try:
        return _packed(_read(data, name, player, columns, league=bool(league)), league=bool(league))
    except WhichPlayerError as error:
        if league is not None or len(cast(list[str], error.facts["candidates"])) < _MANY_PLAYERS:
            raise
    return find_games(data, None, columns, True, name)  # the first reading has been freed by now


def _packed(source: _Source, *, league: bool) -> Found:
    results: list[str] = []
    dates: list[date] = []
    meetings = Counter[tuple[str, str]]()
    last = None

    def noted(games: Iterator[Game]) -> Iterator[Game]:
        nonlocal last
        for last in islice(games, MAX_GAMES_PER_RECORD):
            results.append(last.result or "")
            if last.played:
                dates.append(last.played)
            if league:
                meetings.update(meetings_in([last]))
            yield last
        if more := sum(1 for _ in games):
            raise too_many_games(MAX_GAMES_PER_RECORD + more)

    if (known := length_hint(source.games)) > MAX_GAMES_PER_RECORD:
        raise too_many_games(known)
    packed = pack(noted(iter(source.games)), source.totals)
    roster = Roster(meetings)
    return Found(
        source.reading(),
        packed,
        Games("".join(results), totals=source.totals).history,
        (dates[0], dates[-1]) if dates else None,
        undated=len(results) - len(dates),
        last=last,
        players=roster.likeliest() if league else None,
        player_count=len(roster.games),
    )


def _read(
    data: bytes, name: str, player: str | None, columns: str | None, *, league: bool
) -> _Source:
    unpacked = unpack(data)
    names = [name] if unpacked is None else [name for name, _ in unpacked]
    files = [data] if unpacked is None else [content for _, content in unpacked]
    del unpacked
    if not any(map(bytes.strip, files)):
        raise EmptyFileError
    if any(map(game_format, files)):
        return _Source.of(read_game_files(files, player, league=league, names=names))
    if len(files) > 1:
        return _exported(ExportReader(_parts_of_an_export(files), columns), player, league=league)
    sheets = read_sheets(files[0])
    if parts := list(islice(filter(None, map(export_on, sheets)), 1)):
        return _exported(ExportReader(parts, columns), player, league=league)
    tables = find_tables(sheets)
    del sheets
    return _Source.of(read_league(tables, columns) if league else read_log(tables, player, columns))


def _exported(reader: ExportReader, player: str | None, *, league: bool) -> _Source:
    games, so_far = reader.games(), []
    if league:
        kept = (one for game in games for one in between_two([game], reader.skips))
        return _Source(kept, reader.reading)
    for game in games:
        so_far.append(game)
        if not all(game.players):
            return _Source(chain(so_far, games), reader.reading, reader.totals)
    if reader.totals or not so_far:
        return _Source(so_far, reader.reading, reader.totals)
    name, theirs = games_of(so_far, player, reader.skips)  # it is a league's export
    return _Source.of(replace(reader.reading(), games=theirs, player=name))


def _parts_of_an_export(files: list[bytes]) -> Iterator[Table]:
    """Other tables come one at a time, since each needs a preview of its own."""
    if len(files) > _MOST_PARTS:
        raise no_game_files()
    while files:
        yield _part_of_an_export(files.pop(0))


def _part_of_an_export(data: bytes) -> Table:
    parts = list(map(export_on, read_sheets(data)))
    if len(parts) != 1 or not parts[0]:
        raise no_game_files()
    return parts[0]
