"""Builds the games from a table whose results have been found."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice

from core.importers.logs.casting import Cast
from core.importers.logs.league import League
from core.importers.logs.options import Role
from core.importers.logs.ordering import oldest_first, runs_backwards
from core.importers.logs.outcomes import Outcomes, each_cell
from core.importers.logs.timeline import Timeline
from core.importers.logs.values import is_unplayed, number
from core.importers.players import Pairing, games_of
from core.importers.reading import Format, Reading, Remark, SkipReason, Skips
from core.importers.tables import UNCALCULATED, Column
from core.limits import MAX_NAME_LENGTH
from core.models import Game

MAX_EXTRA_LENGTH = 200
_LEGEND_SHOWN = 12
_PLAYER = "player(?:name)?|user(?:name)?|fighter|athlete|プレ[イー]ヤー名?|選手名?|棋士名?"
_PERHAPS_PLAYER = "name|team(?:name)?|名前|チーム名?"  # or else a deck, a party or an event
_FORMULA_GUARD = re.compile(r"^'(?=[-+=@])")


def read_games(cast: Cast, league: League | None, outcomes: Outcomes, player: str | None) -> Reading:
    cast.roles |= outcomes.columns
    cast.fill(Role.TAG, "tags?|label|タグ")
    cast.fill(Role.SEASON, "season|シーズン名?|年度")
    if not league:
        cast.fill(Role.PLAYER, _PLAYER, *([_PERHAPS_PLAYER] if player else []))
    skips = _rows_without_results(cast, outcomes)
    rows = [row for row, result in enumerate(outcomes.results) if result]
    timeline = Timeline(cast, rows)
    backwards = cast.options.newest_first
    if backwards is None:
        backwards = runs_backwards(timeline.dates)
    dated = [(rows[at], timeline.dates[at]) for at in oldest_first(timeline.dates, backwards)]

    builder = _Builder(cast, outcomes, dated)
    name, games = None, []
    if league and rows:
        name, games = games_of(builder.league_pairings(league), player, skips)
    elif Role.PLAYER in cast.roles and rows:
        name, games = builder.games_of_one(player, skips)
    else:
        games = list(builder.own_games())
    for skipped in skips.values():
        skipped.places.sort()

    remarks = {
        outcomes.remark: True,
        Remark.NEWEST_FIRST: backwards,
        Remark.PLAYER_DETECTED: name and not player,
        Remark.PLAYER_IGNORED: player and not name,
    }
    return Reading(
        Format.TABLE,
        games,
        skips,
        player=name,
        remarks=frozenset(timeline.remarks | {one for one, due in remarks.items() if one and due}),
        sheet=cast.table.sheet,
        roles={role.value: cast.roles[role].header for role in Role if role in cast.roles},
        kept=tuple(builder.extras),
        results_seen={
            text: result.value for text, result in islice(outcomes.legend.items(), _LEGEND_SHOWN)
        },
    )


def _rows_without_results(cast: Cast, outcomes: Outcomes) -> Skips:
    skips = Skips()
    for place in cast.table.left_out:
        skips.add(SkipReason.NOT_A_GAME, place)
    for row, result in enumerate(outcomes.results):
        if result is None:
            cells = [column.cells[row] for column in outcomes.columns.values()]
            if any(map(is_unplayed, cells)) or set(cells) == {"0"} or cells[0] in outcomes.legend:
                skips.add(SkipReason.NO_RESULT, cast.table.rows[row])
            else:
                example = " / ".join(cells)[:MAX_NAME_LENGTH]
                skips.add(SkipReason.UNREADABLE_RESULT, cast.table.rows[row], example)
    return skips


class _Builder:
    def __init__(
        self, cast: Cast, outcomes: Outcomes, dated: Sequence[tuple[int, date | None]]
    ) -> None:
        self._cast, self._results, self._dated = cast, outcomes.results, dated
        self._tags, self._seasons = self._names(Role.TAG), self._names(Role.SEASON)
        self.extras = {
            column.header: _texts(column.cells, MAX_EXTRA_LENGTH)
            for column in cast.spare
            if column.counts.keys() != {UNCALCULATED}
        }

    def own_games(self) -> Iterator[Game]:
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

    def league_pairings(self, league: League) -> Iterator[Pairing]:
        firsts, seconds = (self._names(role) for role in league.names)
        ratings = self._numbers(Role.FIRST_RATING), self._numbers(Role.SECOND_RATING)
        sides = league.sides
        for row, played in self._dated:
            yield Pairing(
                self._cast.table.rows[row],
                firsts[row],
                seconds[row],
                self._results[row],
                played,
                sides,
                (ratings[0][row], ratings[1][row]),
                self._tags[row] or None,
                self._seasons[row] or None,
                self._extras(row),
            )

    def games_of_one(self, player: str | None, skips: Skips) -> tuple[str, list[Game]]:
        """From a log in which each row is from the view of the player whom it names."""
        names = self._names(Role.PLAYER)
        games = list(self.own_games())
        owners = [names[row] for row, _ in self._dated]
        places = [self._cast.table.rows[row] for row, _ in self._dated]
        # A game that both of its players logged must be taken only from the player's own row.
        logged = {(owner, game.opponent, game.played) for owner, game in zip(owners, games, strict=True)}
        pairings = []
        for place, owner, game in zip(places, owners, games, strict=True):
            pairings.append(_pairing(place, owner, game))
        name, _ = games_of([Pairing(p.place, p.first, "", p.result) for p in pairings], player, Skips())
        raise NotImplementedError

    def _names(self, role: Role) -> list[str]:
        return _texts(self._cast.cells(role), MAX_NAME_LENGTH)

    def _numbers(self, role: Role) -> list[float | None]:
        return each_cell(number, self._cast.cells(role))

    def _extras(self, row: int) -> dict[str, str]:
        return {header: texts[row] for header, texts in self.extras.items() if texts[row]}


def _texts(cells: Sequence[str], longest: int) -> list[str]:
    def text(cell: str) -> str:
        # Exports put an apostrophe before text that a spreadsheet would run as a formula.
        unguarded = cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
        return "" if cell == UNCALCULATED else unguarded[:longest]

    return each_cell(text, cells)
