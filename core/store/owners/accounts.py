"""Links records to accounts on game sites, and keeps each one's place in its sync."""

from typing import Any

import sqlalchemy as sa

from core.accounts.model import (
    Account,
    Cursor,
    Fault,
    GameSite,
    GamesPage,
    Profile,
    SiteError,
    Want,
    Watcher,
)
from core.clock import unix_now
from core.errors import ShoritsuError, Verbatim
from core.limits import CARD_IDLE_HOURS, POLL_SECONDS, STALE_SECONDS
from core.models import Caller, Change, Owner, OwnerKind, Record
from core.records import access
from core.store.queries import Condition, Queries
from core.store.schema import accounts, cards, records, site_turns

RETRY_SECONDS = 5, 15, 60, 120, 300, 300, 300, 300  # after which it waits for the record's next use

UNWATCHED = {"watcher_id": None, "watcher": sa.null()}
HOLD_SECONDS = 20  # unless it is renewed, so that a killed process is not waited for
_CLAIM_SECONDS = 3


class Accounts(Queries):
    def of(self, record: Record) -> Account | None:
        return next(iter(self.among({record.id})), None)

    def among(self, record_ids: set[int]) -> list[Account]:
        """Anyone's."""
        return self._where(accounts.c.record_id.in_(record_ids))

    def due(self) -> list[Account]:
        """Anyone's that has a sync to go on with."""
        return self._where(accounts.c.syncing & (accounts.c.retry_at <= unix_now()))

    def to_poll(self) -> list[Account]:
        """Anyone's whose live card is waiting for games."""
        now = unix_now()
        in_play = sa.select(cards.c.record_id).where(
            cards.c.touched_at > now - CARD_IDLE_HOURS * 3_600, ~cards.c.ended
        )
        return self._where(
            accounts.c.record_id.in_(in_play)
            & accounts.c.site.in_([site for site in GameSite if site.is_live])
            & (accounts.c.asked_at <= now - POLL_SECONDS)
            & (accounts.c.retry_at <= now)
        )

    def note_use(self, record: Record) -> None:
        """If it is linked and has gone stale, or its sync was left unfinished, listeners hear."""
        stale = accounts.c.syncing | (accounts.c.asked_at <= unix_now() - STALE_SECONDS)
        if self._count(accounts, accounts.c.record_id == record.id, stale):
            self._announce(Change("stale", record.id))

    def require_linkable(self, record: Record) -> None:
        access.require_write(self._caller, record)
        if record.league:
            raise ShoritsuError(
                "{name} is a league, and an account's games are one player's.",
                "Give a new name in {option[record]}.",
                name=record.name,
            )
        if account := self.of(record):
            raise ShoritsuError(
                "{name} is already linked to {username} on {site}.",
                "Give a new name in {option[record]}, or first use {option[unlink]}.",
                name=record.name,
                username=account.username,
                site=Verbatim(account.site.label),
            )

    def link(self, record: Record, site: GameSite, profile: Profile) -> None:
        self.require_linkable(record)
        row = {"site": site, "username": profile.username, "cursor": profile.cursor}
        self._connection.execute(accounts.insert().values(record_id=record.id, **row))
        self.sync_now(record)
        self._announce(Change("record", record.id))

    def unlink(self, record: Record) -> Account | None:
        access.require_write(self._caller, record)
        account = self.of(record)
        self._erase(accounts, accounts.c.record_id == record.id)
        self._announce(Change("record", record.id))
        return account

    def sync_now(self, record: Record) -> None:
        access.require_write(self._caller, record)
        if account := self.of(record):
            anew = {} if account.awaited else {"added": 0, "awaited": True, **UNWATCHED}
            self._ask(record, Want.EVERYTHING, fault=None, failures=0, retry_at=0, **anew)
            self._tell_of(account, fault=None)

    def refresh(self, record: Record, wanted: Want) -> None:
        """Unless that was done lately, perhaps by another process."""
        account, now = self.of(record), unix_now()
        fresh_for = POLL_SECONDS if wanted is Want.LATEST else STALE_SECONDS
        if account and now >= max(account.asked_at + fresh_for, account.retry_at):
            long_over = wanted is Want.EVERYTHING and not account.awaited
            self._ask(record, max(wanted, account.wanted), **(UNWATCHED if long_over else {}))

    def wind_back(self, record: Record) -> None:
        """The next sync reads the whole history again."""
        self._set(record, cursor={}, wanted=Want.EVERYTHING, asked_at=0)

    def watch(self, record: Record, message_id: int, language: str) -> None:
        caller = self._caller
        where = [message_id, caller.server_id, caller.channel_id, language]
        self._set(record, watcher_id=caller.user_id, watcher=where)
        self._announce(Change("account", record.id))

    def plan(self, record: Record, cursor: Cursor) -> None:
        """The cursor now covers what was wanted."""
        self._set(record, cursor=cursor, wanted=Want.NOTHING)

    def advance(self, record: Record, account: Account, page: GamesPage, added: int) -> None:
        more = page.more or account.wanted is not Want.NOTHING
        values: dict[str, Any] = {"cursor": page.cursor, "syncing": more}
        if page.cursor != account.cursor:
            values |= {"progress": page.progress, "failures": 0, "fault": None}
        if not page.more and account.wanted is not Want.EVERYTHING:
            values["awaited"] = False
        self._set(record, added=accounts.c.added + added, **values)
        self._tell_of(account, values.get("fault", account.fault))

    def fail(self, record: Record, fault: Fault, wait: int = 0) -> None:
        if (account := self.of(record)) is None:
            return
        again = fault.may_pass and account.failures < len(RETRY_SECONDS)
        wait = wait or (RETRY_SECONDS[account.failures] if again else STALE_SECONDS)
        failures = account.failures + 1
        self._set(record, fault=fault, failures=failures, syncing=again, retry_at=unix_now() + wait)
        self._tell_of(account, fault)

    def _ask(self, record: Record, wanted: Want, **values: object) -> None:
        self._set(record, wanted=wanted, syncing=True, asked_at=unix_now(), **values)

    def _set(self, record: Record, **values: object) -> None:
        access.require_write(self._caller, record)
        self._connection.execute(accounts.update().filter_by(record_id=record.id).values(values))

    def _tell_of(self, before: Account, fault: Fault | None) -> None:
        if before.awaited:
            self._announce(Change("account", before.record_id))
        if bool(fault) != bool(before.fault):  # its live cards say so
            self._announce(Change("record", before.record_id))

    def _where(self, condition: Condition) -> list[Account]:
        query = sa.select(accounts, records.c.owner_kind, records.c.owner_id).join(records)
        return list(map(_account, self._connection.execute(query.where(condition))))


def _account(row: sa.Row[Any]) -> Account:
    watcher = None
    if row.watcher:
        message_id, server_id, channel_id, language = row.watcher
        viewer = Caller(row.watcher_id, server_id=server_id, channel_id=channel_id)
        watcher = Watcher(message_id, viewer, language)
    return Account(
        row.record_id,
        Owner(OwnerKind(row.owner_kind), row.owner_id),
        GameSite(row.site),
        row.username,
        row.cursor,
        Want(row.wanted),
        row.syncing,
        row.added,
        row.progress,
        row.asked_at,
        row.awaited,
        row.fault and Fault(row.fault),
        row.failures,
        row.retry_at,
        watcher,
    )


class SiteTurns(Queries):
    """Lets one process at a time ask a game site, and none while it wants to be left alone.

    Write as `NOBODY`, so that on PostgreSQL too these transactions follow one another.
    """

    def take(self, site: GameSite, process: int) -> bool:
        """If it is taken, the process claims the next turn for as long as it keeps asking."""
        now, query = unix_now(), site_turns.select().filter_by(site=site)
        row = self._connection.execute(query).first()
        if row is None:
            self._connection.execute(site_turns.insert().values(site=site))
            row = self._connection.execute(query).one()
        if row.quiet_until > now:
            raise SiteError(Fault.TOLD_TO_WAIT, row.quiet_until - now)
        if row.claimant != process and row.claimed_until > now:
            return False
        free = bool(row.holder == process or row.held_until <= now)
        values = (
            {"holder": process, "held_until": now + HOLD_SECONDS, "claimed_until": 0}
            if free
            else {"claimant": process, "claimed_until": now + _CLAIM_SECONDS}
        )
        self._connection.execute(site_turns.update().filter_by(site=site).values(values))
        return free

    def renew(self, site: GameSite, process: int) -> None:
        held = site_turns.update().filter_by(site=site, holder=process)
        self._connection.execute(held.values(held_until=unix_now() + HOLD_SECONDS))

    def give_back(self, site: GameSite, process: int, quiet_for: int) -> None:
        turn = site_turns.update().filter_by(site=site)
        self._connection.execute(turn.filter_by(holder=process).values(holder=0, held_until=0))
        if quiet_for:  # and the rest of this second
            self._connection.execute(turn.values(quiet_until=unix_now() + quiet_for + 1))
