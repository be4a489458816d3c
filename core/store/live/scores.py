"""Scores games on a live card, and keeps its saved record in step."""

from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.games.details import Details
from core.games.model import Entry
from core.limits import MAX_LIVE_GAMES, MAX_RUN
from core.live.cards import Card, Link, Score
from core.live.errors import card_moved_on
from core.models import History, Record, Result, Tally
from core.records import access
from core.store import engines
from core.store.games.entries import Entries
from core.store.games.results import Results
from core.store.live.cards import Cards
from core.store.owners.accounts import Accounts
from core.store.queries import Queries
from core.store.schema import card_games, carried_totals, games


class Scores(Queries):
    def of(self, card: Card) -> Score:
        query = sa.select(card_games.c.result).where(card_games.c.card_id == card.id)
        session = "".join(self._connection.scalars(query.order_by(card_games.c.number)))
        record, results = Cards(self._scope).record_of(card), Results(self._scope)
        selection = card.setup.selection
        account = Accounts(self._scope).of(record) if record else None
        if record and card.link is Link.SAVES:
            overall = results.tally(record, selection)
            saved = sa.select(card_games.c.entry_id).where(card_games.c.card_id == card.id)
            before = overall.without(results.played(games.c.entry_id.in_(saved)))
            latest = results.latest(results.within(record, selection), MAX_RUN)
            return Score(card, record, before, overall, latest, session, account)

        before, latest = card.setup.start.tally, card.setup.start.sequence
        if record:  # as it was at the start, since its owner may be logging these same games
            last = card.last_entry_id or 0
            earlier = results.within(record, selection) & (games.c.entry_id <= last)
            carried = results.totals_within(record, selection) & (carried_totals.c.entry_id <= last)
            before = results.played(earlier) + results.carried(carried)
            latest = results.latest(earlier, MAX_RUN)
        overall = before + Tally.of(session)
        return Score(card, record, before, overall, latest + session, session, account)

    def add(self, card: Card, version: int, result: Result, noted: Details | None = None) -> Card:
        saving = self._saving_to(card)
        score, changed = self.of(card), self._next_version(card, version, locked=False)
        if score.next_number > MAX_LIVE_GAMES:
            raise ShoritsuError(
                "A live card holds up to {limit:,} games, so that one was not counted.",
                "Close it with {command[live end]}, and start another.",
                limit=MAX_LIVE_GAMES,
            )
        entry_id = None
        if saving:
            entries, record = saving
            details = {**(noted or {}), **card.setup.details}
            entry_id = entries.add(record, History(sequence=result), details).id
        self._append(score, result, entry_id)
        return changed

    def undo(self, card: Card, version: int) -> Card:
        """Guesses belong to a game's number, so the last game's are simply open again."""
        saving, last = self._saving_to(card), self._last_game(card)
        changed = self._next_version(card, version, locked=bool(last and last.was_locked))
        if last is None:
            raise ShoritsuError(
                "No game has been scored on this card.",
                "To correct a saved record's older games, use {command[record history]}.",
            )
        if saving and last.entry_id is not None:  # else it is out of the record already
            entries, record = saving
            entries.undo(record, last.entry_id)
        self._drop(card, last.number)
        return changed

    def log(self, record: Record, result: Result, details: Details) -> Entry:
        """Save a game, and score it on each of the record's cards that it belongs on."""
        cards = Cards(self._scope).saving_to(record)
        scores = [self.of(card) for card in cards if card.setup.admits(details)]
        entry = Entries(self._scope).add(record, History(sequence=result), details)
        for score in scores:
            self.follow(score, result, entry.id, by_hand=True)
        return entry

    def take_back(self, record: Record, entry: Entry) -> None:
        """Remove an entry, also from each card whose last game it is."""
        for card in Cards(self._scope).saving_to(record):
            if (last := self._last_game(card)) and last.entry_id == entry.id:
                self._next_version(card, card.version, locked=last.was_locked)
                self._drop(card, last.number)
        Entries(self._scope).undo(record, entry.id)

    def follow(self, before: Score, result: Result, entry_id: int | None, *, by_hand: bool) -> None:
        """Score a game that its record already has, if the card has room."""
        if before.next_number <= MAX_LIVE_GAMES:
            self._next_version(before.card, before.card.version, locked=False)
            self._append(before, result, entry_id, by_hand=by_hand)

    def end(self, card: Card) -> None:
        """It keeps the figures that it has shown, and never reads its record again."""
        score = self.of(card)
        name = card.setup.name or (score.record.name if score.record else None)
        Cards(self._scope).end(card, name, score.before)

    def _append(
        self, before: Score, result: Result, entry_id: int | None, *, by_hand: bool = True
    ) -> None:
        self._connection.execute(
            card_games.insert().values(
                card_id=before.card.id,
                number=before.next_number,
                result=result,
                favourite=before.favourite,
                was_locked=before.card.locked,
                entry_id=entry_id,
                pressed_at=unix_now() if by_hand else None,
            )
        )

    def _last_game(self, card: Card) -> sa.Row[Any] | None:
        query = card_games.select().filter_by(card_id=card.id).order_by(card_games.c.number.desc())
        return self._connection.execute(query.limit(1)).first()

    def _drop(self, card: Card, number: int) -> None:
        self._connection.execute(card_games.delete().filter_by(card_id=card.id, number=number))

    def _next_version(self, card: Card, seen: int, *, locked: bool) -> Card:
        if seen != card.version:
            raise card_moved_on()
        return Cards(self._scope).change(card, version=card.version + 1, locked=locked)

    def _saving_to(self, card: Card) -> tuple[Entries, Record] | None:
        """Call this before changing the card: its record's owner takes the locks in that order."""
        role = Cards(self._scope).role(card)
        access.require_scorer(role)
        record = Cards(self._scope).record_of(card) if card.link is Link.SAVES else None
        if record is None:
            return None
        writer = access.writer_through_card(self._caller, role, record)
        engines.lock(self._connection, writer.user_id)
        record = Cards(self._scope).record_of(card)  # it may have been deleted during the wait
        return (Entries(replace(self._scope, caller=writer)), record) if record else None
