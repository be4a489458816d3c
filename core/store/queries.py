"""What every group of queries stands on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain, compress, islice
from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from core.store.transaction import Store

Condition = sa.ColumnElement[bool]

_ROWS_A_STATEMENT = 100


class Queries:
    def __init__(self, store: Store, connection: sa.Connection) -> None:
        self._store = store
        self._connection = connection
        self._caller = store.caller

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
            self._store.erased = True

    def _count(self, table: sa.Table, *conditions: Condition) -> int:
        query = sa.select(sa.func.count()).select_from(table).where(*conditions)
        return self._connection.execute(query).scalar_one()

    def _last_id(self, table: sa.Table, condition: Condition) -> int | None:
        last: int | None = self._connection.scalar(
            sa.select(sa.func.max(table.c.id)).where(condition)
        )
        return last
