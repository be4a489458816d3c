"""Ranks an uploaded table of standings or results. All of this runs in a worker."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from commands.leaderboard.periods import TypedPeriod, within
from commands.leaderboard.ranking import Ranking, Request, rank
from core.clock import Clock
from core.errors import ShoritsuError
from core.importers.errors import (
    NotALogError,
    UnreadableColumnsError,
)
from core.importers.logs import LeagueReading, read_pairings
from core.importers.players import Pairing
from core.importers.reading import Reading
from core.importers.standings.columns import parse_choices
from core.importers.standings.reading import StandingsTable, read_standings
from core.importers.tables import Table, read_tables
from core.models import OPPOSITE, Tally
from core.parsing.periods import Days, LastGames, Period
from core.parsing.text import tidy
from core.ratings.entrants import Entrants, Outcome, name_key, roll_call


@dataclass(frozen=True)
class RankedTable:
    ranking: Ranking
    reading: StandingsTable | Reading  # how it was read, without its rows
    period: Period | None = None
    undated: int = 0  # games that a span of days had to leave out
    added_up: int = 0  # rows of standings that repeat a name


def rank_table(
    data: bytes, columns: str | None, typed: TypedPeriod | None, clock: Clock, request: Request
) -> RankedTable:
    needs_games = request.method == "strength" or typed is not None
    found = _read(read_tables(data), columns, needs_games=needs_games)
    if isinstance(found, StandingsTable):
        if request.method == "strength" or (typed and typed.read(clock, [])):
            raise ShoritsuError(
                "Standings don't say who played whom, or when.",
                "Leave out {option[method]}, {option[opponent]} and {option[period]}.",
                "Or attach results: a row for each game, with its winner and its loser.",
            )
        field = _of_standings(found)
        reading = replace(found, names=[], tallies=[])
        return RankedTable(
            rank(field, request), reading, added_up=len(found.names) - len(field.names)
        )

    seasons = list(dict.fromkeys(game.season for game in found.pairings if game.season))
    period = typed.read(clock, seasons) if typed else None
    field = _of_results(within(found.pairings, period, clock))
    if isinstance(period, LastGames) and request.method == "rate":
        field = replace(field, tallies=_latest_tallies(field, found.pairings, period.count))
    undated = sum(not game.played for game in found.pairings) if isinstance(period, Days) else 0
    return RankedTable(rank(field, request), found.reading, period, undated)


def _read(
    tables: Sequence[Table], columns: str | None, *, needs_games: bool
) -> StandingsTable | LeagueReading:
    try:
        standings = read_standings(tables, columns)
    except ShoritsuError:
        with suppress(ShoritsuError):  # a faulty summary must not hide the games beside it
            return read_pairings(tables, columns)
        raise
    # With a name on many rows, columns of wins and losses may be marks in a log of games.
    if standings and not needs_games and len(set(standings.names)) == len(standings.names):
        return standings
    try:
        return read_pairings(tables, columns)
    except ShoritsuError as error:
        if standings:
            return standings
        if isinstance(error, UnreadableColumnsError) and parse_choices(columns) is None:
            raise ShoritsuError(
                "I can't read {fragment} in {option[columns]}.",
                "For standings, set {option[columns]} like this: name=Team, wins=W, losses=L",
                "games= can stand in for losses=. For results, use winner= and loser=.",
                fragment=tidy(columns or ""),
            ) from error
        if isinstance(error, NotALogError | UnreadableColumnsError):
            raise ShoritsuError(
                "I found neither standings nor results in that table.",
                "For standings, set {option[columns]} like this: name=Team, wins=W, losses=L",
                "games= can stand in for losses=. For results, use winner= and loser=.",
                "Its columns: {headers}",
                headers=tables[0].headers,
            ) from error
        raise


def _of_standings(standings: StandingsTable) -> Entrants:
    names, numbers = roll_call(standings.names)
    tallies = [Tally()] * len(names)
    for name, tally in zip(standings.names, standings.tallies, strict=True):
        tallies[numbers[name]] += tally
    return Entrants(names, tallies)


def _of_results(pairings: Sequence[Pairing]) -> Entrants:
    names, numbers = roll_call(name for game in pairings for name in (game.first, game.second))
    outcomes = Counter(
        Outcome.of(numbers[game.first], numbers[game.second], game.result)
        for game in pairings
        if game.result and numbers[game.first] != numbers[game.second]
    )
    return Entrants.of_games(names, outcomes)


def _latest_tallies(field: Entrants, pairings: Sequence[Pairing], count: int) -> list[Tally]:
    """Each player's own last games, as for a saved record."""
    sequences: dict[str, list[str]] = defaultdict(list)
    for game in pairings:
        if game.result:
            sequences[name_key(game.first)].append(game.result)
            sequences[name_key(game.second)].append(OPPOSITE[game.result])
    return [Tally.of("".join(sequences[name_key(name)][-count:])) for name in field.names]
