"""Finds, makes, shares and deletes records."""

from dataclasses import replace
from itertools import chain, count

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import NotYourRecordError, ShoritsuError, name_taken
from core.limits import (
    MAX_RECORDS_PER_OWNER,
    MAX_SERVER_RECORDS_PER_MEMBER,
    SERVER_RECORDS_KEPT_FOR_MANAGERS,
)
from core.models import Change, DrawRule, Owner, OwnerKind, Record, Share, Tally
from core.parsing.names import find_name, name_key
from core.parsing.text import fold, tidy
from core.records import access
from core.records.references import (
    DEFAULT_RECORD_NAME,
    Reference,
    full_name,
    is_main,
    new_record_name,
    parse_reference,
)
from core.store.owners.accounts import Accounts
from core.store.owners.users import Users
from core.store.queries import Condition, Effects, Queries, owned_by
from core.store.schema import records, shares, users
from core.store.waiting import Waiting


class Records(Queries):
    def own(self) -> list[Record]:
        return self._where(owned_by(access.as_owner(self._caller)))

    def of_server(self) -> list[Record]:
        """Those that the caller's server owns, then those that are shared with it."""
        if self._caller.server_id is None:
            return []
        owned = self._where(owned_by(access.server_of(self._caller)))
        return owned + self._where(shares.c.server_id == self._caller.server_id)

    def visible(self) -> list[Record]:
        others = [each for each in self.of_server() if not access.owns(self._caller, each)]
        return self.own() + others

    def default(self) -> Record | None:
        chosen = sa.select(users.c.default_record_id).where(users.c.id == self._caller.user_id)
        found = self._where(records.c.id == chosen.scalar_subquery())
        return found[0] if found else self.called(DEFAULT_RECORD_NAME)

    def called(self, name: str, owner: Owner | None = None) -> Record | None:
        """By its bare name, among one owner's records: by default, the caller's."""
        owned = owned_by(owner or access.as_owner(self._caller))
        if spelt_so := self._where(owned & (records.c.name_key == fold(name))):
            return spelt_so[0]
        by_name = {record.name: record for record in self._where(owned)}
        mains = filter(is_main, by_name.values() if fold(name) == DEFAULT_RECORD_NAME else ())
        return by_name.get(find_name(name, by_name, name_key) or "") or next(mains, None)

    def find(self, typed: str | None) -> Record | None:
        """The record that the `record` option names: the caller's own, before anyone else's."""
        searching = Records(replace(self._scope, effects=Effects()))  # the others are not sources
        return self._used(searching._find(typed))

    def named(self, typed: str | None) -> Record:
        if record := self.find(typed):
            return record
        reference = parse_reference(typed or "")
        if reference.names_an_owner and not reference.of_server:
            access.server_of(self._caller)
            raise ShoritsuError(
                "That member has not shared such a record with this server.",
                "They can do so with {command[record share]}. "
                "{command[record list]} shows who has.",
            )
        names = [full_name(self._caller, record) for record in self.visible()]
        if not reference.key and not reference.of_server:
            raise ShoritsuError(
                "You have no default record yet.",
                "Start your own with {command[record add]}.",
                "Saved records: {existing}",
                existing=names,
            )
        raise ShoritsuError(
            "You have no record called {name}.",
            "Check the spelling. A typed record looks like 28-0, 28W 3L or WWLW.",
            "Saved records: {existing}",
            name=tidy(typed or ""),
            existing=names,
        )

    def to_add_to(self, typed: str | None) -> Record | None:
        """Like `find`, but None also for a name that is only some other member's."""
        if not typed or not tidy(typed):
            return self.find(typed)
        if parse_reference(typed).names_an_owner:
            record: Record | None = self.named(typed)
        else:
            record = self.called(typed)
            if record is None and self._caller.server_id is not None:
                record = self.called(typed, access.server_of(self._caller))
        if record:
            access.require_write(self._caller, record)
        return self._used(record)

    def by_id(self, record_id: int) -> Record:
        found = self._where(records.c.id == record_id)
        if not found:
            raise NotYourRecordError
        return found[0]

    def free_name(self, typed: str, owner: Owner) -> str:
        """The name that a new record would get, if there is room for one."""
        name = new_record_name(typed)
        if self.called(name, owner):
            raise name_taken(name)
        if self._count(records, owned_by(owner)) >= MAX_RECORDS_PER_OWNER:
            raise ShoritsuError(
                "There are already {limit} records, the most that one user or server may have.",
                "Remove one with {command[record delete]}, or use one and tag the new games.",
                limit=MAX_RECORDS_PER_OWNER,
            )
        return name

    def create(self, typed: str, *, for_server: bool = False, league: bool = False) -> Record:
        owner = (access.server_of if for_server else access.as_owner)(self._caller)
        name = self.free_name(typed, owner)
        if for_server and not self._caller.manages_server:
            self._require_a_members_share(owner)
        record_id = self._insert(
            records,
            owner_kind=owner.kind,
            owner_id=owner.id,
            name=name,
            name_key=fold(name),
            creator_id=self._caller.user_id if for_server else None,
            draw_rule=DrawRule.IGNORE,
            league=league,
            precedence=0 if for_server and league and self._caller.manages_server else None,
            **vars(Tally()),
        )
        return self.by_id(record_id)

    def start_ladder(self, name: str) -> Record:
        """For a server with no default. Whoever reports its first match has no say in it."""
        server = access.server_of(self._caller)
        names = chain([name], (f"{name} {number}" for number in count(2)))
        free = next(one for one in names if not self.called(one, server))
        league = self.create(free, for_server=True, league=True)
        self._touch(league, creator_id=None, precedence=0)
        return self.by_id(league.id)

    def rename(self, record: Record, typed: str) -> Record:
        access.require_write(self._caller, record)
        name = new_record_name(typed)
        if self.called(name, record.owner) not in (None, record):
            raise name_taken(name)
        if record == self.default():  # it may be the default only through its name
            Users(self._scope).choose_default(record)
        self._touch(record, name=name, name_key=fold(name))
        return replace(record, name=name)

    def configure(self, record: Record, beta: float | None, draw_rule: DrawRule) -> Record:
        access.require_write(self._caller, record)
        self._touch(record, beta=beta, draw_rule=draw_rule)
        return replace(record, beta=beta, draw_rule=draw_rule)

    def delete(self, record: Record) -> None:
        access.require_write(self._caller, record)
        self._announce_cards_following(records.c.id == record.id)
        self._announce_overlays_of(record.owner)
        self._erase(records, records.c.id == record.id)
        Waiting(self._scope).drop_orphaned()
        self._announce(Change("record", record.id))

    def share(self, record: Record) -> Record:
        access.require_own(self._caller, record)
        share = Share(access.server_of(self._caller).id, self._caller.username)
        if not record.share:
            self._connection.execute(
                shares.insert().values(record_id=record.id, used_at=unix_now(), **vars(share))
            )
        # One member must go by one name, and theirs may have changed.
        theirs = sa.select(records.c.id).where(owned_by(record.owner))
        renaming = shares.update().where(shares.c.record_id.in_(theirs))
        self._connection.execute(renaming.values(username=share.username))
        return replace(record, share=share)

    def unshare(self, record: Record, *, everywhere: bool) -> int:
        """Returns how many servers can no longer see it."""
        (access.require_own if everywhere else access.require_unshare)(self._caller, record)
        removal = shares.delete().where(shares.c.record_id == record.id)
        if not everywhere:
            removal = removal.where(shares.c.server_id == access.server_of(self._caller).id)
        self._announce(Change("record", record.id))
        ended = self._connection.execute(removal).rowcount
        Waiting(self._scope).drop_orphaned()
        return ended

    def servers_shared_with(self, record: Record) -> int:
        access.require_write(self._caller, record)
        return self._count(shares, shares.c.record_id == record.id)

    def _find(self, typed: str | None) -> Record | None:
        if not typed or not tidy(typed):
            return self.default()
        reference = parse_reference(typed)
        if not reference.names_an_owner and (own := self.called(typed)):
            return own
        fitting = [record for record in self.visible() if reference.fits(record)]
        if len(fitting) > 1:  # records that were made before names were matched loosely
            fitting = [one for one in fitting if fold(one.name) == reference.key] or fitting
        if len(fitting) > 1:
            fitting = self._preferred(fitting, reference) or fitting
        if len(fitting) > 1:
            raise ShoritsuError(
                "That fits more than one record.",
                "Choose one of: {candidates}",
                candidates=[full_name(self._caller, record) for record in fitting],
            )
        return fitting[0] if fitting else None

    def _used(self, record: Record | None) -> Record | None:
        if record:
            self._hand_out(record)
            Accounts(self._scope).note_use(record)
        return record

    def _hand_out(self, record: Record) -> None:
        access.require_read(self._caller, record)
        share = None if access.owns(self._caller, record) else record.share
        self._scope.effects.sources.add((record.id, share.server_id if share else None))

    def _require_a_members_share(self, server: Owner) -> None:
        """/forget unlinks a member from what they made, so some slots are also kept back."""
        theirs = self._count(
            records, owned_by(server), records.c.creator_id == self._caller.user_id
        )
        free = MAX_RECORDS_PER_OWNER - self._count(records, owned_by(server))
        if theirs >= MAX_SERVER_RECORDS_PER_MEMBER or free <= SERVER_RECORDS_KEPT_FOR_MANAGERS:
            raise ShoritsuError(
                "A member may make {limit} of a server's records, "
                "and the last {kept} are for its managers.",
                "Delete one with {command[record delete]}, or ask someone with Manage Server.",
                limit=MAX_SERVER_RECORDS_PER_MEMBER,
                kept=SERVER_RECORDS_KEPT_FOR_MANAGERS,
            )

    def _preferred(self, fitting: list[Record], reference: Reference) -> list[Record]:
        """For a member alone, their default. For a name alone, the server's."""
        if not reference.names_an_owner:
            return [record for record in fitting if record.owner.kind is OwnerKind.SERVER]
        if reference.key or reference.of_server:
            return []
        query = sa.select(users.c.default_record_id).where(users.c.id == fitting[0].owner.id)
        if chosen := self._connection.scalar(query):
            return [record for record in fitting if record.id == chosen]
        return sorted(filter(is_main, fitting), key=lambda one: one.name)[:1]  # as `called` does

    def _where(self, condition: Condition) -> list[Record]:
        shared_here = (shares.c.record_id == records.c.id) & (
            shares.c.server_id == self._caller.server_id
        )
        query = sa.select(records, shares.c.server_id, shares.c.username)
        query = query.outerjoin(shares, shared_here).where(condition)
        found = [
            Record(
                row.id,
                Owner(OwnerKind(row.owner_kind), row.owner_id),
                row.name,
                row.beta,
                DrawRule(row.draw_rule),
                row.creator_id,
                None if row.server_id is None else Share(row.server_id, row.username),
                row.league,
                row.revision,
                row.size,
            )
            for row in self._connection.execute(query.order_by(records.c.name_key, records.c.id))
        ]
        for record in found:
            self._hand_out(record)
        return found
