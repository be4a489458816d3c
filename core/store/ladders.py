"""Which of a server's leagues is its ladder, and the messages that are kept showing one."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from core.models import Change, Record
from core.records import access
from core.store.expressions import among
from core.store.queries import Queries
from core.store.records import Records
from core.store.schema import pins, records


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

    def pin(self, league: Record, message_id: int, language: str) -> None:
        """It takes over from any earlier message."""
        access.require_manager(self._caller, league)
        self._connection.execute(pins.delete().filter_by(record_id=league.id))
        place = {"channel_id": self._caller.channel_id, "message_id": message_id}
        row = {"record_id": league.id, "user_id": self._caller.user_id, "language": language}
        self._connection.execute(pins.insert(), row | place)

    def pins_of(self, changes: set[Change]) -> Sequence[sa.Row[Any]]:
        """Any server's: the rows of `pins`, each with its `server_id`."""
        changed = among(pins.c.record_id, (one.id for one in changes if one.of == "record"))
        query = sa.select(pins, records.c.owner_id.label("server_id")).join(records)
        return self._connection.execute(query.where(changed)).all()
