"""The queries on saved records."""

import time
from dataclasses import asdict

import sqlalchemy as sa

from core import access
from core.errors import (
    AlreadyUndoneError,
    CountTooLargeError,
    NoSuchRecordError,
    NothingToAddError,
    NothingToUndoError,
    NotYourRecordError,
    RecordFullError,
    TooManyRecordsError,
)
from core.limits import MAX_COUNT, MAX_GAMES_PER_RECORD, MAX_RECORDS_PER_OWNER
from core.models import Caller, Details, Entry, History, Owner, OwnerKind, Record, Result, Tally
from core.names import new_record_name
from core.store.schema import carried_totals, entries, games, records
from core.text import fold


class Records:
    """One caller's view of the saved records, inside one transaction.

    A `Record` comes only from `find`, `named`, `by_id` or `create`, and each of those has
    checked the caller's access.
    """

    def __init__(self, connection: sa.Connection, caller: Caller) -> None:
        self._connection = connection
        self._caller = caller
        self._owner = access.as_owner(caller)
        self._is_owned = sa.and_(
            records.c.owner_kind == self._owner.kind, records.c.owner_id == self._owner.id
        )

    def names(self) -> list[str]:
        query = sa.select(records.c.name).where(self._is_owned).order_by(records.c.name_key)
        return list(self._connection.scalars(query))

    def find(self, name: str) -> Record | None:
        return self._record(self._is_owned & (records.c.name_key == fold(name)))

    def named(self, name: str) -> Record:
        if record := self.find(name):
            return record
        raise NoSuchRecordError(name, self.names())

    def by_id(self, record_id: int) -> Record:
        if record := self._record(records.c.id == record_id):
            return record
        raise NotYourRecordError

    def create(self, typed_name: str) -> Record:
        name = new_record_name(typed_name)
        if len(self.names()) >= MAX_RECORDS_PER_OWNER:
            raise TooManyRecordsError
        record_id = self._insert(
            records,
            owner_kind=self._owner.kind,
            owner_id=self._owner.id,
            name=name,
            name_key=fold(name),
        )
        return Record(record_id, self._owner, name)

    def tally(self, record: Record) -> Tally:
        """The totals alone, which is much less work than `history` for a long record."""
        return self._carried(carried_totals.c.record_id == record.id) + self._played(record)

    def history(self, record: Record) -> History:
        return History(
            self._carried(carried_totals.c.record_id == record.id),
            self._sequence(games.c.record_id == record.id),
        )

    def add(self, record: Record, results: History, details: Details) -> Entry:
        """Store results as one entry, played now."""
        self._require_room(record, results)
        now = int(time.time())
        entry_id = self._insert(entries, record_id=record.id, added_at=now)
        shared = {"record_id": record.id, "entry_id": entry_id, **asdict(details)}
        if results.carried.games:
            self._connection.execute(carried_totals.insert(), shared | asdict(results.carried))
        if results.sequence:
            rows = [shared | {"played_at": now, "result": letter} for letter in results.sequence]
            self._connection.execute(games.insert(), rows)
        return Entry(entry_id, results, details)

    def last_entry(self, record: Record) -> Entry | None:
        query = sa.select(sa.func.max(entries.c.id)).where(entries.c.record_id == record.id)
        entry_id = self._connection.scalar(query)
        return None if entry_id is None else self._entry(record, entry_id)

    def undo(self, record: Record, entry_id: int | None = None) -> Entry:
        """Remove the given entry, or else the latest, and return what it held."""
        entry = self.last_entry(record) if entry_id is None else self._entry(record, entry_id)
        if entry is None:
            raise NothingToUndoError(record.name) if entry_id is None else AlreadyUndoneError
        self._connection.execute(entries.delete().where(entries.c.id == entry.id))
        return entry

    def _record(self, condition: sa.ColumnElement[bool]) -> Record | None:
        row = self._connection.execute(records.select().where(condition)).first()
        if row is None:
            return None
        record = Record(row.id, Owner(OwnerKind(row.owner_kind), row.owner_id), row.name)
        access.require_access(self._caller, record)
        return record

    def _entry(self, record: Record, entry_id: int) -> Entry | None:
        for table in (games, carried_totals):
            query = sa.select(table.c.record_id, table.c.opponent, table.c.side, table.c.tag)
            row = self._connection.execute(query.where(table.c.entry_id == entry_id)).first()
            if row and row.record_id == record.id:
                results = History(
                    self._carried(carried_totals.c.entry_id == entry_id),
                    self._sequence(games.c.entry_id == entry_id),
                )
                return Entry(entry_id, results, Details(row.opponent, row.side, row.tag))
        return None

    def _require_room(self, record: Record, results: History) -> None:
        if not results.tally.games:
            raise NothingToAddError
        played = self._played(record)
        if played.games + len(results.sequence) > MAX_GAMES_PER_RECORD:
            raise RecordFullError(record.name)
        carried = self._carried(carried_totals.c.record_id == record.id)
        if (carried + played + results.tally).largest_count > MAX_COUNT:
            raise CountTooLargeError

    def _carried(self, condition: sa.ColumnElement[bool]) -> Tally:
        columns = carried_totals.c.wins, carried_totals.c.losses, carried_totals.c.draws
        query = sa.select(*(sa.func.coalesce(sa.func.sum(column), 0) for column in columns))
        return self._tally(query.where(condition))

    def _played(self, record: Record) -> Tally:
        query = sa.select(*(sa.func.count().filter(games.c.result == kind) for kind in Result))
        return self._tally(query.where(games.c.record_id == record.id))

    def _tally(self, query: sa.Executable) -> Tally:
        wins, losses, draws = self._connection.execute(query).one()
        return Tally(wins, losses, draws)

    def _sequence(self, condition: sa.ColumnElement[bool]) -> str:
        query = sa.select(games.c.result).where(condition).order_by(games.c.played_at, games.c.id)
        return "".join(self._connection.scalars(query))

    def _insert(self, table: sa.Table, **values: object) -> int:
        result = self._connection.execute(table.insert().returning(table.c.id), values)
        return int(result.scalar_one())
