"""Builds the games from a table whose results have been found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from core.importers.errors import no_sides
from core.importers.logs.choosing import Log
from core.importers.logs.double_entries import once_each, undoubled
from core.importers.logs.options import Role
from core.importers.logs.outcomes import each_cell
from core.importers.logs.roles import Cast, holds_numbers
from core.importers.logs.sides import NUMBERED
from core.importers.logs.timeline import Timeline
from core.importers.logs.values import is_unplayed, scoreline
from core.importers.ordering import by_rounds, oldest_first, runs_backwards
from core.importers.players import Pairing, games_of, identify
from core.importers.reading import Format, Reading, Remark, SkipReason, Skips
from core.importers.tables import UNCALCULATED, fill_blanks
from core.limits import MAX_NAME_LENGTH
from core.models import Game, Result
from core.parsing.numbers import numbers_in
from core.parsing.text import fold
from core.records.exports import unguarded

_MAX_EXTRA_LENGTH = 200
_LEGEND_SHOWN = 12
_NUMBER_HEADER = "(?:game|match)?(?:no|num|number|id)?|番号|回数?|(?:試合|対戦|対局)(?:数|番号)?"
_ROUND_HEADER = "(?:round|rd|match)(?:no|num|number)?|game(?:no|num|number)?|ラウンド|回戦"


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
            order = by_rounds(order, timeline.dates, [rounds[row] for row in rows])
        self._dated = [(rows[at], timeline.dates[at]) for at in order]
        self._remarks = timeline.remarks | ({Remark.NEWEST_FIRST} if backwards else set())
        self._tags, self._seasons = self._names(Role.TAG), self._names(Role.SEASON)
        self._kept = {
            column.header: _texts(column.cells, _MAX_EXTRA_LENGTH)
            for column in log.cast.spare
            if column.counts.keys() != {UNCALCULATED}
        }

    def of_player(self, player: str | None) -> tuple[str | None, list[Game]]:
        """Whose games they are, if the table says, and the games."""
        if self._dated and self._log.league:
            return games_of(self._listed(), player, self._skips)
        if not self._dated or Role.PLAYER not in self._cast.roles:
            return None, list(self._own_games())
        pairings = self._listed()
        # An opponent who is met in every game is no candidate for the keeper of the log.
        meetings = Counter((one.first, one.second if player else "") for one in pairings)
        name, spellings = identify(meetings, player)
        return games_of(once_each(pairings, self._skips, spellings), name, self._skips)

    def of_everyone(self) -> list[Pairing]:
        if not (self._log.league or self._cast.roles.keys() >= {Role.PLAYER, Role.OPPONENT}):
            raise no_sides(self._cast.table.headers)
        pairings = []
        for pairing in self._listed():
            if not (pairing.first and pairing.second):
                self._skips.add(SkipReason.NOT_A_GAME, pairing.place)
            elif fold(pairing.first) == fold(pairing.second):
                self._skips.add(SkipReason.AGAINST_SELF, pairing.place)
            else:
                pairings.append(pairing)
        return pairings if self._log.league else list(once_each(pairings, self._skips))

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
            kept=tuple(self._kept),
            results_seen={
                text: result.value
                for text, result in islice(outcomes.legend.items(), _LEGEND_SHOWN)
                if text
            },
        )

    def _own_games(self) -> Iterator[Game]:
        opponents, sides = self._names(Role.OPPONENT), self._names(Role.SIDE)
        ratings, opponent_ratings = self._numbers(Role.RATING), self._numbers(Role.OPPONENT_RATING)
        for row, played in self._dated:
            if result := self._results[row]:
                yield Game(
                    result,
                    played,
                    opponents[row] or None,
                    sides[row] or None,
                    self._tags[row] or None,
                    self._seasons[row] or None,
                    ratings[row],
                    opponent_ratings[row],
                    self._extras(row),
                )

    def _listed(self) -> Sequence[Pairing]:
        pairings, league = list(self._pairings()), self._log.league
        # Nobody is both home and away in one game, but may well be both player 1 and player 2.
        return undoubled(pairings, self._skips) if league and league.seats is NUMBERED else pairings

    def _pairings(self) -> Iterator[Pairing]:
        sides: list[tuple[str | None, str | None]]
        if league := self._log.league:
            firsts, seconds = map(self._names, league.names)
            ratings = self._numbers(Role.FIRST_RATING), self._numbers(Role.SECOND_RATING)
            sides = [league.sides] * len(firsts)
        else:
            firsts, seconds = self._names(Role.PLAYER), self._names(Role.OPPONENT)
            if len(set(firsts) - {""}) == 1:  # written once, at the top or in a merged cell
                firsts = fill_blanks(firsts)
            ratings = self._numbers(Role.RATING), self._numbers(Role.OPPONENT_RATING)
            sides = [(side or None, None) for side in self._names(Role.SIDE)]
        for row, played in self._dated:
            yield Pairing(
                self._cast.table.rows[row],
                firsts[row],
                seconds[row],
                self._results[row],
                played,
                sides[row],
                (ratings[0][row], ratings[1][row]),
                self._tags[row] or None,
                self._seasons[row] or None,
                self._extras(row),
            )

    def _names(self, role: Role) -> list[str]:
        return _texts(self._cast.cells(role), MAX_NAME_LENGTH)

    def _numbers(self, role: Role) -> list[float | None]:
        return numbers_in(self._cast.cells(role))

    def _extras(self, row: int) -> dict[str, str]:
        return {header: texts[row] for header, texts in self._kept.items() if texts[row]}


def _counts_down(cast: Cast) -> bool:
    return any(cast.is_headed(column, _NUMBER_HEADER) for column in cast.numbering(-1))


def _rounds(cast: Cast) -> list[float | None]:
    """Each game's number within its event. Numbers that only count the rows tell nothing."""
    for column in cast.spare:
        if cast.is_headed(column, _ROUND_HEADER) and holds_numbers(column):
            numbers = numbers_in(column.cells)
            rising = all(one < other for one, other in pairwise(filter(None, numbers)))
            return [] if rising else numbers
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


def _texts(cells: Sequence[str], longest: int) -> list[str]:
    def text(cell: str) -> str:
        return "" if cell == UNCALCULATED else (unguarded(cell) if "'" in cell else cell)[:longest]

    return each_cell(text, cells)
