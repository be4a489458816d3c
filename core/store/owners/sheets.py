"""Each user's sheet for a record."""

from dataclasses import asdict

import sqlalchemy as sa

from core.games.sheet import Sheet
from core.models import Record
from core.records import access
from core.store.queries import Queries
from core.store.schema import overlays, sheets


class Sheets(Queries):
    def of(self, record: Record) -> Sheet | None:
        query = sa.select(sheets.c.sheet).filter_by(**self._key(record))
        if kept := self._connection.scalar(query):
            values = kept.pop("values")
            return Sheet(**{part: tuple(names) for part, names in kept.items()}, values=values)
        return None

    def keep(self, record: Record, sheet: Sheet) -> None:
        access.require_write(self._caller, record)
        self._connection.execute(sheets.delete().filter_by(**self._key(record)))
        self._connection.execute(sheets.insert().values(**self._key(record), sheet=asdict(sheet)))
        self._announce_overlays(overlays.c.host_id == self._caller.user_id)  # its panel shows it

    def _key(self, record: Record) -> dict[str, int]:
        return {"record_id": record.id, "user_id": self._caller.user_id}
