"""A league's ratings, kept so as not to be worked out again. Any change to it drops them.

Its checkpoint outlasts changes, since it can tell for itself whether it still fits.
"""

import sqlalchemy as sa

from core.models import Record
from core.store.expressions import total_bytes
from core.store.queries import Queries, owned_by
from core.store.schema import checkpoints, fits, records


class Fits(Queries):
    def of(self, league: Record, edition: int) -> bytes | None:
        return self._packed(fits, league, edition)

    def checkpoint_of(self, league: Record, edition: int) -> bytes | None:
        return self._packed(checkpoints, league, edition)

    def keep(
        self, league: Record, edition: int, packed: bytes, checkpoint: bytes | None = None
    ) -> None:
        """Unless it has changed since it was read. Anyone who can read it may do this."""
        unchanged = sa.select(records.c.id).filter_by(id=league.id, revision=league.revision)
        if self._connection.scalar(unchanged.with_for_update()):
            self._replace(fits, league, edition, packed)
            if checkpoint and self._has_room_for(league, checkpoint):
                self._replace(checkpoints, league, edition, checkpoint)

    def _has_room_for(self, league: Record, checkpoint: bytes) -> bool:
        """An owner's checkpoints may take as much again as their records may."""
        query = sa.select(total_bytes(checkpoints.c.packed)).select_from(checkpoints.join(records))
        others = query.where(owned_by(league.owner), records.c.id != league.id)
        used: int = self._connection.execute(others).scalar_one()
        return used + len(checkpoint) <= self._scope.bytes_per_owner

    def _packed(self, table: sa.Table, league: Record, edition: int) -> bytes | None:
        query = sa.select(table.c.packed).filter_by(record_id=league.id, edition=edition)
        packed: bytes | None = self._connection.scalar(query)
        return packed

    def _replace(self, table: sa.Table, league: Record, edition: int, packed: bytes) -> None:
        self._connection.execute(table.delete().filter_by(record_id=league.id))
        row = {"record_id": league.id, "edition": edition, "packed": packed}
        self._connection.execute(table.insert(), row)
