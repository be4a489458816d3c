"""A live card's stored state, and the figures that it shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from core.accounts.model import Account
from core.errors import N_, ShoritsuError
from core.games.details import Details, Field
from core.games.selection import EVERYTHING, Selection
from core.live.standings import Standings
from core.models import DrawRule, History, Record, Result, Tally
from core.parsing.names import other_side, person_key, shows_shogi
from core.ratings.contest import Contest
from core.ratings.form import RecentGames, in_form
from core.stats.beta import Beta, Prior
from core.stats.estimate import Estimate, estimate
from core.stats.forecast import forecast_series
from core.stats.guessing import best_guess
from core.stats.streaks import Streak, find_streaks


class Link(StrEnum):
    """What a card has to do with a saved record."""

    NONE = "none"
    READS = "reads"  # it starts from the record, and leaves it as it is
    SAVES = "saves"


@dataclass(frozen=True)
class Opponent:
    """Who a card's games are against, and the forecast as it started. Its fields are stored."""

    name: str
    person: bool  # and not just a rating or a tally
    side: str | None  # the player's in the card's first game, if it counts. Then they alternate
    gaps: Sequence[float]  # these three are a `Contest`
    side_worth: Sequence[float]
    drawishness: float
    basis: str | None = None  # these three are a `Forecast`'s
    doubts: Sequence[tuple[str, int]] = ()
    is_shogi: bool = False

    def side_after(self, session: str) -> str | None:
        return (other_side(self.side) or None) if self.side and len(session) % 2 else self.side

    def after(self, unsaved: Tally, session: str) -> Contest:
        worth, spread = self.side_worth
        contest = Contest(self.gaps, ((-1) ** len(session) * worth, spread), self.drawishness)
        return contest.after(unsaved + Tally.of(session))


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
    unsaved: Tally = field(
        default_factory=Tally
    )  # of `series_start`, the games that are new evidence

    @property
    def details(self) -> Details:
        """What each game is saved with."""
        if self.opponent and self.opponent.person:
            return {Field.OPPONENT: self.opponent.name, **self.selection.details}
        return self.selection.details

    @property
    def is_shogi(self) -> bool:
        told = self.name, *self.details.values()
        return bool(self.opponent and self.opponent.is_shogi) or shows_shogi(*told)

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
class CardScore:
    """Where a card's games stand."""

    card: Card
    record: Record | None
    before: Tally  # the games from elsewhere
    overall: Tally
    latest: str  # the last games in order, whether scored on this card or not
    session: str
    account: Account | None = None  # its record's
    recent: RecentGames = field(default_factory=RecentGames)  # of a saved record
    earlier_chances: Sequence[float | None] = ()  # `chance` before each game, where it was kept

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
    def is_shogi(self) -> bool:
        name = self.record.name if self.record else None
        site = self.account.site if self.account else None
        return self.card.setup.is_shogi or shows_shogi(name, site)

    @property
    def before_last_game(self) -> Tally:
        return self.overall.without(Tally.of(self.session[-1:]))

    @property
    def streak(self) -> Streak:
        wins, losses = self.overall.counted(self.draw_rule.for_whole_games)
        if bool(wins) != bool(losses):  # then even totals have only one possible order
            return Streak(int(wins + losses), winning=bool(wins))
        return find_streaks(self.latest, self.draw_rule).current

    def estimate(self, rule: DrawRule) -> Estimate:
        """Against the usual opposition, as /rate and /predict give it."""
        setup = self.card.setup
        overall = estimate(self.overall, setup.prior, draw_rule=rule)
        return (
            overall
            if setup.opponent
            else replace(in_form(overall, self.recent), unsaved=setup.unsaved)
        )

    @cached_property
    def decisive_rate(self) -> Beta:
        """Draws void guesses and count for neither side in a series, whatever the draw rule."""
        return self.estimate(DrawRule.IGNORE).next_game

    @cached_property
    def contest(self) -> Contest | None:
        """The next game, if the card has an opponent."""
        setup = self.card.setup
        return setup.opponent.after(setup.unsaved, self.session) if setup.opponent else None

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
    def next_win(self) -> float:
        if self.contest:
            return self.contest.game().win
        return self.estimate(self.draw_rule).next_game.mean

    @property
    def chance(self) -> float:
        """The one that a broadcast follows."""
        return self.next_win if self.series_win is None else self.series_win

    @cached_property
    def series_win(self) -> float | None:
        first_to, series = self.card.setup.first_to, self.series
        if first_to is None:
            return None
        if self.contest:
            return self.contest.series(first_to, series)
        return forecast_series(self.decisive_rate, first_to, series.wins, series.losses).win

    @cached_property
    def running_scores(self) -> list[Tally]:
        """At the start and after each game. A series' end stops them, even if more were logged."""
        scores = [self.card.setup.series_start]
        for letter in self.session:
            if self.card.setup.first_to in (scores[-1].wins, scores[-1].losses):
                break
            scores.append(scores[-1] + Tally.of(letter))
        return scores

    @property
    def series(self) -> Tally:
        return replace(self.running_scores[-1], draws=0)

    @property
    def is_decided(self) -> bool:
        return self.card.setup.first_to in (self.series.wins, self.series.losses)


@dataclass(frozen=True)
class Scoreboard:
    score: CardScore
    split: Tally  # the guesses on the next game
    standings: Standings


def card_over() -> ShoritsuError:
    return ShoritsuError("That live card has ended.", "Start one with {command[live start]}.")


def card_stuck() -> ShoritsuError:
    return ShoritsuError(
        "I could not update your live card's message. The scores themselves are saved.",
        "In its channel, post it again with {command[live show]}, "
        "or close it with {command[live end]}.",
        "After 15 minutes with no press, I can edit only a public card, "
        "in a server where I have View Channel, Embed Links and Attach Files.",
    )


def card_moved_on() -> ShoritsuError:
    return ShoritsuError(
        "The card changed just before your press, so yours was not counted.",
        "It may have been a double tap, or another host. Check the card before pressing again.",
    )


class UnknownLinkError(ShoritsuError):
    wording = (
        N_("That link has been replaced or erased, or was not copied whole."),
        N_("Get your links with {command[live overlay]}."),
    )
