"""Reads tables as games: one player's log, or a league's results."""

from collections.abc import Sequence
from dataclasses import replace

from core.importers.errors import too_many_games
from core.importers.logs.choosing import choose_log
from core.importers.logs.games import LogReader
from core.importers.logs.outcomes import still_to_play, with_forfeits
from core.importers.logs.values import is_unplayed
from core.importers.options import Role, parse_options
from core.importers.reading import Reading
from core.importers.tables.model import Table
from core.limits import MAX_GAMES_PER_RECORD


def read_log(tables: Sequence[Table], player: str | None, columns: str | None) -> Reading:
    """One player's games, from whichever table holds them."""
    log = choose_log(tables, parse_options(columns), wants_players=bool(player))
    all_ones_own = not log.league and Role.PLAYER not in log.mapping.roles
    if all_ones_own and log.outcomes.count > MAX_GAMES_PER_RECORD:  # known before the slow part
        raise too_many_games(log.outcomes.count)
    return LogReader(log).of_player(player)


def read_league(tables: Sequence[Table], columns: str | None) -> Reading:
    """Everyone's games, from a table that names both sides of each."""
    return LogReader(choose_log(tables, parse_options(columns), wants_players=True)).of_everyone()


def read_event(tables: Sequence[Table], columns: str | None) -> Reading:
    """A league's games, its forfeits, marked `WHY_UNPLAYED`, and its fixtures, with no result."""
    log = choose_log(tables, parse_options(columns), wants_players=True)
    log = replace(log, outcomes=with_forfeits(log.outcomes))
    reading = LogReader(log, still_to_play(log.mapping, log.outcomes)).of_everyone()
    played = {name for game in reading.games if game.result for name in game.players}
    named = {name for game in reading.games for name in game.players}
    nobody = set(filter(is_unplayed, named - played))  # such as "TBD" and "bye"
    return replace(reading, games=[one for one in reading.games if nobody.isdisjoint(one.players)])
