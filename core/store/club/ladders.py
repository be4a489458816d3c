"""A server's leagues, the messages that are kept showing one, and any league's kept ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from core.games.model import ActKind
from core.models import Change, Record
from core.records import access
from core.store.expressions import among
from core.store.games.ledger import Ledger
from core.store.games.vocabulary import Vocabulary
from core.store.owners.records import Records
from core.store.queries import Condition, Queries, owned_by
from core.store.schema import fits, pins, records, unranked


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
        """The server's own leagues: the default first, and those that members made last."""
        places = {league_id: place for place, league_id in enumerate(self._approved())}
        visible = Records(self._scope).of_server()
        leagues = (record for record in visible if access.is_ladder(self._caller, record))
        return sorted(leagues, key=lambda league: (places.get(league.id, len(places)), league.id))

    def here(self) -> Record | None:
        """The default: never one that a member made, unless Manage Server has chosen it."""
        return next(map(Records(self._scope).by_id, self._approved()), None)

    def choose_default(self, league: Record) -> None:
        access.require_ladder_chooser(self._caller, league)
        query = sa.select(sa.func.min(records.c.precedence)).where(owned_by(league.owner))
        first = (self._connection.scalar(query) or 0) - 1
        self._connection.execute(records.update().filter_by(id=league.id).values(precedence=first))
        self._announce_overlays_of(league.owner)

    def unranked(self, league: Record) -> list[str]:
        """Its retired players. A blank stands for all who are not members."""
        query = sa.select(unranked.c.name).filter_by(record_id=league.id)
        return list(self._connection.scalars(query))

    def set_unranked(self, league: Record, kind: ActKind, name: str = "") -> bool:
        """Returns whether that changed anything."""
        access.require_manager(self._caller, league)
        ledger, who = Ledger(self._scope, league), Vocabulary(self._scope, league).who
        held = [one for one in self.unranked(league) if who(one) == who(name)]
        if bool(held) == (kind in (ActKind.RETIRE, ActKind.HIDE_GUESTS)):
            return False
        with ledger.act(kind, about=name):
            if held:
                ledger.delete(unranked, unranked.c.name.in_(held))
            else:
                ledger.add_row(unranked, name=name)
        return True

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

    def _approved(self) -> list[int]:
        """The league that was last pinned in this channel, then the rest by precedence."""
        if self._caller.server_id is None:
            return []
        own = sa.select(records.c.id).where(owned_by(access.server_of(self._caller)))
        pinned = own.join(pins).where(pins.c.channel_id == self._caller.channel_id)
        rest = own.where(records.c.precedence.is_not(None)).order_by(*records.c["precedence", "id"])
        queries = pinned.order_by(pins.c.message_id.desc()).limit(1), rest
        return [*dict.fromkeys(one for query in queries for one in self._connection.scalars(query))]

    def _pins(self, chosen: Condition) -> list[Pin]:
        query = sa.select(pins, records.c.owner_id.label("server_id")).join(records).where(chosen)
        return [Pin(**row) for row in self._connection.execute(query).mappings()]


class Fits(Queries):
    """A league's ratings, kept so as not to be worked out again. Any change to it drops them."""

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
