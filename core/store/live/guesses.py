"""An audience's answers: its guesses on a live card, and its ballots in a poll."""

from collections import defaultdict
from collections.abc import Mapping

import sqlalchemy as sa

from core.errors import ShoritsuError
from core.limits import MAX_BALLOTS
from core.live.cards import Card, Scoreboard, card_moved_on
from core.live.standings import Guesser, SettledGame, standings
from core.models import Change, Result, Tally
from core.polls.model import Ballot, Poll
from core.store.expressions import among
from core.store.live.cards import Cards
from core.store.live.polls import Polls
from core.store.live.scores import Scores
from core.store.queries import Condition, Queries
from core.store.schema import card_games, guesses

_DECIDED = card_games.c.result != Result.DRAW
_BALLOT = "poll_id", "user_id", "username", "chance", "beta", "pick"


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
        self._put({"card_id": card.id, "number": number}, {"pick": pick})
        self._announce(Change("card", card.id))

    def cast(self, poll_id: int, **answer: float | str) -> Poll:
        """Answer a poll, with the fields of a `Ballot` that its kind uses."""
        poll = Polls(self._scope).still_open(poll_id)
        self._put({"poll_id": poll.id}, answer)
        if self.count(poll) > MAX_BALLOTS:
            raise ShoritsuError(
                "This card is full, with {limit:,} answers, so yours was not counted.",
                "Post a new one.",
                limit=MAX_BALLOTS,
            )
        self._announce(Change("poll", poll.id))
        return poll

    def count(self, poll: Poll) -> int:
        return self._count(guesses, guesses.c.poll_id == poll.id)

    def own(self, poll: Poll) -> Ballot | None:
        own = (guesses.c.poll_id == poll.id) & (guesses.c.user_id == self._caller.user_id)
        return next(iter(self._ballots(own)[poll.id]), None)

    def on(self, *polls: Poll) -> list[list[Ballot]]:
        """Everyone's, for each poll."""
        ballots = self._ballots(among(guesses.c.poll_id, (poll.id for poll in polls)))
        return [ballots[poll.id] for poll in polls]

    def forget(self) -> None:
        """Erase all of the caller's, of every kind."""
        own = guesses.c.user_id == self._caller.user_id
        query = sa.select(guesses.c.card_id, guesses.c.poll_id).distinct().where(own)
        for card_id, poll_id in self._connection.execute(query):
            self._announce(Change("card", card_id) if card_id else Change("poll", poll_id))
        self._erase(guesses, own)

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

    def _put(self, asked: Mapping[str, int], answer: Mapping[str, object]) -> None:
        """A member has one answer, which is their latest."""
        key = {**asked, "user_id": self._caller.user_id}
        self._connection.execute(guesses.delete().filter_by(**key))
        self._connection.execute(
            guesses.insert(), {**key, **answer, "username": self._caller.username}
        )

    def _ballots(self, which: Condition) -> defaultdict[int, list[Ballot]]:
        query = sa.select(*(guesses.c[name] for name in _BALLOT))
        ballots = defaultdict(list)
        for poll_id, *ballot in self._connection.execute(query.where(which)):
            ballots[poll_id].append(Ballot(*ballot))
        return ballots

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
