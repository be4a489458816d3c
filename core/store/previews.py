"""Imports that are waiting to be confirmed."""

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.games.packing import Import
from core.limits import PREVIEW_MINUTES
from core.store.queries import Condition, Queries
from core.store.schema import previews

_KEPT_PER_USER = 5


class Previews(Queries):
    def keep(self, preview: Import) -> int:
        self.drop_expired()
        kept = self._insert(
            previews, user_id=self._caller.user_id, made_at=unix_now(), **vars(preview)
        )
        latest = sa.select(previews.c.id).where(self._own).order_by(previews.c.id.desc())
        latest = latest.limit(_KEPT_PER_USER).correlate(None)
        self._connection.execute(previews.delete().where(self._own, previews.c.id.not_in(latest)))
        return kept

    def take(self, preview_id: int) -> Import:
        """Removes it, so that a double tap imports once."""
        removal = previews.delete().where(previews.c.id == preview_id, self._own, ~_expired())
        row = self._connection.execute(removal.returning(previews)).first()
        if row is None:
            raise ShoritsuError(
                "That preview has been used, has expired, or is someone else's.",
                "Nothing changed. Run {command[record import]} again for a new one.",
            )
        return Import(
            row.record_id, row.record_name, row.source, row.keep_repeats, row.batch, row.league
        )

    def drop_expired(self) -> None:
        """Anyone's."""
        self._erase(previews, _expired())

    @property
    def _own(self) -> Condition:
        return previews.c.user_id == self._caller.user_id


def _expired() -> Condition:
    return previews.c.made_at < unix_now() - 60 * PREVIEW_MINUTES
