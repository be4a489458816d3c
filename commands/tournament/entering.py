"""Gathers a tournament's entrants and what is known of them, from a typed list or from a file."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from commands.kit import SMALL, Context
from commands.loading.forecasts import forecast_between, loaded
from commands.loading.skills import packed_skills
from commands.options.files import OpenFile
from commands.options.filters import InFile
from commands.options.selecting import Asked
from core.clock import Clock
from core.errors import ShoritsuError
from core.forecasts.lineup import Lineup
from core.forecasts.model import Conditions
from core.games.details import Field
from core.games.model import Game, Games
from core.games.selection import Selection
from core.importers.files import everyones_games
from core.importers.forfeits import WHY_UNPLAYED
from core.importers.logs import read_event
from core.importers.reading import Reading
from core.models import Record, Result
from core.parsing.names import find_name, name_key
from core.parsing.periods import Days, LastGames
from core.players.finding import find_entrants
from core.players.model import Player, as_entrant, find_team, read_player, same_player
from core.ratings.entrants import line_ups
from core.ratings.fixtures import League
from core.ratings.skills import Skills
from core.tournaments.model import Points, Tournament, TournamentFormat, check_size
from core.tournaments.schedule import bracket_in_order
from core.tournaments.tables import with_rows


@dataclass(frozen=True)
class Entered:
    """The command's options, once they are read."""

    players: list[str]
    bracket: tuple[int, ...]  # if it was typed with its byes
    format: TournamentFormat
    points: Points
    first_to: int | None
    places: int
    what_if: str
    rows: Asked

    def among(self, players: Sequence[Player]) -> Tournament:
        """Nobody has said what the event's tie-break is, so those who end level share a place."""
        seats = Counter(name_key(one) for player in players for one in player.team or [player.name])
        for player in players:
            if any(seats[name_key(one)] > 1 for one in player.team or [player.name]):
                raise same_player(player.name)
        names, bracket = tuple(player.name for player in players), self.bracket
        if self.players and self.format is TournamentFormat.KNOCKOUT:
            bracket = bracket or tuple(bracket_in_order(len(names)))
        rules = Tournament(self.format, names, points=self.points, first_to=self.first_to)
        return replace(rules, bracket=bracket, tie_breaks=())


async def from_list(
    ctx: Context, asked: Entered, league: str | None
) -> tuple[Tournament, Lineup, Record | None, list[Player]]:
    """Also any league that it rests on, and who each was found to be."""
    players = await ctx.read(lambda store: find_entrants(store, asked.players, league))
    leagues = [player.league for player in players if player.league]
    main, whole = max(leagues, key=leagues.count, default=None), Asked.of(ctx, None, None)
    for at, player in enumerate(players):
        if not (main and player.league == main):
            players[at] = replace(await loaded(ctx, player, whole), team=())
    tournament = asked.among(_told_apart(players, asked.players))
    if len(players) == 2 and not all(player.team for player in players):
        with suppress(ShoritsuError):  # /versus has no answer for some pairs
            a, b = asked.players
            found, _label = await forecast_between(ctx, a, b, Conditions(), league)
            return tournament, Lineup.of_pair(found), None, players
    packed = await packed_skills(ctx, main) if main else None
    lineup = await ctx.run(_lined_up, players, packed, size=SMALL)
    return tournament, lineup, main, players


def _lined_up(players: list[Player], packed: bytes | None) -> Lineup:
    return Lineup.of(players, Skills.unpack(packed) if packed else None)


def _told_apart(players: Sequence[Player], typed: Sequence[str]) -> list[Player]:
    """One with no name goes by their figure, and by their place in the list if others have it."""
    names = [player.name or text for player, text in zip(players, typed, strict=True)]
    return [
        replace(player, name=f"{name} ({at})")
        if names.count(name) > 1 and not read_player(text).name
        else replace(player, name=name)
        for at, (player, name, text) in enumerate(zip(players, names, typed, strict=True), 1)
    ]


def from_file(
    file: OpenFile[Entered], clock: Clock
) -> tuple[Tournament, Lineup, Selection, Reading]:
    """Skills come from the rows up to the event's last, and are aged to its next game."""
    asked, reading = (
        file.options,
        everyones_games(file.content, file.name, file.answers, read_event, forfeits=True),
    )
    table = _Rows(reading.games, clock)
    selection = table.selection(asked.rows)
    rows = table.chosen(selection) if asked.rows or not asked.players else []
    if asked.players:
        players = _told_apart([*map(table.find, asked.players)], asked.players)
    else:
        entered = dict.fromkeys(team for row in rows for team in table.teams[row])
        players = [Player("/".join(team), team=team) for team in entered]
    tournament, numbers = asked.among(players), {one.team: at for at, one in enumerate(players)}
    last = max(rows, default=len(table.listed) - 1)
    if isinstance(selection.period, Days):  # a fixture may have no date yet
        rows += (row for row, game in enumerate(table.listed) if not (game.result or game.played))
    rows = [row for row in rows if all(team in numbers for team in table.teams[row])]
    check_size(len(players), len(rows))

    skills, fixtures = table.skills_up_to(last), []
    for row in rows:
        (first, second), game = table.teams[row], table.listed[row]
        side = skills and skills.side_sign(game[Field.SIDE])
        fixtures.append((numbers[first], numbers[second], side or 0, game))
    lineup = Lineup.of(players, skills, table.next_day(rows))
    return with_rows(tournament, fixtures), lineup, selection, replace(reading, games=[])


class _Rows:
    """A file's games and its unplayed fixtures, oldest first."""

    def __init__(self, listed: Sequence[Game], clock: Clock) -> None:
        # `Games` needs a result in each row. Those made up here are never read.
        games = Games.of(
            [one if one.result else replace(one, result=Result.DRAW) for one in listed]
        )
        self.listed, self._games = listed, replace(games, clock=clock, ids=range(len(listed)))
        names, seats = line_ups(games)
        self.teams = [
            [tuple(sorted({names[one] for one in team})) for team in both]
            for both in seats.tolist()
        ]
        self._counts = Counter(name for both in self.teams for team in both for name in team)

    def selection(self, asked: Asked) -> Selection:
        seasons = [*filter(None, self._games.column(Field.SEASON).texts)]
        return asked.read(self._games.clock, seasons, [InFile(self._games)])

    def chosen(self, selection: Selection) -> list[int]:
        if isinstance(last := selection.period, LastGames):  # the table's last, not each player's
            return self.chosen(replace(selection, period=None))[-last.count :]
        if rows := list(selection.of(self._games).ids):
            return rows
        raise ShoritsuError(
            "No row of that file is in the event that you chose.",
            "Ask for less in {option[where]} or {option[period]}.",
        )

    def find(self, typed: str) -> Player:
        player = as_entrant(read_player(typed), typed)
        if player.is_stranger or find_name(typed, self._counts, name_key):
            with suppress(ShoritsuError):
                team = tuple(sorted(find_team(typed, self._counts, self._games.who)))
                return Player("/".join(team), team=team)
        return player

    def skills_up_to(self, last: int) -> Skills | None:
        so_far = self.listed[: last + 1]
        played = np.flatnonzero([bool(one.result and not one[WHY_UNPLAYED]) for one in so_far])
        return Skills.of(League.of(self._games.take(played))) if len(played) else None

    def next_day(self, rows: Sequence[int]) -> date | None:
        days = (self.listed[row].played for row in rows if not self.listed[row].result)
        return min(map(self._games.clock.day_of, filter(None, days)), default=None)
