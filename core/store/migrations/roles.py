"""For format 0009: joins details that share a role, such as `デッキ` and `使用デッキ`."""

from collections import defaultdict

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from core.games.roles import find_detail
from core.parsing.names import find_name
from core.store import space


def _table(name: str, *columns: str) -> sa.TableClause:
    kinds = {"details": sa.JSON().with_variant(JSONB(), "postgresql")}
    return sa.table(name, *(sa.column(one, kinds.get(one)) for one in columns))


_RECORDS = _table("records", "id", "size")
_NAMES = _table("detail_names", "record_id", "number", "name")
_VALUES = _table("detail_values", "record_id", "number", "code", "text", "key", "uses")
_HOLDERS = [_table(one, "id", "record_id", "details") for one in ("games", "carried_totals")]


def join_details_by_role(connection: sa.Connection) -> None:
    """The older name stays. Two that any one game has are left apart, so no value is lost."""
    kept = defaultdict[int, dict[str, int]](dict)
    for record_id, number, name in connection.execute(_NAMES.select().order_by("number")).all():
        # Only roles are joined. A column spelt like `opponent_rating` may not hold its numbers.
        older = None if find_name(name, kept[record_id]) else find_detail(name, kept[record_id])
        if older and _recode(connection, record_id, number, kept[record_id][older]):
            gone = _NAMES.delete().filter_by(record_id=record_id, number=number)
            connection.execute(gone)
            _free(connection, record_id, name)
        else:
            kept[record_id][name] = number


def _recode(connection: sa.Connection, record_id: int, newer: int, older: int) -> bool:
    moving = [
        (table, row)
        for table in _HOLDERS
        for row in connection.execute(table.select().filter_by(record_id=record_id))
        if str(newer) in (row.details or {})
    ]
    if any(str(older) in row.details for _, row in moving):
        return False
    codes = _move_values(connection, record_id, newer, older)
    for table, row in moving:
        row.details[str(older)] = codes[row.details.pop(str(newer))]
        connection.execute(table.update().filter_by(id=row.id).values(details=row.details))
    return True


def _move_values(
    connection: sa.Connection, record_id: int, newer: int, older: int
) -> dict[int, int]:
    """Returns each value's code under the older name."""
    values = _VALUES.select().filter_by(record_id=record_id)
    update = _VALUES.update().filter_by(record_id=record_id)
    held = {row.text: row.code for row in connection.execute(values.filter_by(number=older))}
    codes, last = {}, max(held.values(), default=0)
    for row in connection.execute(values.filter_by(number=newer)).all():
        codes[row.code] = held.get(row.text, last + row.code)
        if row.text in held:
            same = update.filter_by(number=older, code=held[row.text])
            connection.execute(same.values(uses=_VALUES.c.uses + row.uses))
            _free(connection, record_id, row.text)
        else:
            own = update.filter_by(number=newer, code=row.code)
            connection.execute(own.values(number=older, code=codes[row.code]))
    connection.execute(_VALUES.delete().filter_by(record_id=record_id, number=newer))
    return codes


def _free(connection: sa.Connection, record_id: int, text: str) -> None:
    size = _RECORDS.c.size - space.TEXT - len(text.encode())
    connection.execute(_RECORDS.update().filter_by(id=record_id).values(size=size))
