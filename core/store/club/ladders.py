"""Which of a server's leagues is its ladder, and the messages that are kept showing one."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from core.models import Change, Record
from core.records import access
from core.store.expressions import among
from core.store.owners.records import Records
from core.store.queries import Condition, Queries
from core.store.schema import pins, records


@dataclass(frozen=True)
class Pin:
    record_id: int
    user_id: int | None  # who is told if it cannot be edited
    channel_id: int
    message_id: int
    language: str
    server_id: int


class Ladders(Queries):
    def all(self) -> list[Record]:
        """The server's own leagues: the last one pinned in this channel, then the oldest."""
        query = sa.select(pins.c.record_id).filter_by(channel_id=self._caller.channel_id)
        pinned = self._connection.scalar(query.order_by(pins.c.message_id.desc()).limit(1))
        visible = Records(self._scope).of_server()
        leagues = (record for record in visible if access.is_ladder(self._caller, record))
        return sorted(leagues, key=lambda league: (league.id != pinned, league.id))

    def here(self) -> Record | None:
        return next(iter(self.all()), None)

    def pin(self, league: Record, message_id: int, language: str) -> list[Pin]:
        """Returns the one that it takes over from, if any."""
        earlier = self.unpin(league)
        place = {"channel_id": self._caller.channel_id, "message_id": message_id}
        row = {"record_id": league.id, "user_id": self._caller.user_id, "language": language}
        self._connection.execute(pins.insert(), row | place)
        return earlier

    def unpin(self, league: Record) -> list[Pin]:
        access.require_pinner(self._caller, league)
        earlier = self._pins(pins.c.record_id == league.id)
        self._connection.execute(pins.delete().filter_by(record_id=league.id))
        return earlier

    def pins_of(self, changes: set[Change]) -> Sequence[Pin]:
        """Any server's."""
        return self._pins(among(pins.c.record_id, (c.id for c in changes if c.of == "record")))

    def _pins(self, chosen: Condition) -> list[Pin]:
        query = sa.select(pins, records.c.owner_id.label("server_id")).join(records).where(chosen)
        return [Pin(**row) for row in self._connection.execute(query).mappings()]
