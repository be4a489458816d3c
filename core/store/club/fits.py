"""A league's ratings, kept so as not to be worked out again. Any change to it drops them."""

import sqlalchemy as sa

from core.models import Record
from core.store.queries import Queries
from core.store.schema import fits, records


class Fits(Queries):
    def of(self, league: Record, edition: int) -> bytes | None:
        query = sa.select(fits.c.packed).filter_by(record_id=league.id, edition=edition)
        packed: bytes | None = self._connection.scalar(query)
        return packed

    def keep(self, league: Record, edition: int, packed: bytes) -> None:
        """Store the ratings, unless the league has changed since it was read. Any reader may."""
        unchanged = sa.select(records.c.id).filter_by(id=league.id, revision=league.revision)
        if self._connection.scalar(unchanged.with_for_update()):
            self._connection.execute(fits.delete().filter_by(record_id=league.id))
            row = {"record_id": league.id, "edition": edition, "packed": packed}
            self._connection.execute(fits.insert(), row)
