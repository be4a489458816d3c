"""What every group of queries stands on."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeVar

import sqlalchemy as sa

from core.limits import GAMES_AT_ONCE, USUAL_BYTES_PER_OWNER
from core.models import Caller, Change, Owner, Record
from core.parsing.names import Namesakes
from core.store.schema import cards, fits, overlays, records

T = TypeVar("T")
Condition = sa.ColumnElement[bool]

Source = tuple[int, int | None]  # a record's id, and the server if it was read through a share

_LARGE_BYTES = 2**20
# SQLite copies each page that a statement touches, so fewer statements are far quicker. The driver
# keeps every statement that it has prepared, so only a whole `GAMES_AT_ONCE` go in a larger one.
_ROWS_A_STATEMENT = 100
_BULK_CACHE_KIB = 12_000  # holds the indexes of 100,000 games, which fill in no order


@dataclass
class Effects:
    """What a transaction has done so far, and what must follow its commit."""

    erased: bool = False  # something was removed that must leave no trace on disk
    changes: set[Change] = field(default_factory=set)
    sources: set[Source] = field(default_factory=set)  # the records that it has handed out
    act_id: int | None = None  # while one is being done, undone or redone
    members: set[int] = field(default_factory=set)  # whose games it changed, and who must be told
    namesakes: dict[int, Namesakes] = field(default_factory=dict)  # by record, until that changes


@dataclass(frozen=True)
class Scope:
    """One transaction, for one caller."""

    connection: sa.Connection
    caller: Caller
    bytes_per_owner: int = USUAL_BYTES_PER_OWNER
    effects: Effects = field(default_factory=Effects)


class Queries:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._connection = scope.connection
        self._caller = scope.caller

    def _announce(self, change: Change) -> None:
        self._scope.effects.changes.add(change)

    def _announce_cards(self, which: Condition) -> None:
        """Announce cards before a deletion, after which no listener could tell which they were."""
        running = sa.select(cards.c.id).where(which, ~cards.c.ended)
        for card_id in self._connection.scalars(running):
            self._announce(Change("card", card_id))
        self._announce_overlays(overlays.c.host_id.in_(running.with_only_columns(cards.c.host_id)))

    def _announce_overlays(self, which: Condition) -> None:
        for overlay_id in self._connection.scalars(sa.select(overlays.c.id).where(which)):
            self._announce(Change("overlay", overlay_id))

    def _announce_overlays_of(self, owner: Owner) -> None:
        """For when a server's tournament may be another, or none."""
        self._announce_overlays(overlays.c.server_id == owner.id)

    def _untie_overlays(self, which: Condition) -> None:
        self._announce_overlays(which)
        untied = overlays.update().where(which).values(server_id=None, asked_at=None)
        self._connection.execute(untied)

    def _announce_cards_following(self, which_records: Condition) -> None:
        self._announce_cards(cards.c.record_id.in_(sa.select(records.c.id).where(which_records)))

    def _insert(self, table: sa.Table, **values: object) -> int:
        if any(isinstance(one, bytes) and len(one) > _LARGE_BYTES for one in values.values()):
            self._connection.detach()  # or its driver would keep a copy while it sat in the pool
        result = self._connection.execute(table.insert().returning(table.c.id), values)
        return int(result.scalar_one())

    def _insert_columns(self, table: sa.Table, columns: Mapping[str, Iterable[object]]) -> None:
        """Insert many rows of plain values, which go straight to the driver."""
        is_sqlite = self._connection.dialect.name == "sqlite"
        names = ", ".join(f'"{table.c[name].name}"' for name in columns)
        slots = f"({', '.join(['?' if is_sqlite else '%s'] * len(columns))})"
        for rows in in_parts(zip(*columns.values(), strict=False)):
            if is_sqlite and len(rows) == GAMES_AT_ONCE:
                self._connection.detach()  # so that the larger cache goes with this transaction
                self._connection.exec_driver_sql(f"PRAGMA cache_size=-{_BULK_CACHE_KIB}")
            for some in [rows] if len(rows) == GAMES_AT_ONCE else in_parts(rows, _ROWS_A_STATEMENT):
                values = ", ".join([slots] * len(some))
                statement = f"INSERT INTO {table.name} ({names}) VALUES {values}"
                self._connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))

    def _touch(self, record: Record, **values: object) -> None:
        """Update a record and its revision, as every change to it must."""
        update = records.update().where(records.c.id == record.id)
        self._connection.execute(update.values(revision=records.c.revision + 1, **values))
        self._scope.effects.namesakes.pop(record.id, None)
        if record.league:
            self._connection.execute(fits.delete().filter_by(record_id=record.id))
        self._announce(Change("record", record.id))

    def _erase(self, table: sa.Table, condition: Condition) -> None:
        """Delete rows that must leave no trace on disk."""
        if self._connection.execute(table.delete().where(condition)).rowcount:
            self._scope.effects.erased = True

    def _count(self, table: sa.Table, *conditions: Condition) -> int:
        query = sa.select(sa.func.count()).select_from(table).where(*conditions)
        return self._connection.execute(query).scalar_one()

    def _last_id(self, table: sa.Table, condition: Condition) -> int | None:
        last: int | None = self._connection.scalar(
            sa.select(sa.func.max(table.c.id)).where(condition)
        )
        return last


def owned_by(owner: Owner) -> Condition:
    return (records.c.owner_kind == owner.kind) & (records.c.owner_id == owner.id)


def in_parts(items: Iterable[T], size: int = GAMES_AT_ONCE) -> Iterator[list[T]]:
    remaining = iter(items)
    while part := list(islice(remaining, size)):
        yield part
