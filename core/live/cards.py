"""A live card's stored state, and the figures that it shows."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from core.accounts.model import Account
from core.games.details import Details, Field
from core.games.selection import EVERYTHING, Selection
from core.live.opponent import Opponent
from core.live.standings import Standings
from core.models import DrawRule, History, Record, Result, Tally
from core.parsing.names import person_key
from core.ratings.contest import Contest
from core.stats.beta import Beta, Prior
from core.stats.forecast import forecast_series
from core.stats.guessing import best_guess
from core.stats.streaks import Streak, find_streaks


class Link(StrEnum):
    """What a card has to do with a saved record."""

    NONE = "none"
    READS = "reads"  # it starts from the record, which its host may not change
    SAVES = "saves"


@dataclass(frozen=True)
class Setup:
    """What the host chose."""

    language: str
    name: str | None
    start: History  # typed; a saved record is read afresh, so that deleting it leaves no copy
    prior: Prior
    first_to: int | None
    series_start: Tally
    hidden: bool  # from everyone but the host
    selection: Selection = EVERYTHING  # of a saved record's games, by their details alone
    opponent: Opponent | None = None

    @property
    def details(self) -> Details:
        """What each game is saved with."""
        if self.opponent and self.opponent.person:
            return {Field.OPPONENT: self.opponent.name, **self.selection.details}
        return self.selection.details

    def admits(self, details: Details) -> bool:
        """Whether a game saved elsewhere meets the filter, and names no other opponent."""
        named = (one.get(Field.OPPONENT) for one in (self.details, details))
        opponents = {person_key(name) for name in named if name}
        return len(opponents) < 2 and self.selection.admits(details)


@dataclass(frozen=True)
class Card:
    id: int
    host_id: int
    server_id: int | None
    channel_id: int
    setup: Setup
    link: Link
    record_id: int | None  # None also once the record is deleted
    last_entry_id: int | None  # the record's, when the card started
    version: int  # rises with each score and undo, so that two presses on one state count once
    posting: int  # rises each time that the card is posted
    message_id: int | None  # of the latest posting
    locked: bool
    ended: bool
    started_at: int = 0


@dataclass(frozen=True)
class Score:
    """Where a card's games stand."""

    card: Card
    record: Record | None
    before: Tally  # the games from elsewhere
    overall: Tally
    latest: str  # the last games in order, whether scored on this card or not
    session: str
    account: Account | None = None  # its record's

    @property
    def draw_rule(self) -> DrawRule:
        return self.record.draw_rule if self.record else DrawRule.IGNORE

    @property
    def lost_its_record(self) -> bool:
        return self.card.link is not Link.NONE and self.record is None

    @property
    def next_number(self) -> int:
        return len(self.session) + 1

    @property
    def before_last_game(self) -> Tally:
        return self.overall.without(Tally.of(self.session[-1:]))

    @property
    def streak(self) -> Streak:
        wins, losses = self.overall.counted(self.draw_rule.for_whole_games)
        if bool(wins) != bool(losses):  # then even totals have only one possible order
            return Streak(int(wins + losses), winning=bool(wins))
        return find_streaks(self.latest, self.draw_rule).current

    @property
    def decisive_rate(self) -> Beta:
        """Draws void guesses and count for neither side in a series, whatever the draw rule."""
        return self.card.setup.prior.distribution.after(self.overall, DrawRule.IGNORE)

    @cached_property
    def contest(self) -> Contest | None:
        """The next game, if the card has an opponent."""
        opponent = self.card.setup.opponent
        return opponent.after(self.session) if opponent else None

    @property
    def favourite(self) -> Result | None:
        win, loss = self.decisive_rate.a, self.decisive_rate.b
        if self.contest:
            game = self.contest.game()
            win, loss = round(game.win, 9), round(game.loss, 9)
        return None if win == loss else Result.WIN if win > loss else Result.LOSS

    @property
    def ceiling(self) -> float:
        """The share of guesses that knowing the true chance would get right."""
        if self.contest:
            return self.contest.ceiling()
        return 1 - best_guess(self.decisive_rate).bayes_error

    @property
    def series_win(self) -> float | None:
        first_to, series = self.card.setup.first_to, self.series
        if first_to is None:
            return None
        if self.contest:
            return self.contest.series(first_to, series)
        return forecast_series(self.decisive_rate, first_to, series.wins, series.losses).win

    @property
    def series(self) -> Tally:
        """It stops where either side reached the target, even if play went on."""
        score = self.card.setup.series_start
        for letter in self.session:
            if self.card.setup.first_to in (score.wins, score.losses):
                break
            score += Tally.of(letter)
        return Tally(score.wins, score.losses)


@dataclass(frozen=True)
class Scoreboard:
    score: Score
    split: Tally  # the guesses on the next game
    standings: Standings
