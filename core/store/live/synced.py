"""Stores the games that a site has sent, each once, and scores them on live cards."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import numpy as np
import sqlalchemy as sa

from core.accounts.model import Account, GamesPage
from core.games.details import Field
from core.games.identity import facts_of, name_mark
from core.games.model import ActKind, Games, Trace
from core.games.repeats import Known, match_games
from core.live.cards import Card, Link
from core.models import History, Record, Result, Tally
from core.records import access
from core.store.games.entries import Entries, EntryKind
from core.store.games.ledger import TRACE, Ledger
from core.store.games.loader import Loader
from core.store.games.results import ZONE_SLACK_SECONDS, Results
from core.store.live.cards import Cards
from core.store.live.scores import Scores
from core.store.owners.accounts import Accounts
from core.store.queries import Condition, Queries, in_parts
from core.store.schema import card_games, cards, entries, games, removed_games

# From a game's last move to the press that scored it. Two machines' clocks may differ a little.
_EARLIEST_PRESS, _LATEST_PRESS = -5, 15 * 60
_IN_A_KIF = tuple(map(name_mark, ("場所", Field.RESULT, Field.OPPONENT)))


class Synced(Queries):
    def add(self, record: Record, asked_for: Account, page: GamesPage) -> None:
        """The games and the cursor go in together, so no game is passed over."""
        accounts = Accounts(self._scope)
        account = accounts.of(record)
        if not (account and account.is_the_same_as(asked_for)):
            return
        places = self._new_among(record, page.games)
        if places:
            new = page.games.take(np.array(places))
            self._store(record, account, new, [page.ended_at[place] for place in places])
        if account.cursor == asked_for.cursor:  # else it has been wound back meanwhile
            accounts.advance(record, account, page, len(places))

    def tally(self, record: Record) -> Tally:
        return Results(self._scope).played(games.c.entry_id.in_(_synced_entries(record)))

    def remove_all(self, record: Record) -> None:
        """As if they had never come, so a new link brings them again."""
        ledger = Ledger(self._scope, record)
        with ledger.act(ActKind.REMOVE, self.tally(record).games):
            ledger.delete(games, games.c.entry_id.in_(_synced_entries(record)))
            ledger.delete(entries, entries.c.id.in_(_synced_entries(record)))

    def _new_among(self, record: Record, found: Games) -> list[int]:
        if not found:
            return []
        known = self._known(record, found)
        addresses = {_address(one.trace) for one in known} - {None}
        matches = zip(match_games(known, found.traces), found.traces, strict=True)
        return [
            place
            for place, (match, trace) in enumerate(matches)
            if match is None and _address(trace) not in addresses
        ]

    def _known(self, record: Record, found: Games) -> list[Known]:
        clues: dict[sa.Table, list[Condition]] = {games: [], removed_games: []}
        for marks in in_parts(trace.fingerprint for trace in found.traces):
            for table, its_clues in clues.items():
                its_clues.append(table.c.fingerprint.in_(marks))
        if any(map(_address, found.traces)):
            times = [int(datetime.fromisoformat(str(one)).timestamp()) for one in found.played]
            first, last = min(times) - ZONE_SLACK_SECONDS, max(times) + ZONE_SLACK_SECONDS
            clues[games].append(games.c.played_at.between(first, last))
            clues[removed_games] = [sa.true()]
        known = {}
        for table, its_clues in clues.items():
            query = sa.select(table.c.id, table.c.entry_id, *table.c[TRACE])
            for clue in its_clues:
                rows = self._connection.execute(query.where(table.c.record_id == record.id, clue))
                for game_id, entry_id, *trace in rows:
                    known[game_id] = Known(game_id, entry_id, table is not games, Trace(*trace))
        return list(known.values())

    def _store(self, record: Record, account: Account, new: Games, ends: Sequence[int]) -> None:
        """A game that concerns a card gets its own entry, which the card's Undo can remove."""
        running = Cards(self._scope).following(record) if account.site.is_live else []
        presses, singles = self._presses(record, ends), {}
        for place, (result, ended_at) in enumerate(zip(new.results, ends, strict=True)):
            on_cards = [card for card in running if card.started_at <= ended_at]
            pressed = _claim(presses, result, ended_at)
            if on_cards or pressed:
                singles[place] = on_cards, pressed
        if rest := [place for place in range(len(new)) if place not in singles]:
            self._enter(record, account, new.take(np.array(rest)))
        for place, (on_cards, pressed) in singles.items():
            one = new.take(np.array([place]))
            [game], scored = one, {press.card_id for press in pressed}
            scores = [
                (scores, scores.of(card))
                for card, scores in map(self._as_host, on_cards)
                if card.id not in scored and card.setup.admits(game.details)
            ]
            entry_id = self._enter(record, account, one)
            for press in pressed:
                self._take_the_place_of(record, press, entry_id)
            for as_host, score in scores:
                if score.record:  # the host may still see it
                    saved_as = entry_id if score.card.link is Link.SAVES else None
                    as_host.append(score, Result(one.results), saved_as, by_hand=False)

    def _enter(self, record: Record, account: Account, new: Games) -> int:
        kept = Entries(self._scope)
        kept.require_room(record, record.name, History(sequence=new.results), 0)
        first = datetime.fromisoformat(str(new.played[0]))
        return kept.store(record, [new], first, account.site.label, synced=True)

    def _presses(self, record: Record, ends: Sequence[int]) -> list[sa.Row[Any]]:
        """Games that were scored by hand at about these times, oldest first."""
        first, last = min(ends) + _EARLIEST_PRESS, max(ends) + _LATEST_PRESS
        recent = sa.select(card_games).join(cards).outerjoin(entries)
        query = recent.where(
            cards.c.touched_at >= first,
            card_games.c.pressed_at.between(first, last),
            (cards.c.record_id == record.id) | (entries.c.record_id == record.id),
        )
        return list(self._connection.execute(query.order_by(*card_games.c["pressed_at", "number"])))

    def _take_the_place_of(self, record: Record, press: sa.Row[Any], entry_id: int) -> None:
        """The site's game stands for the typed one, and keeps what else was noted with it."""
        its_row = card_games.update().filter_by(card_id=press.card_id, number=press.number)
        saved_as = entry_id if press.entry_id else None
        self._connection.execute(its_row.values(pressed_at=None, entry_id=saved_as))
        loader, the_sites = Loader(self._scope), games.c.entry_id == entry_id
        for typed in loader.where(record, games.c.entry_id == press.entry_id):
            [synced] = loader.where(record, the_sites)
            if noted := {n: v for n, v in typed.details.items() if n not in synced.details}:
                Ledger(self._scope, record).set_details(games, the_sites, noted)
            shared = card_games.update().filter_by(entry_id=press.entry_id)
            self._connection.execute(shared.values(pressed_at=None, entry_id=entry_id))
            Entries(self._scope).remove(record, press.entry_id)

    def _as_host(self, card: Card) -> tuple[Card, Scores]:
        scope = replace(self._scope, caller=access.host_of(card))
        return Cards(scope).running(card.id), Scores(scope)


def _claim(presses: list[sa.Row[Any]], result: str, ended_at: int) -> list[sa.Row[Any]]:
    """Takes out of `presses` the first on each card that may have been for this game."""
    claimed: dict[int, sa.Row[Any]] = {}
    for press in presses:
        soon_after = _EARLIEST_PRESS <= press.pressed_at - ended_at <= _LATEST_PRESS
        if soon_after and press.result == result:
            claimed.setdefault(press.card_id, press)
    for press in claimed.values():
        presses.remove(press)
    return list(claimed.values())


def _address(trace: Trace) -> Hashable:
    """A KIF's fingerprint changes with the zone that its time is in, but its 場所 does not."""
    facts = facts_of(trace)
    return tuple(map(facts.get, _IN_A_KIF)) if _IN_A_KIF[0] in facts else None


def _synced_entries(record: Record) -> sa.Select[tuple[int]]:
    return sa.select(entries.c.id).filter_by(record_id=record.id, kind=EntryKind.SYNCED)
