"""Writes the game that a match stands for into its league."""

from dataclasses import replace

from core.games.details import Field
from core.games.identity import fingerprint
from core.games.model import Game, Games, Trace, changed
from core.matches.model import Match
from core.models import History
from core.records import access
from core.store.games.entries import Entries
from core.store.games.ledger import Ledger
from core.store.games.seasons import Seasons
from core.store.owners.users import Users
from core.store.queries import Queries, Scope
from core.store.schema import entries, games


class MatchGames(Queries):
    def settle(self, match: Match, *, counts: bool) -> int | None:
        """Add, change or remove its game. Returns the id of the entry that then holds it."""
        scope = replace(self._scope, caller=access.writer_through_match(self._caller, match))
        ledger, entry_id = Ledger(scope, match.league), match.entry_id
        if not counts:
            if entry_id:
                ledger.delete(games, games.c.entry_id == entry_id)
                self._connection.execute(entries.delete().filter_by(id=entry_id))
            return None
        if entry_id:
            _change(scope, ledger, match)
        else:
            entry_id = _add(scope, match)
        # Ratings go by dates, and must not depend on the zone of whoever asks for them.
        ledger.fix_local_time(games.c.entry_id == entry_id, match.report.played)
        return entry_id


def _add(scope: Scope, match: Match) -> int:
    league, report = match.league, match.report
    Entries(scope).require_room(league, league.name, History(sequence=report.result), 0)
    return Entries(scope).store(league, [_game_of(match)], report.played, None)


def _change(scope: Scope, ledger: Ledger, match: Match) -> None:
    """In place, so that it keeps its turn among the games of its day."""
    report, its_game = match.report, games.c.entry_id == match.entry_id
    season = Seasons(scope).calendar(match.league).at(Users(scope).clock().instant(report.played))
    seasons = {Field.SEASON.value: season} if season else {}
    ledger.set_details(games, its_game, report.details | seasons)
    ledger.set_outcome(its_game, report.result, report.played)


def _game_of(match: Match) -> Games:
    """Its trace has no checksum of a name, from which a forgotten member could be told."""
    report, identity = match.report, f"match {match.league.owner.id} {match.id}"
    game = Game(report.result, report.played, changed({}, report.details), identity)
    return replace(Games.of([game]), traces=[Trace(fingerprint(game), None, b"")])
