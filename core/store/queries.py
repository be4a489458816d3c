"""What every group of queries stands on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, islice

import sqlalchemy as sa

from core.models import Caller, Change, Owner
from core.store.schema import records

Condition = sa.ColumnElement[bool]

_ROWS_A_STATEMENT = 100


@dataclass
class Effects:
    """What must follow a transaction's commit."""

    erased: bool = False  # something was removed that must leave no trace on disk
    changes: set[Change] = field(default_factory=set)


@dataclass(frozen=True)
class Scope:
    """One transaction, for one caller."""

    connection: sa.Connection
    caller: Caller
    effects: Effects = field(default_factory=Effects)


class Queries:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._connection = scope.connection
        self._caller = scope.caller

    def _announce(self, change: Change) -> None:
        self._scope.effects.changes.add(change)

    def _insert(self, table: sa.Table, **values: object) -> int:
        result = self._connection.execute(table.insert().returning(table.c.id), values)
        return int(result.scalar_one())

    def _insert_columns(
        self, table: sa.Table, columns: Mapping[str, Sequence[object]], wanted: Sequence[bool]
    ) -> None:
        """Plain values go straight to the driver, many rows a statement, for an import's sake."""
        # sqlite3 is slow to bind None, and most records leave most columns empty.
        used = {name: cells for name, cells in columns.items() if cells.count(None) < len(cells)}
        mark = "?" if self._connection.dialect.paramstyle == "qmark" else "%s"
        start = (
            f"INSERT INTO {table.name} ({', '.join(table.c[name].name for name in used)}) VALUES "
        )
        slots = f"({', '.join([mark] * len(used))})"
        rows = compress(zip(*used.values(), strict=True), wanted)
        while some := list(islice(rows, _ROWS_A_STATEMENT)):
            statement = start + ", ".join([slots] * len(some))
            self._connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))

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
