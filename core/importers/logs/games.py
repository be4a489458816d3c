"""Builds the games from a table whose results have been found."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from core.games.details import BUILT_IN, PARTNERS, RATINGS, RESERVED, Field, names_for, number_text
from core.games.identity import row_mark
from core.games.model import Game
from core.importers.errors import no_sides
from core.importers.logs.choosing import Log
from core.importers.logs.double_entries import once_each, undoubled
from core.importers.logs.doubles import with_pairs_split
from core.importers.logs.league_details import league_details
from core.importers.logs.options import Role
from core.importers.logs.outcomes import each_cell
from core.importers.logs.roles import Cast
from core.importers.logs.sides import NUMBERED
from core.importers.logs.timeline import Timeline
from core.importers.logs.values import is_unplayed, scoreline
from core.importers.ordering import by_rounds, oldest_first, runs_backwards
from core.importers.players import between_two, games_of, identify, meetings_in
from core.importers.reading import Format, Reading, Remark, SkipReason, Skips
from core.importers.tables import UNCALCULATED, fill_blanks
from core.limits import MAX_DETAIL_LENGTH, MAX_NAME_LENGTH
from core.models import Result
from core.parsing.names import pair_in
from core.parsing.numbers import number, numbers_in
from core.records.exports import unguarded

_LEGEND_SHOWN = 12
_NUMBER_HEADER = "(?:game|match)?(?:no|num|number|id)?|番号|回数?|(?:試合|対戦|対局)(?:数|番号)?"
_ROUND_HEADER = "(?:round|rd|match)(?:no|num|number)?|game(?:no|num|number)?|ラウンド|回戦"
_EVENT_HEADER = "(?:event|tourn(?:ament|ey)|大会|イベント|棋戦)(?:name|id|名)?"
_ROUND_WORDS = re.compile("(?i)^(?:r|rd|round|第)|回戦$")


class LogReader:
    """The rows that have a result, in the order of play."""

    def __init__(self, log: Log) -> None:
        self._log, self._cast, self._results = log, log.cast, log.outcomes.results
        self._skips = _rows_without_results(log)
        rows = [row for row, result in enumerate(self._results) if result]
        timeline = Timeline(log.cast, rows)
        backwards = log.cast.options.newest_first
        if backwards is None:
            backwards = runs_backwards(timeline.dates, _counts_down(log.cast))
        order = oldest_first(timeline.dates, backwards)
        if log.cast.options.newest_first is None and (rounds := _rounds(log.cast)):
            event = next(iter(log.cast.headed(_EVENT_HEADER)), None)
            dated = zip(timeline.dates, rows, strict=True)
            sessions = [day and (day, event and event.cells[row]) for day, row in dated]
            order = by_rounds(order, sessions, [rounds[row] for row in rows])
        self._dated = [(rows[at], timeline.dates[at]) for at in order]
        self._remarks = timeline.remarks | ({Remark.NEWEST_FIRST} if backwards else set())
        self._kept = [one for one in log.cast.spare if one.counts.keys() != {UNCALCULATED}]

    def of_player(self, player: str | None) -> tuple[str | None, list[Game]]:
        """Whose games they are, if the table says, and the games."""
        games = self._listed()
        if games and self._log.league:
            if player and not pair_in(player):  # a pair may be followed as one player
                games = with_pairs_split(games)
            return games_of(games, player, self._skips)
        if not games or Role.PLAYER not in self._cast.roles:
            return None, list(games)
        # An opponent who is met in every game is no candidate for the keeper of the log.
        meetings = meetings_in(games) if player else Counter((g[Field.PLAYER], "") for g in games)
        name, spellings = identify(meetings, player)
        return games_of(once_each(games, self._skips, spellings), name, self._skips)

    def of_everyone(self) -> list[Game]:
        if not (self._log.league or self._cast.roles.keys() >= {Role.PLAYER, Role.OPPONENT}):
            raise no_sides(self._cast.table.headers)
        details, used = league_details(self._log)
        self._kept = [column for column in self._kept if column not in used]
        games = between_two(with_pairs_split(self._listed(details)), self._skips)
        return games if self._log.league else list(once_each(games, self._skips))

    def reading(self) -> Reading:
        """How the table was read and what was skipped so far, without the games."""
        cast, outcomes = self._cast, self._log.outcomes
        sheets = dict.fromkeys(table.sheet for table in self._log.others)
        remarks = self._remarks | ({outcomes.remark} if outcomes.remark else set())
        if cast.table.sheet in sheets:
            remarks.add(Remark.ANOTHER_LOG)
        for skipped in self._skips.values():
            skipped.places.sort()
        return Reading(
            Format.TABLE,
            [],
            self._skips,
            remarks=frozenset(remarks),
            sheet=cast.table.sheet,
            other_sheets=tuple(sheet for sheet in sheets if sheet and sheet != cast.table.sheet),
            roles={role.value: cast.roles[role].header for role in Role if role in cast.roles},
            kept=tuple(column.header for column in self._kept),
            results_seen={
                text: result.value
                for text, result in islice(outcomes.legend.items(), _LEGEND_SHOWN)
                if text
            },
        )

    def _listed(self, of_league: dict[str, list[str]] | None = None) -> Sequence[Game]:
        table, league, columns = self._cast.table, self._log.league, self._details(of_league or {})
        rows = [*map(row_mark, zip(*(column.cells for column in table.columns), strict=True))]
        games = [
            Game(
                self._results[row],
                played,
                {name: cells[row] for name, cells in columns.items() if cells[row]},
                place=table.rows[row],
                row=rows[row],
            )
            for row, played in self._dated
        ]
        # Nobody is both home and away in one game, but may well be both player 1 and player 2.
        return undoubled(games, self._skips) if league and league.seats is NUMBERED else games

    def _details(self, of_league: dict[str, list[str]]) -> dict[str, list[str]]:
        cast, league = self._cast, self._log.league
        roles: dict[str, Role] = {name: Role(name) for name in (Field.PLAYER, *BUILT_IN, *PARTNERS)}
        columns: dict[str, list[str]] = {}
        if league:
            roles |= zip((Field.PLAYER, Field.OPPONENT), league.names, strict=True)
            roles |= zip(RATINGS, (Role.FIRST_RATING, Role.SECOND_RATING), strict=True)
            del roles[Field.SIDE]
            for whose, side in zip((Field.SIDE, Field.OPPONENT_SIDE), league.sides, strict=True):
                columns[whose] = [side or ""] * len(cast.table.rows)
        for name, role in roles.items():
            if role in cast.roles and name in RATINGS:
                columns[name] = [*map(number_text, numbers_in(cast.cells(role)))]
            elif role in cast.roles:
                columns[name] = cell_texts(cast.cells(role), MAX_NAME_LENGTH)
        if not league and len({*columns.get(Field.PLAYER, ())} - {""}) == 1:
            # It was written once, at the top or in a merged cell.
            columns[Field.PLAYER] = fill_blanks(columns[Field.PLAYER])
        columns |= of_league
        names = names_for((column.header for column in self._kept), {*RESERVED, *columns})
        return columns | {
            names[column.header]: cell_texts(column.cells, MAX_DETAIL_LENGTH)
            for column in self._kept
        }


def _counts_down(cast: Cast) -> bool:
    return any(cast.is_headed(column, _NUMBER_HEADER) for column in cast.numbering(-1))


def _rounds(cast: Cast) -> list[float | None]:
    """Each game's number within its event. Numbers that only count the rows tell nothing."""
    for column in cast.headed(_ROUND_HEADER):
        numbers = each_cell(lambda cell: number(_ROUND_WORDS.sub("", cell)), column.cells)
        if any(one >= other for one, other in pairwise(filter(None, numbers))):
            return numbers
    return []


def _rows_without_results(log: Log) -> Skips:
    table, outcomes, skips = log.cast.table, log.outcomes, Skips()
    for place in table.left_out:
        skips.add(SkipReason.NOT_A_GAME, place)
    for row, result in enumerate(outcomes.results):
        if result is None:
            cells = [column.cells[row] for column in outcomes.columns.values()]
            nil = set(cells) == {"0"} or scoreline(cells[0]) is Result.DRAW
            if any(map(is_unplayed, cells)) or nil or cells[0] in outcomes.legend:
                skips.add(SkipReason.NO_RESULT, table.rows[row])
            else:
                example = " / ".join(cells)[:MAX_NAME_LENGTH]
                skips.add(SkipReason.UNREADABLE_RESULT, table.rows[row], example)
    return skips


def cell_texts(cells: Sequence[str], longest: int) -> list[str]:
    def text(cell: str) -> str:
        return "" if cell == UNCALCULATED else (unguarded(cell) if "'" in cell else cell)[:longest]

    return each_cell(text, cells)
