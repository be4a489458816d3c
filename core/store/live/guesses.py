"""An audience's guesses on a live card."""

from collections import defaultdict

import sqlalchemy as sa

from core.errors import ShoritsuError
from core.live.cards import Card, Scoreboard, card_moved_on
from core.live.standings import Guesser, SettledGame, standings
from core.models import Change, Result, Tally
from core.store.live.cards import Cards
from core.store.live.scores import Scores
from core.store.queries import Condition, Queries
from core.store.schema import card_games, guesses

_DECIDED = card_games.c.result != Result.DRAW


class Guesses(Queries):
    def place(self, card: Card, number: int, pick: Result) -> None:
        if number != self._next_number(card):
            raise ShoritsuError(
                "The card changed just before your guess, so it was not counted.",
                "Check which game is next, and guess again.",
            )
        if card.locked:
            raise ShoritsuError(
                "Guessing on this game is locked.",
                "Any earlier guess of yours stands. It opens again once the game is scored.",
            )
        key = {"card_id": card.id, "number": number, "user_id": self._caller.user_id}
        self._connection.execute(guesses.delete().filter_by(**key))
        self._connection.execute(
            guesses.insert(), key | {"pick": pick, "username": self._caller.username}
        )
        self._announce(Change("card", card.id))

    def lock(self, card: Card, number: int, *, locked: bool) -> Card:
        changed = Cards(self._scope).change(card, locked=locked)
        if number != self._next_number(card):
            raise card_moved_on()
        return changed

    def scoreboard(self, card: Card) -> Scoreboard:
        score, splits = Scores(self._scope).of(card), self._splits(card)
        query = card_games.select().where(card_games.c.card_id == card.id, _DECIDED)
        settled = [
            SettledGame(
                Result(row.result),
                Result(row.favourite) if row.favourite else None,
                splits[row.number],
            )
            for row in self._connection.execute(query)
        ]
        return Scoreboard(
            score, splits[score.next_number], standings(self._guessers(card), settled)
        )

    def _next_number(self, card: Card) -> int:
        return self._count(card_games, card_games.c.card_id == card.id) + 1

    def _splits(self, card: Card) -> defaultdict[int, Tally]:
        query = sa.select(guesses.c.number, sa.func.count(), _count(guesses.c.pick == Result.WIN))
        query = query.where(guesses.c.card_id == card.id).group_by(guesses.c.number)
        rows = self._connection.execute(query)
        return defaultdict(Tally, {number: Tally(wins, all_ - wins) for number, all_, wins in rows})

    def _guessers(self, card: Card) -> list[Guesser]:
        same_game = (card_games.c.card_id == card.id) & (card_games.c.number == guesses.c.number)
        query = sa.select(
            guesses.c.user_id,
            sa.func.max(guesses.c.username),
            _count(guesses.c.pick == card_games.c.result),
            sa.func.count(),
        ).join(card_games, same_game)
        query = query.where(guesses.c.card_id == card.id, _DECIDED).group_by(guesses.c.user_id)
        return [Guesser(*row) for row in self._connection.execute(query)]


def _count(condition: Condition) -> sa.ColumnElement[int]:
    return sa.func.count().filter(condition)
