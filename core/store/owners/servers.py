"""Which servers the bot is still in, and erasing what is held for one."""

from collections.abc import Callable, Collection

import sqlalchemy as sa

from core.clock import unix_now
from core.limits import GRACE_DAYS, SHARE_DAYS
from core.models import Change, Owner, OwnerKind
from core.store.expressions import among
from core.store.queries import Condition, Queries, owned_by
from core.store.schema import cards, member_names, overlays, polls, records, servers, shares
from core.store.waiting import Waiting

_DAY = 86_400


class Servers(Queries):
    """For the bot's own upkeep and its operator. No command reaches these."""

    def note_use(self, visits: Collection[tuple[int, int]]) -> None:
        """Each visit is a user and a server. It keeps their shares there from expiring."""
        if not visits:
            return
        theirs = sa.select(records.c.id).where(
            records.c.owner_kind == OwnerKind.USER, records.c.owner_id == sa.bindparam("user")
        )
        there = shares.c.server_id == sa.bindparam("server")
        renewal = shares.update().where(there, shares.c.record_id.in_(theirs.scalar_subquery()))
        rows = [{"user": user, "server": server} for user, server in visits]
        self._connection.execute(renewal.values(used_at=unix_now()), rows)
        still_used = among(servers.c.id, {server for _, server in visits})
        self._set_left(still_used & servers.c.left_at.is_not(None), unix_now())

    def call_the_roll(
        self, present: Collection[int], removed: Collection[int], is_ours: Callable[[int], bool]
    ) -> dict[int, dict[str, int]]:
        """A server on this process's shards that is not `present` has removed the bot.

        Returns the `holdings` of each that it erased.
        """
        rows = self._connection.execute(servers.select())
        left_at = {row.id: row.left_at for row in rows if is_ours(row.id)}
        for server_id in {*present, *removed} - left_at.keys():
            self._insert(servers, id=server_id)
            left_at[server_id] = None
        back = [one for one in present if left_at[one] is not None]
        self._set_left(among(servers.c.id, back), None)
        away = {one: at for one, at in left_at.items() if one not in present}
        self._set_left(among(servers.c.id, (one for one in away if away[one] is None)), unix_now())
        erased = {}
        for server_id, since in away.items():
            if since is not None and since < unix_now() - GRACE_DAYS * _DAY:
                erased[server_id] = self.holdings(server_id)
                self.erase(server_id)
        return erased

    def departed(self) -> set[int]:
        """Those that have removed the bot, and have something to lose."""
        owners = sa.select(records.c.owner_id).filter_by(owner_kind=OwnerKind.SERVER)
        holders = owners, *(sa.select(one.c.server_id) for one in (shares, cards, polls))
        query = sa.select(servers.c.id).where(servers.c.left_at.is_not(None))
        return set(self._connection.scalars(query.where(servers.c.id.in_(sa.union(*holders)))))

    def drop_expired_shares(self) -> None:
        """Without a privileged intent, Discord does not say when a member leaves."""
        self._end_shares(shares.c.used_at < unix_now() - SHARE_DAYS * _DAY)

    def holdings(self, server_id: int) -> dict[str, int]:
        return {
            "records": self._count(records, owned_by(Owner(OwnerKind.SERVER, server_id))),
            "shares": self._count(shares, shares.c.server_id == server_id),
            "cards": self._count(cards, cards.c.server_id == server_id),
        }

    def erase(self, server_id: int) -> None:
        """Its members' own records stay theirs."""
        self._announce_cards(cards.c.server_id == server_id)
        self._untie_overlays(overlays.c.server_id == server_id)
        self._erase(cards, cards.c.server_id == server_id)
        self._erase(polls, polls.c.server_id == server_id)
        self._erase(records, owned_by(Owner(OwnerKind.SERVER, server_id)))
        self._end_shares(shares.c.server_id == server_id)
        self._erase(member_names, member_names.c.server_id == server_id)
        self._erase(servers, servers.c.id == server_id)

    def _end_shares(self, which: Condition) -> None:
        for record_id in self._connection.scalars(sa.select(shares.c.record_id).where(which)):
            self._announce(Change("record", record_id))
        self._erase(shares, which)
        Waiting(self._scope).drop_orphaned()

    def _set_left(self, which: Condition, at: int | None) -> None:
        self._connection.execute(servers.update().where(which).values(left_at=at))
