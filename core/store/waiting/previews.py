"""Imports that are waiting to be confirmed."""

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.games.packing import Import
from core.limits import MAX_WAITING_FILES, PREVIEW_MINUTES
from core.records import access
from core.store.queries import Condition, Queries
from core.store.schema import previews, records
from core.store.space import Space

_UNPACKED = 5  # times as large


class Previews(Queries):
    def keep(self, preview: Import) -> int:
        self.drop_expired()
        latest = sa.select(previews.c.id).where(self._own).order_by(previews.c.id.desc())
        latest = latest.limit(MAX_WAITING_FILES - 1).correlate(None)
        self._connection.execute(previews.delete().where(self._own, previews.c.id.not_in(latest)))
        Space(self._scope).require(access.as_owner(self._caller), len(preview.batch))
        return self._insert(
            previews, user_id=self._caller.user_id, made_at=unix_now(), **vars(preview)
        )

    def size_with_record(self, preview_id: int) -> int:
        """About the bytes that planning it would read, or 0 if it is gone."""
        size = _UNPACKED * sa.func.length(previews.c.batch) + sa.func.coalesce(records.c.size, 0)
        query = sa.select(size).select_from(previews.outerjoin(records))
        return self._connection.scalar(query.where(self._usable(preview_id))) or 0

    def look_at(self, preview_id: int) -> Import:
        row = self._connection.execute(previews.select().where(self._usable(preview_id))).first()
        if row is None:
            raise ShoritsuError(
                "That preview has been used, has expired, or is someone else's.",
                "Nothing changed. Run {command[record import]} again for a new one.",
            )
        return Import(
            row.record_id,
            row.record_name,
            row.source,
            row.keep_repeats,
            row.batch,
            row.league,
            row.answers,
        )

    def take(self, preview_id: int) -> Import:
        """Removes it, so that a double tap imports once."""
        preview = self.look_at(preview_id)
        self._erase(previews, previews.c.id == preview_id)  # and its file with it
        return preview

    def drop_expired(self) -> None:
        """Anyone's."""
        self._erase(previews, _expired())

    def _usable(self, preview_id: int) -> Condition:
        return (previews.c.id == preview_id) & self._own & ~_expired()

    @property
    def _own(self) -> Condition:
        return previews.c.user_id == self._caller.user_id


def _expired() -> Condition:
    return previews.c.made_at < unix_now() - 60 * PREVIEW_MINUTES
