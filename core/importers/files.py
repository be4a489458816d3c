"""Reads an uploaded file of any kind, and packs its games for the store."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from operator import length_hint
from typing import NamedTuple, Self, TypeVar

from core.errors import N_
from core.games.model import CarriedTotals, Game, Games
from core.games.packing import Contents, pack
from core.importers.archives import unzip
from core.importers.decoding import other_encodings
from core.importers.errors import EmptyFileError, no_game_files, too_many_games
from core.importers.exported import EXPORT, ExportReader, export_on
from core.importers.formats import GAME_FILES, game_format, read_game_files
from core.importers.logs import read_league, read_log
from core.importers.logs.asking import where_is
from core.importers.logs.choosing import rightly_headed
from core.importers.options import Role, parse_options
from core.importers.players import between_two, games_of, meetings_by
from core.importers.questions import WHO, Answers, OutdatedAnswersError, Question, WhichColumn
from core.importers.reading import Reading
from core.importers.tables import find_tables, read_sheets
from core.importers.tables.model import Table
from core.limits import MAX_GAMES_PER_RECORD
from core.parsing.names import Namesakes, Roster

T = TypeVar("T")

_MANY_PLAYERS = 3
_MOST_PARTS = 1_000  # of an export, of which the bot writes a few dozen at most


@dataclass(frozen=True)
class Found:
    """What a file turned out to hold."""

    reading: Reading  # without its games, which are `packed`
    packed: bytes
    contents: Contents
    players: list[str] | None = None  # of a league, those with the most games first
    player_count: int = 0


class _Source(NamedTuple):
    """A file's games and how they were read. The rest is complete once `games` has run out."""

    games: Iterable[Game]
    reading: Callable[[], Reading]
    totals: Sequence[CarriedTotals] = ()

    @classmethod
    def of(cls, reading: Reading) -> Self:
        return cls(reading.games, lambda: replace(reading, games=[]))


def find_games(data: bytes, answers: Answers, league: bool | None = False, name: str = "") -> Found:
    """Read a file for an import. With `league` None, a file of many players is a league's."""
    try:
        found = _packed(_read(data, name, answers, league=bool(league)), league=bool(league))
        found.reading.questions.extend(other_encodings(data))
        return found
    except Question as error:
        about_who = error.about == WHO
        if answers.layout and (error.about == "encoding" or (about_who and answers.player)):
            raise OutdatedAnswersError from None
        if (
            league is not None
            or answers.player
            or not about_who
            or len(error.choices) < _MANY_PLAYERS
        ):
            raise
        who = error.with_traceback(None)  # which frees the first reading
    try:
        found = find_games(data, answers, True, name)
    except WhichColumn:  # it names no opponents
        raise who from None
    who.args = (
        N_("This file has many players. Keep it as a league ({option[league]}), or pick one."),
        who.args[-1],
    )
    found.reading.questions.insert(0, who)
    return found


def everyones_games(
    data: bytes,
    name: str,
    answers: Answers,
    from_tables: Callable[[list[Table], str], T],
    *,
    forfeits: bool = False,
) -> Reading | T:
    """Read a file as a league's without packing it. `from_tables` reads any that holds tables."""
    opened = _open(data, name, answers, league=True, forfeits=forfeits)
    if isinstance(opened, list):
        return from_tables(opened, answers.columns)
    games = list(opened.games)
    return replace(opened.reading(), games=games)


def _packed(source: _Source, *, league: bool) -> Found:
    contents, meetings = Contents(), Counter[tuple[str, str]]()

    def watch(part: Games) -> None:
        contents.add(part)
        if len(contents.results) > MAX_GAMES_PER_RECORD:  # only an export is not counted first
            raise too_many_games(len(contents.results) + sum(1 for _ in source.games))
        if league:
            meetings.update(meetings_by(part.column))

    if (known := length_hint(source.games)) > MAX_GAMES_PER_RECORD:
        raise too_many_games(known)
    packed, roster = (
        pack(source.games, source.totals, watch),
        Roster(meetings, Namesakes.of(meetings)),
    )
    players = roster.likeliest() if league else None
    return Found(source.reading(), packed, contents, players, len(roster.games))


def _read(data: bytes, name: str, answers: Answers, *, league: bool) -> _Source:
    opened, (columns, player, _) = _open(data, name, answers, league=league), answers
    if isinstance(opened, list):
        return _Source.of(
            read_league(opened, columns) if league else read_log(opened, player, columns)
        )
    return opened


def _open(
    data: bytes, name: str, answers: Answers, *, league: bool, forfeits: bool = False
) -> _Source | list[Table]:
    unpacked = unzip(data)
    names = [name] if unpacked is None else [name for name, _ in unpacked]
    files = [data] if unpacked is None else [content for _, content in unpacked]
    del unpacked
    if not any(map(bytes.strip, files)):
        raise EmptyFileError
    columns, player, _ = answers
    if any(map(game_format, files)):
        answers.require_fit([GAME_FILES])
        return _Source.of(
            read_game_files(
                files, player, league=league, forfeits=forfeits, names=names, columns=columns
            )
        )
    if len(files) > 1:
        return _exported(_parts_of_an_export(files), answers, league=league)
    sheets = read_sheets(files[0], answers.encoding)
    if parts := list(islice(filter(None, map(export_on, sheets)), 1)):
        return _exported(parts, answers, league=league)
    tables = find_tables(sheets)
    tops = (
        (*one.headers, *(cell for column in one.columns for cell in column.cells[:1]))
        for one in map(rightly_headed, tables)
    )
    answers.require_fit(tops)
    return tables


def _exported(parts: Iterable[Table], answers: Answers, *, league: bool) -> _Source:
    answers.require_fit([EXPORT])
    reader, player = ExportReader(parts, answers.columns), answers.player
    games, so_far = reader.games(), []
    if league:
        kept = (one for game in games for one in between_two([game], reader.skips))
        return _Source(kept, reader.reading)
    for game in games:
        so_far.append(game)
        if not all(game.players):
            if player and Role.PLAYER not in parse_options(answers.columns).columns:
                raise where_is(player, [])
            return _Source(chain(so_far, games), reader.reading, reader.totals)
    if reader.totals or not so_far:
        return _Source(so_far, reader.reading, reader.totals)
    name, theirs = games_of(so_far, player, reader.skips)  # it is a league's export
    return _Source.of(replace(reader.reading(), games=theirs, player=name))


def _parts_of_an_export(files: list[bytes]) -> Iterator[Table]:
    """The tables of a zipped export. Other tables each need a preview, and are refused."""
    if len(files) > _MOST_PARTS:
        raise no_game_files()
    while files:
        yield _part_of_an_export(files.pop(0))


def _part_of_an_export(data: bytes) -> Table:
    parts = list(map(export_on, read_sheets(data)))
    if len(parts) != 1 or not parts[0]:
        raise no_game_files()
    return parts[0]
