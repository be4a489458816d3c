"""Starts, finds, reposts and ends live cards."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import NotYourRecordError, ShoritsuError
from core.games.selection import Selection
from core.limits import CARD_DAYS
from core.live.cards import Card, Link, Opponent, Setup, card_over
from core.models import Caller, Change, History, Record, Tally
from core.parsing.terms import parse_terms
from core.records import access
from core.stats.beta import Prior
from core.store.owners.records import Records
from core.store.queries import Condition, Queries
from core.store.schema import cards, cohosts, entries


class Cards(Queries):
    def start(self, setup: Setup, record: Record | None, *, saving: bool) -> Card:
        if any(card.host_id == self._caller.user_id for card in self._running()):
            raise ShoritsuError(
                "You already have a live card running in this channel.",
                "Bring it back with {command[live show]}, or close it with {command[live end]}.",
            )
        link, last_entry_id = Link.NONE, None
        if record:
            link = Link.SAVES if saving and access.may_write(self._caller, record) else Link.READS
            last_entry_id = self._last_id(entries, entries.c.record_id == record.id)
        card_id = self._insert(
            cards,
            host_id=self._caller.user_id,
            server_id=self._caller.server_id,
            channel_id=self._caller.channel_id,
            hidden=setup.hidden,
            language=setup.language,
            name=setup.name,
            **vars(setup.start.carried),
            sequence=setup.start.sequence,
            beta=setup.prior.beta,
            prior_mean=setup.prior.mean,
            first_to=setup.first_to,
            series_wins=setup.series_start.wins,
            series_losses=setup.series_start.losses,
            unsaved=vars(setup.unsaved),
            filter=setup.selection.filter or None,
            opponent=vars(setup.opponent) if setup.opponent else sa.null(),
            link=link,
            record_id=record.id if record else None,
            last_entry_id=last_entry_id,
            version=0,
            posting=0,
            locked=False,
            ended=False,
            touched_at=unix_now(),
            started_at=unix_now(),
        )
        self._announce(Change("card", card_id))
        return self.running(card_id)

    def by_id(self, card_id: int) -> Card | None:
        return next(iter(self._where(cards.c.id == card_id)), None)

    def running(self, card_id: int) -> Card:
        card = self.by_id(card_id)
        if card is None or card.ended:
            raise card_over()
        return card

    def here(self) -> Card:
        """The caller's own card in this channel, else one that they co-host, else the latest.

        Failing those, it is the one that they started on their panel.
        """
        running = self._running() or self._running(access.in_no_channel(self._caller.user_id))
        if not running:
            raise ShoritsuError(
                "No live card is running in this channel.", "Start one with {command[live start]}."
            )
        return max(running, key=lambda card: (self.role(card), card.id))

    def saving_to(self, record: Record) -> list[Card]:
        """Those that the caller runs, in any channel."""
        query = cards.select().filter_by(record_id=record.id, link=Link.SAVES, ended=False)
        found = map(_card, self._connection.execute(query).all())
        return [card for card in found if self.role(card) is not access.CardRole.VIEWER]

    def on_air(self, host_id: int) -> Card | None:
        """Anyone's. It is the host's newest running card that is not private."""
        query = cards.select().where(cards.c.host_id == host_id, ~cards.c.ended, ~cards.c.hidden)
        row = self._connection.execute(query.order_by(cards.c.id.desc()).limit(1)).first()
        return _card(row) if row else None

    def role(self, card: Card) -> access.CardRole:
        query = sa.select(cohosts.c.trusted).where(self._cohost(card, self._caller.user_id))
        return access.card_role(self._caller, card.host_id, self._connection.scalar(query))

    def record_of(self, card: Card) -> Record | None:
        """The audience sees it through the host, for as long as the host may."""
        if card.record_id is not None:
            with suppress(NotYourRecordError):
                as_host = replace(self._scope, caller=access.host_of(card))
                return Records(as_host).by_id(card.record_id)
        return None

    def saved_to(self, card: Card) -> Record | None:
        return self.record_of(card) if card.link is Link.SAVES else None

    def set_cohost(self, card: Card, user_id: int, *, wanted: bool) -> None:
        access.require_host(self.role(card))
        self._connection.execute(cohosts.delete().where(self._cohost(card, user_id)))
        if wanted:
            record = self.record_of(card)
            trusted = record is not None and access.may_write(self._caller, record)
            self._connection.execute(
                cohosts.insert().values(card_id=card.id, user_id=user_id, trusted=trusted)
            )

    def post(self, card: Card, message_id: int) -> None:
        """A card from the panel belongs to the channel where it is first posted."""
        place = {"server_id": self._caller.server_id, "channel_id": self._caller.channel_id}
        self.change(card, posting=card.posting + 1, message_id=message_id, **place)

    def hide(self, card: Card) -> None:
        access.require_host(self.role(card))
        self._connection.execute(cards.update().where(cards.c.id == card.id).values(hidden=True))
        self._announce(Change("card", card.id))

    def change(self, card: Card, **values: Any) -> Card:
        access.require_scorer(self.role(card))
        update = cards.update().where(cards.c.id == card.id)
        self._connection.execute(update.values(**values, touched_at=unix_now()))
        self._announce(Change("card", card.id))
        return replace(card, **values)

    def end(self, card: Card, name: str | None, before: Tally) -> None:
        self.change(card, ended=True, link=Link.NONE, record_id=None)
        update = cards.update().where(cards.c.id == card.id)
        self._connection.execute(update.values(name=name, sequence="", **vars(before)))

    def following(self, record: Record) -> list[Card]:
        """Anyone's that are running."""
        query = cards.select().filter_by(record_id=record.id, ended=False)
        return [_card(row) for row in self._connection.execute(query)]

    def affected_by(self, changes: set[Change]) -> list[Card]:
        """Anyone's."""
        changed = cards.c.id.in_([one.id for one in changes if one.of == "card"])
        follows = cards.c.record_id.in_([one.id for one in changes if one.of == "record"])
        query = cards.select().where(changed | follows)
        return [_card(row) for row in self._connection.execute(query)]

    def drop_expired(self) -> None:
        """Anyone's."""
        expired = cards.c.touched_at < unix_now() - CARD_DAYS * 86_400
        self._announce_cards(expired)
        self._erase(cards, expired)

    def _running(self, where: Caller | None = None) -> list[Card]:
        channel_id = (where or self._caller).channel_id
        return self._where((cards.c.channel_id == channel_id) & ~cards.c.ended)

    def _where(self, condition: Condition) -> list[Card]:
        found = map(_card, self._connection.execute(cards.select().where(condition)))
        return [card for card in found if access.may_watch(self._caller, card)]

    def _cohost(self, card: Card, user_id: int) -> Condition:
        return (cohosts.c.card_id == card.id) & (cohosts.c.user_id == user_id)


def _card(row: sa.Row[Any]) -> Card:
    setup = Setup(
        row.language,
        row.name,
        History(Tally(row.wins, row.losses, row.draws), row.sequence),
        Prior(row.beta, row.prior_mean),
        row.first_to,
        Tally(row.series_wins, row.series_losses),
        row.hidden,
        Selection(terms=tuple(parse_terms(row.filter or ""))),
        Opponent(**row.opponent) if row.opponent else None,
        Tally(**row.unsaved or {}),
    )
    return Card(
        row.id,
        row.host_id,
        row.server_id,
        row.channel_id,
        setup,
        Link(row.link),
        row.record_id,
        row.last_entry_id,
        row.version,
        row.posting,
        row.message_id,
        row.locked,
        row.ended,
        row.started_at,
    )
