"""Builds the games from a table whose results have been found."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice, pairwise
from typing import TypeVar

from core.errors import N_
from core.games.details import BUILT_IN, PARTNERS, RATINGS, RESERVED, Field, names_for, number_text
from core.games.exports import unguarded
from core.games.identity import row_mark
from core.games.model import Game
from core.games.packing import GameRows
from core.importers.forfeits import WHY_UNPLAYED
from core.importers.logs import asking
from core.importers.logs.choosing import Log
from core.importers.logs.league import league_details
from core.importers.logs.mapping import ColumnMap
from core.importers.logs.outcomes import are_enough, each_cell
from core.importers.logs.timeline import GameDates
from core.importers.logs.values import NUMBERED, is_a_code
from core.importers.options import WHICH_SHEET, Role, sheets_of
from core.importers.ordering import by_rounds, oldest_first, runs_backwards
from core.importers.players import (
    about_names,
    between_two,
    games_of,
    identify,
    meetings_in,
    once_each,
    renamed,
    undoubled,
    with_pairs_split,
)
from core.importers.questions import ASK, Offer, Question, WhichColumn
from core.importers.reading import Format, Reading, Remark, SkipReason, Skips
from core.importers.tables.model import UNCALCULATED, fill_blanks
from core.limits import MAX_DETAIL_LENGTH, MAX_NAME_LENGTH
from core.parsing.names import pair_in, person_key
from core.parsing.numbers import number, numbers_in

T = TypeVar("T")

_LEGEND_SHOWN, _VALUES_WEIGHED = 12, 200
_SEATS = (
    Role.FIRST,
    Role.SECOND,
    Role.WINNER,
    Role.LOSER,
    Role.PLAYER,
    Role.OPPONENT,
    *map(Role, PARTNERS),
)
_NUMBER_HEADER = "(?:game|match)?(?:no|num|number|id)?|番号|回数?|(?:試合|対戦|対局)(?:数|番号)?"
_ROUND_HEADER = "(?:round|rd|match)(?:no|num|number)?|game(?:no|num|number)?|ラウンド|回戦"
_EVENT_HEADER = "(?:event|tourn(?:ament|ey)|大会|イベント|棋戦)(?:name|id|名)?"
_ROUND_WORDS = re.compile("(?i)^(?:r|rd|round|第)|回戦$")


class LogReader:
    """Makes games of the rows that have a result, and of `fixtures`, in the order of play."""

    def __init__(self, log: Log, fixtures: Collection[int] = ()) -> None:
        self._log, self._mapping, self._results = log, log.mapping, log.outcomes.results
        self._skips, self._fixtures = Skips(), fixtures
        rows = [row for row, result in enumerate(self._results) if result or row in fixtures]
        timeline = GameDates(log.mapping, rows)
        backwards = log.mapping.options.newest_first
        if backwards is None:
            backwards = runs_backwards(timeline.dates, _counts_down(log.mapping))
        order = oldest_first(timeline.dates, backwards)
        if log.mapping.options.newest_first is None and (rounds := _rounds(log.mapping)):
            event = next(iter(log.mapping.headed(_EVENT_HEADER)), None)
            dated = zip(timeline.dates, rows, strict=True)
            sessions = [day and (day, event and event.cells[row]) for day, row in dated]
            order = by_rounds(order, sessions, [rounds[row] for row in rows])
        self._rows = [rows[at] for at in order]
        self._played = [timeline.dates[at] for at in order]
        self._remarks = timeline.remarks | ({Remark.NEWEST_FIRST} if backwards else set())
        self._timeline = timeline
        self._kept = [one for one in log.mapping.spare if one.counts.keys() != {UNCALCULATED}]

    def of_player(self, player: str | None) -> Reading:
        mapping, games = self._mapping, self._listed()
        theirs: Sequence[Game]
        name, player = None, player and mapping.options.aliases(player)
        if games and self._log.league:
            if player and not pair_in(player):  # a pair may be followed as one player
                games = with_pairs_split(games)
            name, theirs = games_of(games, player, self._skips)
        elif games and Role.PLAYER in mapping.roles:
            # An opponent who is met in every game is no candidate for the keeper of the log.
            meetings = (
                meetings_in(games) if player else Counter((g[Field.PLAYER], "") for g in games)
            )
            name, spellings = identify(meetings, player)
            name, theirs = games_of(once_each(games, self._skips, spellings), name, self._skips)
        elif games and player and Role.PLAYER not in mapping.options.columns:
            raise asking.where_is(player, mapping.table.columns)
        else:
            theirs = games
        if name and not player:
            self._remarks.add(Remark.PLAYER_DETECTED)
        return self._reading(theirs, name, about_names(games, mapping.options.aliases, name))

    def of_everyone(self) -> Reading:
        if not (self._log.league or self._mapping.roles.keys() >= {Role.PLAYER, Role.OPPONENT}):
            raise WhichColumn(
                "I found no two columns that name the sides of each game.",
                "How does the table name them?",
                choices=[*asking.TWO_SIDES, Offer({Role.PLAYER: ASK, Role.OPPONENT: ASK})],
            )
        details, used = league_details(self._mapping, self._log.league, self._log.outcomes)
        self._kept = [column for column in self._kept if column not in used]
        games = between_two(
            with_pairs_split(self._listed(details)), self._skips, unplayed=bool(self._fixtures)
        )
        games = games if self._log.league else list(once_each(games, self._skips))
        return self._reading(games, None, about_names(games, self._mapping.options.aliases, None))

    def _reading(self, games: Sequence[Game], player: str | None, asked: list[Question]) -> Reading:
        mapping, outcomes, sheet = self._mapping, self._log.outcomes, self._mapping.table.sheet
        asked[:0] = self._without_results(len(games), player)
        remarks = self._remarks | ({outcomes.remark} if outcomes.remark else set())
        if mapping.table.shares_rows:
            remarks.add(Remark.SEVERAL_IN_A_ROW)
        sheets = dict.fromkeys(table.sheet for table in self._log.others)
        if sheet in sheets:
            remarks.add(Remark.ANOTHER_LOG)
        others = [one for one in sheets if one != sheet]
        doubt = [N_("These sheets also hold games, and were not read: {sheets}")] * bool(others)
        if len(choices := sheets_of([*self._log.others, *self._log.all_tables])) > 1:
            asked.append(Question(*doubt, WHICH_SHEET, choices=choices, sheets=others))
        orders = Offer({"order": "oldest"}), Offer({"order": "newest"})
        asked += *asking.guesses(mapping, outcomes), *self._timeline.questions
        asked.append(Question("Which game comes first in the file?", choices=orders))
        legend = islice(outcomes.legend.items(), _LEGEND_SHOWN)
        return Reading(
            Format.TABLE,
            games,
            self._skips,
            player,
            frozenset(remarks),
            asked,
            layout=(*mapping.table.headers, *self._timeline.anchor),
            sheet=sheet,
            roles={
                role.value: mapping.roles[role].header for role in Role if role in mapping.roles
            },
            made_up=mapping.table.made_up,
            kept=tuple(column.header for column in self._kept),
            results_seen={text: result.value for text, result in legend if text},
        )

    def _without_results(self, games: int, player: str | None) -> list[Question]:
        """Count the rows that gave no game. Too much of the player's is not left out unasked."""
        mapping, outcomes, unread = self._mapping, self._log.outcomes, []
        for place in mapping.table.left_out:
            self._skips.add(SkipReason.NOT_A_GAME, place)
        seats = [mapping.roles[role].cells for role in _SEATS if role in mapping.roles]
        for row in sorted({*range(len(self._results))}.difference(self._rows)):
            names = [one for cells in seats for one in (cells[row], *(pair_in(cells[row]) or ()))]
            keys = {person_key(mapping.options.aliases(name)) for name in names if name}
            if player and seats[0][row] and person_key(player) not in keys:
                self._skips.add(SkipReason.OTHER_PLAYERS, mapping.table.rows[row])
            elif outcomes.is_unread(row):
                unread.append(row)
                self._skips.add(
                    SkipReason.UNREADABLE_RESULT, mapping.table.rows[row], outcomes.text(row)
                )
            else:
                reason = outcomes.reasons.get(row, SkipReason.NO_RESULT)
                self._skips.add(reason, mapping.table.rows[row])
        for skipped in self._skips.values():
            skipped.places.sort()
        rows = {outcomes.text(row): row for row in unread}
        pressing = {
            text
            for text, row in islice(rows.items(), _VALUES_WEIGHED)
            if is_a_code(text) or asking.meant(mapping, outcomes, row)
        }
        if pressing or (unread and not are_enough(games, len(unread))):
            raise asking.what_is_unread(
                mapping,
                outcomes,
                [row for row in unread if outcomes.text(row) in pressing] or unread,
            )
        return [asking.what_is_unread(mapping, outcomes, unread)] if unread else []

    def _listed(self, of_league: dict[str, list[str]] | None = None) -> Sequence[Game]:
        table, league = self._mapping.table, self._log.league

        def in_order(column: Sequence[T]) -> list[T]:
            return [column[row] for row in self._rows]

        marks = [*map(row_mark, zip(*(column.cells for column in table.columns), strict=True))]
        details = {name: in_order(one) for name, one in self._details(of_league or {}).items()}
        games: Sequence[Game] = GameRows(
            in_order(self._results), self._played, details, in_order(table.rows), in_order(marks)
        )
        if league or Role.PLAYER in self._mapping.roles:  # they are gone through many times
            games = list(games)
        named = renamed(games, self._mapping.options.aliases)
        # Nobody is both home and away in one game, but may well be both player 1 and player 2.
        return undoubled(named, self._skips) if league and league.words is NUMBERED else named

    def _details(self, of_league: dict[str, list[str]]) -> dict[str, list[str]]:
        mapping, league, reasons = self._mapping, self._log.league, self._log.outcomes.reasons
        roles: dict[str, Role] = {name: Role(name) for name in (Field.PLAYER, *BUILT_IN, *PARTNERS)}
        columns: dict[str, list[str]] = {}
        if league:
            roles |= zip((Field.PLAYER, Field.OPPONENT), league.names, strict=True)
            roles |= zip(RATINGS, (Role.FIRST_RATING, Role.SECOND_RATING), strict=True)
            del roles[Field.SIDE]
            for whose, side in zip((Field.SIDE, Field.OPPONENT_SIDE), league.sides, strict=True):
                columns[whose] = [side or ""] * len(mapping.table.rows)
        for name, role in roles.items():
            if role in mapping.roles and name in RATINGS:
                columns[name] = [*map(number_text, numbers_in(mapping.cells(role)))]
            elif role in mapping.roles:
                columns[name] = cell_texts(mapping.cells(role), MAX_NAME_LENGTH)
        if not league and len({*columns.get(Field.PLAYER, ())} - {""}) == 1:
            # It was written once, at the top or in a merged cell.
            columns[Field.PLAYER] = fill_blanks(columns[Field.PLAYER])
        columns |= of_league
        if any(self._results[row] for row in reasons):
            columns[WHY_UNPLAYED] = [reasons.get(row, "") for row in range(len(self._results))]
        names = names_for((column.header for column in self._kept), {*RESERVED, *columns})
        return columns | {
            names[column.header]: cell_texts(column.cells, MAX_DETAIL_LENGTH)
            for column in self._kept
        }


def _counts_down(mapping: ColumnMap) -> bool:
    return any(mapping.is_headed(column, _NUMBER_HEADER) for column in mapping.numbering(-1))


def _rounds(mapping: ColumnMap) -> list[float | None]:
    """Each game's number within its event. Numbers that only count the rows tell nothing."""
    for column in mapping.headed(_ROUND_HEADER):
        numbers = each_cell(lambda cell: number(_ROUND_WORDS.sub("", cell)), column.cells)
        if any(one >= other for one, other in pairwise(filter(None, numbers))):
            return numbers
    return []


def cell_texts(cells: Sequence[str], longest: int) -> list[str]:
    def text(cell: str) -> str:
        plain = unguarded(cell) if "'" in cell or "]<@" in cell else cell
        return "" if cell == UNCALCULATED else plain[:longest]

    return each_cell(text, cells)
