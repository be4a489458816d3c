"""Keeps the games that are scored on a live card, and reads where they stand."""

from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.games.details import Field
from core.limits import FORM_GAMES, MAX_LIVE_GAMES, MAX_RUN
from core.live.cards import Card, CardScore, Link
from core.models import Result, Tally
from core.ratings.form import RecentGames
from core.store.games.loader import Loader
from core.store.games.results import Results
from core.store.live.cards import Cards
from core.store.owners.accounts import Accounts
from core.store.queries import Queries
from core.store.schema import card_games, carried_totals, games


class Scores(Queries):
    def of(self, card: Card) -> CardScore:
        query = sa.select(card_games.c.result, card_games.c.chance).filter_by(card_id=card.id)
        played = self._connection.execute(query.order_by(card_games.c.number)).all()
        session, chances = "".join(one.result for one in played), [one.chance for one in played]
        record, start = Cards(self._scope).record_of(card), card.setup.start
        if record is None:
            overall, latest = start.tally + Tally.of(session), start.sequence + session
            return CardScore(
                card, None, start.tally, overall, latest, session, earlier_chances=chances
            )
        results, selection = Results(self._scope), card.setup.selection
        chosen, unsaved = results.within(record, selection), ""
        if card.link is Link.SAVES:
            overall = results.tally(record, selection)
            saved = sa.select(card_games.c.entry_id).where(card_games.c.card_id == card.id)
            before = overall.without(results.played(games.c.entry_id.in_(saved)))
        else:  # as it was at the start, since its owner may be logging these same games
            last, unsaved = card.last_entry_id or 0, session
            chosen &= games.c.entry_id <= last
            carried = results.totals_within(record, selection) & (carried_totals.c.entry_id <= last)
            before = results.played(chosen) + results.carried(carried)
            overall = before + Tally.of(session)
        recent = Loader(self._scope).latest(record, FORM_GAMES, [Field.OPPONENT_RATING], chosen)
        latest, account = (
            results.latest(chosen, MAX_RUN) + unsaved,
            Accounts(self._scope).of(record),
        )
        return CardScore(
            card,
            record,
            before,
            overall,
            latest,
            session,
            account,
            RecentGames.of(recent).then(unsaved),
            chances,
        )

    def append(
        self, before: CardScore, result: Result, entry_id: int | None, *, by_hand: bool = True
    ) -> None:
        """Unless the card is full."""
        if before.next_number > MAX_LIVE_GAMES:
            return
        card = before.card
        Cards(self._scope).change(card, version=card.version + 1, locked=False)
        self._connection.execute(
            card_games.insert().values(
                card_id=card.id,
                number=before.next_number,
                result=result,
                favourite=before.favourite,
                chance=before.chance,
                was_locked=card.locked,
                entry_id=entry_id,
                pressed_at=unix_now() if by_hand else None,
            )
        )

    def last_entry_id(self, card: Card) -> int | None:
        """What holds its last game in its record."""
        last = self._last_game(card)
        return last.entry_id if last else None

    def drop_last(self, card: Card) -> None:
        """Guesses belong to a game's number, so the last game's are simply open again."""
        if (last := self._last_game(card)) is None:
            raise ShoritsuError(
                "No game has been scored on this card.",
                "To correct a saved record's older games, use {command[record history]}.",
            )
        Cards(self._scope).change(card, version=card.version + 1, locked=last.was_locked)
        self._connection.execute(card_games.delete().filter_by(card_id=card.id, number=last.number))

    def end(self, card: Card) -> None:
        """It keeps the figures that it has shown, and never reads its record again."""
        score = self.of(card)
        name = card.setup.name or (score.record.name if score.record else None)
        Cards(self._scope).end(card, name, score.before)

    def _last_game(self, card: Card) -> sa.Row[Any] | None:
        query = card_games.select().filter_by(card_id=card.id).order_by(card_games.c.number.desc())
        return self._connection.execute(query.limit(1)).first()
