"""Keeps the last-seen names of a server's players, since Discord is slow to tell them."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from core.games.details import SEATS, Field
from core.models import Owner, OwnerKind
from core.parsing.names import mention_of, person_key
from core.store import engines
from core.store.expressions import among
from core.store.games.vocabulary import checksum
from core.store.queries import Queries, owned_by
from core.store.schema import detail_names, detail_values, entrants, matches, member_names, records


class MemberNames(Queries):
    """For the front end. No command reaches these. Each mapping is by user id."""

    def of(self, server_id: int, user_ids: Collection[int]) -> dict[int, str]:
        query = sa.select(member_names.c.user_id, member_names.c.name).where(
            member_names.c.server_id == server_id, among(member_names.c.user_id, user_ids)
        )
        return {row.user_id: row.name for row in self._connection.execute(query)}

    def worth_keeping(self, server_id: int, seen: Mapping[int, str]) -> dict[int, str]:
        """The new names of those who play there. So none is kept for someone who used /forget."""
        kept = self.of(server_id, seen)
        new = {mention_of(one): one for one, name in seen.items() if kept.get(one) != name}
        playing = self._players_among(server_id, new) if new else set()
        return {new[member]: seen[new[member]] for member in playing}

    def keep(self, server_id: int, seen: Mapping[int, str]) -> None:
        engines.lock(self._connection, server_id)  # as /forget does, to make a player anonymous
        if names := self.worth_keeping(server_id, seen):
            earlier = member_names.delete().filter_by(server_id=server_id)
            self._connection.execute(earlier.where(among(member_names.c.user_id, names)))
            rows = [{"user_id": user_id, "name": name} for user_id, name in names.items()]
            self._connection.execute(member_names.insert().values(server_id=server_id), rows)

    def _players_among(self, server_id: int, members: Collection[str]) -> set[str]:
        own = owned_by(Owner(OwnerKind.SERVER, server_id))
        leagues = sa.select(records.c.id).where(own, records.c.league)
        in_a_game = sa.select(detail_values.c.text).where(
            detail_values.c.record_id.in_(leagues),
            among(detail_values.c.key, (checksum(Field.PLAYER, one) for one in members)),
            detail_names.c.record_id == detail_values.c.record_id,
            detail_names.c.number == detail_values.c.number,
            detail_names.c.name.in_(SEATS),
        )
        in_a_claim = sa.select(*matches.c[SEATS]).where(
            matches.c.server_id == server_id, matches.c.entry_id.is_(None)
        )
        entered = sa.select(*entrants.c["player", "partner"]).where(
            entrants.c.record_id.in_(leagues)
        )
        rows = (
            row for one in (in_a_game, in_a_claim, entered) for row in self._connection.execute(one)
        )
        return {person_key(name) for row in rows for name in row}.intersection(members)
