"""Adds games to a record as one entry, and removes one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum, auto
from itertools import chain

import numpy as np
import sqlalchemy as sa

from core.clock import Clock, unix_now
from core.errors import NoRoomError, ShoritsuError, count_too_large
from core.games.details import Details, Field, require_two_players
from core.games.identity import traced
from core.games.model import ActKind, CarriedTotals, Entry, Game, Games, from_iso
from core.limits import MAX_COUNT, MAX_GAMES_PER_RECORD, MAX_TOTALS_PER_RECORD, REPEAT_SECONDS
from core.models import History, Record, Result, Tally
from core.parsing.cells import Cells
from core.records import access
from core.store.games.journal import Journal
from core.store.games.ledger import Ledger, Times, has_no_zone
from core.store.games.loader import Loader
from core.store.games.results import NEWEST_FIRST, Results
from core.store.games.seasons import Seasons
from core.store.games.vocabulary import Vocabulary
from core.store.owners.accounts import Accounts
from core.store.owners.users import Users
from core.store.queries import Condition, Queries, in_parts
from core.store.schema import carried_totals, entries, games, removed_games
from core.store.space import Space, least_bytes


class EntryKind(StrEnum):
    TYPED = auto()
    IMPORTED = auto()
    SYNCED = auto()  # nobody's act, so only a live card's Undo takes one back


_EPOCH, _NO_OFFSET = datetime.fromisoformat("1970-01-01"), timedelta()
_BY_A_PERSON = entries.c.kind != EntryKind.SYNCED


class Entries(Queries):
    def add(
        self, record: Record, results: History, details: Details, played: date | None = None
    ) -> Entry:
        """Store results as one entry, played now unless `played` says when."""
        access.require_write(self._caller, record)
        if not results.tally.games:
            raise ShoritsuError(
                "Those totals hold no games, so there is nothing to save.",
                "Give at least one win, loss or draw.",
            )
        if record.league:
            details = Vocabulary(self._scope, record).as_linked(details)
            require_two_players(details)
        totals = [CarriedTotals(results.carried, details)] if results.carried.games else []
        self.require_room(record, record.name, results, len(totals))
        played = played or Users(self._scope).clock().now()
        alike = traced([Game(result, played, details) for result in Result])
        each = least_bytes(alike.take(np.array([0])))[0]
        Space(self._scope).require(record.owner, len(results.sequence) * each)
        kinds = map(alike.results.index, results.sequence)
        parts = (alike.take(np.array(part)) for part in in_parts(kinds))
        with Journal(self._scope).act(record, ActKind.ADD):
            entry_id = self.store(record, chain(parts, [Games(totals=totals)]), played, None)
        return Entry(entry_id, results, details)

    def store(
        self,
        record: Record,
        parts: Iterable[Games],
        first_played: date | None,
        source: str | None,
        *,
        synced: bool = False,
    ) -> int:
        """Returns the entry's id. `source` is the name of a file or a game site."""
        ledger = Ledger(self._scope, record)
        kind = EntryKind.TYPED if source is None else EntryKind.IMPORTED
        kind = EntryKind.SYNCED if synced else kind
        entry_id = self._insert(
            entries, record_id=record.id, added_at=unix_now(), source=source, kind=kind
        )
        ledger.insert(entry_id, self._timed(record, parts, first_played))
        return entry_id

    def require_room(self, record: Record | None, name: str, results: History, totals: int) -> None:
        """`record` is None if it is yet to be made."""
        held, played = Tally(), len(results.sequence)
        if record:
            held = Results(self._scope).tally(record)
            played += Results(self._scope).ordered(record).games
            if totals:
                totals += self._count(carried_totals, carried_totals.c.record_id == record.id)
        if played > MAX_GAMES_PER_RECORD:
            raise NoRoomError(
                "That would take {name} past {limit:,} games, so nothing was saved.",
                "Start a new record, and carry the totals over as a tally such as 199-99.",
                name=name,
                limit=MAX_GAMES_PER_RECORD,
            )
        if totals > MAX_TOTALS_PER_RECORD:
            raise ShoritsuError(
                "That would take {name} past {limit:,} sets of totals, so nothing was saved.",
                "Add them up into fewer, or start a new record.",
                name=name,
                limit=MAX_TOTALS_PER_RECORD,
            )
        if (held + results.tally).largest_count > MAX_COUNT:
            raise count_too_large()

    def find(self, record: Record, entry_id: int) -> Entry | None:
        query = entries.select().where(entries.c.id == entry_id, entries.c.record_id == record.id)
        entry = self._connection.execute(query).first()
        if entry is None:
            return None
        its_games, its_totals = games.c.entry_id == entry_id, carried_totals.c.entry_id == entry_id
        stored, loader = Results(self._scope), Loader(self._scope)
        results = History(stored.carried(its_totals), stored.sequence(its_games))
        if entry.kind != EntryKind.TYPED:
            return Entry(entry_id, results, source=entry.source)
        one = games.c.id == (self._last_id(games, its_games) or 0)
        held = [game.details for game in loader.where(record, one)]
        return Entry(
            entry_id, results, held[0] if held else loader.totals(record, its_totals)[0].details
        )

    def just_added(self, record: Record) -> Entry | None:
        """The latest, if it came too lately for another game to have been played since."""
        return self.last(record, entries.c.added_at > unix_now() - REPEAT_SECONDS)

    def last(self, record: Record, *chosen: Condition) -> Entry | None:
        own = sa.and_(entries.c.record_id == record.id, _BY_A_PERSON, *chosen)
        entry_id = self._last_id(entries, own)
        return None if entry_id is None else self.find(record, entry_id)

    def of_newest_game(self, record: Record) -> Entry | None:
        query = sa.select(games.c.entry_id).filter_by(record_id=record.id)
        entry_id = self._connection.scalar(query.order_by(*NEWEST_FIRST).limit(1))
        return None if entry_id is None else self.find(record, entry_id)

    def remove(self, record: Record, entry_id: int) -> None:
        """With all that it holds."""
        ledger = Ledger(self._scope, record)
        ledger.require_no_match(games.c.entry_id == entry_id)
        kind = self._connection.scalar(sa.select(entries.c.kind).filter_by(id=entry_id))
        if kind == EntryKind.SYNCED:
            ledger.remember(games.c.entry_id == entry_id)  # or the next sync would bring it back
        elif kind == EntryKind.IMPORTED:
            # It is as if the file had never come, so an import or a sync can bring all of it.
            ledger.delete(removed_games, removed_games.c.entry_id == entry_id)
            Accounts(self._scope).wind_back(record)
        for table in (games, carried_totals):
            ledger.delete(table, table.c.entry_id == entry_id)
        ledger.delete(entries, entries.c.id == entry_id)

    def _timed(
        self, record: Record, parts: Iterable[Games], first_played: date | None
    ) -> Iterator[tuple[Games, Times]]:
        """Each part with the seasons and the times that it is stored under."""
        clock, calendar = Users(self._scope).clock(), Seasons(self._scope).calendar(record)
        # A game with no date keeps its place beside those that have one, or else goes last.
        latest = clock.instant(first_played) if first_played else unix_now()
        instant = _quick_instants(clock)
        for part in parts:
            moments = [from_iso(str(text)) if text else None for text in part.played]
            played_at = [latest := instant(one) if one else latest for one in moments]
            if first_played and calendar.names:  # with no dates, nothing says which season it is
                seasons = zip(part.column(Field.SEASON), played_at, strict=True)
                named = Cells.of([name or calendar.at(instant) or "" for name, instant in seasons])
                part = replace(part, details={**part.details, Field.SEASON: named})
            times: Times = {
                "played_at": played_at,
                "dated": list(map(bool, moments)),
                "local_time": [
                    text if one and has_no_zone(one) else None
                    for text, one in zip(part.played, moments, strict=True)
                ],
            }
            yield part, times


def _quick_instants(clock: Clock) -> Callable[[date], int]:
    """`clock.instant`, less the cost of giving a zone to each of an import's times."""
    offset = (clock.now().tzinfo or UTC).utcoffset

    def instant(played: date) -> int:
        if isinstance(played, datetime) and not played.tzinfo:
            return int((played - _EPOCH - (offset(played) or _NO_OFFSET)).total_seconds())
        return clock.instant(played)

    return instant
