"""Keeps what members were told of changes to their games, and who disputes it."""

from collections.abc import Iterable

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.games.matches import Bulletin
from core.limits import ACT_DAYS, MAX_ACTS
from core.models import Record
from core.parsing.names import MENTION, members_in, mention_of
from core.records import access
from core.store.owners.records import Records
from core.store.queries import Condition, Queries, owned_by
from core.store.schema import bulletins, records

_UNDISPUTED = bulletins.c.disputers == ""


class Bulletins(Queries):
    def address_to(self, names: Iterable[str]) -> None:
        """The next one is for these, and not for everyone in the games that have been changed."""
        self._scope.effects.members = set(members_in(names))

    def add(self, league: Record, about: str) -> Bulletin | None:
        """For the other members whose games this transaction has changed, if there are any."""
        user_id = self._caller.user_id
        if not (members := sorted(self._scope.effects.members - {user_id})):
            return None
        row = {"user_id": user_id, "made_at": unix_now(), "about": about, "disputers": ""}
        added = self._insert(bulletins, record_id=league.id, members=_joined(members), **row)
        own = sa.select(bulletins.c.id).filter_by(record_id=league.id).correlate(None)
        older = own.order_by(bulletins.c.id.desc()).offset(MAX_ACTS)
        self._erase(bulletins, _UNDISPUTED & bulletins.c.id.in_(older))
        return self.by_id(added)

    def by_id(self, bulletin_id: int) -> Bulletin:
        for bulletin in self._where(bulletins.c.id == bulletin_id, 1):
            return bulletin
        raise ShoritsuError("That change is no longer kept.", "If it is wrong, tell a manager.")

    def listed(
        self, league: Record | None, member: str | None, most: int, *, only_disputed: bool
    ) -> list[Bulletin]:
        """The latest of the caller's server."""
        chosen = sa.and_(
            ~_UNDISPUTED if only_disputed else sa.true(),
            bulletins.c.record_id == league.id if league else sa.true(),
            bulletins.c.members.contains(member) if member else sa.true(),
        )
        return self._where(chosen, most)

    def dispute(self, bulletin: Bulletin) -> Bulletin:
        access.require_disputer(self._caller, bulletin)
        return self._set(bulletin, disputers=[*bulletin.disputers, self._caller.user_id])

    def settle(self, bulletin: Bulletin) -> Bulletin:
        """Those who disputed it have then had their say."""
        access.require_manager(self._caller, bulletin.league)
        unheard = [one for one in bulletin.members if one not in bulletin.disputers]
        return self._set(bulletin, members=unheard, disputers=[])

    def forget(self) -> None:
        """In any server. Text that names them goes whole, since it may say who they were."""
        update, member = bulletins.update(), mention_of(self._caller.user_id)
        without = {
            one: sa.func.replace(one, member, "") for one in bulletins.c["members", "disputers"]
        }
        for statement in (
            update.filter_by(user_id=self._caller.user_id).values(user_id=None),
            update.where(bulletins.c.about.contains(member)).values(about=""),
            update.where(bulletins.c.members.contains(member)).values(without),
        ):
            self._connection.execute(statement)

    def drop_expired(self) -> None:
        """Any server's."""
        self._erase(bulletins, _UNDISPUTED & (bulletins.c.made_at < unix_now() - ACT_DAYS * 86_400))

    def _set(self, bulletin: Bulletin, **lists: list[int]) -> Bulletin:
        values = {name: _joined(members) for name, members in lists.items()}
        self._connection.execute(bulletins.update().filter_by(id=bulletin.id).values(values))
        return self.by_id(bulletin.id)

    def _where(self, chosen: Condition, most: int) -> list[Bulletin]:
        query = bulletins.select().join(records).where(owned_by(access.server_of(self._caller)))
        query = query.where(chosen).order_by(bulletins.c.id.desc()).limit(most)
        return [
            Bulletin(
                row.id,
                Records(self._scope).by_id(row.record_id),
                row.user_id,
                row.made_at,
                row.about,
                *([*map(int, MENTION.findall(one))] for one in (row.members, row.disputers)),
            )
            for row in self._connection.execute(query).all()
        ]


def _joined(members: Iterable[int]) -> str:
    return "".join(map(mention_of, members))
