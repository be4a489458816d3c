"""What every group of queries stands on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from core.store.transaction import Store

Condition = sa.ColumnElement[bool]


class Queries:
    def __init__(self, store: Store, connection: sa.Connection) -> None:
        self._store = store
        self._connection = connection
        self._caller = store.caller

    def _insert(self, table: sa.Table, **values: object) -> int:
        result = self._connection.execute(table.insert().returning(table.c.id), values)
        return int(result.scalar_one())

    def _insert_many(self, table: sa.Table, rows: Sequence[Mapping[str, object]]) -> None:
        """Rows of plain values go straight to the driver, which is much quicker for an import."""
        # sqlite3 is slow to bind None, and most records leave most columns empty.
        used = [name for name in rows[0] if any(row[name] is not None for row in rows)]
        insert = table.insert().inline().compile(dialect=self._connection.dialect, column_keys=used)
        order = insert.positiontup
        values = list(map(itemgetter(*order), rows)) if order else rows
        self._connection.exec_driver_sql(str(insert), values)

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
