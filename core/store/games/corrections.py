"""Corrects and removes games that are in a record."""

from collections.abc import Mapping
from datetime import date

import sqlalchemy as sa

from core.games.details import SCORES, SEATS, for_the_other, require_two_players
from core.games.model import ActKind
from core.games.selection import Selection
from core.models import OPPOSITE, Record, Result, Tally
from core.store.expressions import among
from core.store.games.entries import EntryKind
from core.store.games.ledger import Ledger
from core.store.games.loader import Loader, SavedGame, gone
from core.store.games.results import Results
from core.store.games.seasons import Seasons
from core.store.games.vocabulary import Vocabulary
from core.store.queries import Condition, Queries
from core.store.schema import carried_totals, entries, games


class Corrections(Queries):
    def correct(
        self,
        record: Record,
        chosen: SavedGame | Selection,
        details: Mapping[str, str],
        result: Result | None = None,
        played: date | None = None,
    ) -> None:
        """A blank clears a detail. In a league, it is for whichever player meets the selection."""
        ledger, results = Ledger(self._scope, record), Results(self._scope)
        details = Vocabulary(self._scope, record).as_linked(dict(details))
        turned: list[int] = []
        totals: Condition = sa.false()
        if isinstance(chosen, SavedGame):
            ids, count = [chosen.id], 1
        else:
            query = sa.select(games.c.id).where(results.within(record, chosen))
            as_stored = results.meeting(games, record, chosen)
            ids = list(self._connection.scalars(query.where(as_stored)))
            if record.league:
                turned = list(self._connection.scalars(query.where(~as_stored)))
            totals, count = (
                results.totals_within(record, chosen),
                results.tally(record, chosen).games,
            )
        every = among(games.c.id, ids + turned)
        if result or played or not details.keys().isdisjoint((*SEATS, *SCORES)):
            ledger.require_no_match(every)
        with ledger.act(ActKind.EDIT, count):
            if played:
                Seasons(self._scope).follow_date(ledger, record, every, played)
            if details:
                ledger.set_details(carried_totals, totals, details)
            _apply(ledger, ids, details, result, played)
            other_view = {for_the_other(name): value for name, value in details.items()}
            _apply(ledger, turned, other_view, result and OPPOSITE[result], played)
        if record.league and not details.keys().isdisjoint(SEATS):
            whole = Loader(self._scope).where(record, every, None, SEATS)
            for players in set(zip(*map(whole.column, SEATS), strict=True)):
                require_two_players(dict(zip(SEATS, players, strict=True)))

    def remove(self, record: Record, game_id: int) -> SavedGame:
        ledger, saved = Ledger(self._scope, record), Loader(self._scope).by_id(record, game_id)
        ledger.require_no_match(games.c.id == game_id)
        imported = entries.c.id == games.c.entry_id, entries.c.kind != EntryKind.TYPED
        with ledger.act(ActKind.REMOVE, 1):
            ledger.remember(sa.and_(games.c.id == game_id, *imported))
            self._remove(ledger, games, games.c.id == game_id)
        return saved

    def last_totals_id(self, record: Record) -> int | None:
        return self._last_id(carried_totals, carried_totals.c.record_id == record.id)

    def remove_totals(self, record: Record, last_id: int) -> Tally:
        """Remove the carried-over totals, except any that came after `last_id`."""
        ledger = Ledger(self._scope, record)
        chosen = (carried_totals.c.record_id == record.id) & (carried_totals.c.id <= last_id)
        tally = Results(self._scope).carried(chosen)
        if not tally.games:
            raise gone()
        with ledger.act(ActKind.REMOVE, tally.games):
            self._remove(ledger, carried_totals, chosen)
        return tally

    def _remove(self, ledger: Ledger, table: sa.Table, chosen: Condition) -> None:
        """An entry goes with the last of what it held, so that an undo always removes something."""
        touched = set(self._connection.scalars(sa.select(table.c.entry_id).where(chosen)))
        ledger.delete(table, chosen)
        held = (
            sa.exists().where(one.c.entry_id == entries.c.id) for one in (games, carried_totals)
        )
        ledger.delete(entries, among(entries.c.id, touched) & ~sa.or_(*held))


def _apply(
    ledger: Ledger,
    ids: list[int],
    details: Mapping[str, str],
    result: Result | None,
    played: date | None,
) -> None:
    if ids and details:
        ledger.set_details(games, among(games.c.id, ids), details)
    if ids and (result or played):
        ledger.set_outcome(among(games.c.id, ids), result, played)
