"""The `record` option: which games a command is asked about."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from commands.kit import SMALL, Context
from commands.options.filters import filter_text
from commands.options.selecting import Asked, ButtonState, Chosen, choose
from commands.wording.estimates import EstimateView
from commands.wording.phrases import member_label, record_label
from core.clock import Clock
from core.errors import N_, ShoritsuError, Verbatim
from core.forecasts.model import FORECAST_COLUMNS
from core.games.details import PLAYERS, TEAMS, Field, value_key
from core.games.model import Games
from core.games.selection import EVERYTHING, Selection
from core.models import DrawRule, History, Record
from core.parsing.names import mention_of
from core.parsing.notation import may_name_a_record
from core.parsing.periods import LastGames
from core.parsing.terms import Term
from core.parsing.text import fold
from core.players.finding import find_player, plays_in
from core.players.model import Player, typed_history
from core.ratings.form import RecentGames, in_form
from core.records import access
from core.records.references import DEFAULT_RECORD_NAME, DEFAULT_RECORD_NAMES
from core.stats.beta import Prior
from core.stats.estimate import estimate
from core.stats.intervals import IntervalKind

if TYPE_CHECKING:
    from core.store.transaction import Store

    _Load = Callable[[Store, Record, Selection], "Subject"]


class NoGamesError(ShoritsuError):
    """The saved record is empty, or is in the period asked about."""


class WhoseGamesError(ShoritsuError):
    """A league has a win rate only for each of its players."""


@dataclass(frozen=True)
class Subject:
    history: History
    record: Record | None = None  # None for a typed record
    name: str | None = None
    chosen: Chosen = field(default_factory=Chosen)
    games: Games = field(default_factory=Games)  # from `load_games`, with the columns asked for

    @property
    def label(self) -> str | None:
        return " · ".join(filter(None, [self.name, self.chosen.label])) or None

    def is_also(self, other: Subject) -> bool:
        """Whether both are one saved record, or one player of a league."""
        own, others = (
            (
                one.record,
                {value_key(*pair, one.games.who) for pair in one.chosen.selection.details.items()},
            )
            for one in (self, other)
        )
        return self.record is not None and own == others

    @property
    def notes(self) -> list[str]:
        return list(self.chosen.notes)

    @property
    def folded_notes(self) -> list[str]:
        """For a reply that keeps the offer of a better period in view."""
        return [note for note in self.chosen.notes if note not in self.chosen.offers]

    @property
    def draw_rule(self) -> DrawRule:
        return self.record.draw_rule if self.record else DrawRule.IGNORE

    def prior(self, beta: float | None = None, mean: float = Prior.mean) -> Prior:
        return Prior.of(self.record, beta, mean)

    def view(
        self,
        ctx: Context,
        prior: Prior | None = None,
        mass: float = 0.95,
        kind: IntervalKind = "central",
        draw_rule: DrawRule | None = None,
    ) -> EstimateView:
        """Over all of the games alike. For the chance in the next game, see `with_form`."""
        tally, rule = self.history.tally, draw_rule or self.draw_rule
        result = estimate(tally, prior or self.prior(), mass, kind, rule)
        return EstimateView(ctx.language, result, self.label)


async def with_form(
    ctx: Context, subject: Subject, view: EstimateView, *, typed_too: bool = False
) -> EstimateView:
    """If a saved record's form has changed, the next game's chance goes by that."""
    if not (subject.games and (subject.record or typed_too)):
        return view
    return view.given(
        await ctx.run(in_form, view.estimate, RecentGames.of(subject.games), size=SMALL)
    )


def view_now(
    ctx: Context, store: Store, record: Record, rule: DrawRule | None = None
) -> EstimateView:
    """As /rate would give it, for a reply about a change to the record."""
    games = store.games.recent(record, EVERYTHING, [Field.OPPONENT_RATING])
    view = Subject(games.history, record, record_label(ctx, record)).view(ctx, draw_rule=rule)
    return view.given(in_form(view.estimate, RecentGames.of(games)))


def whole_record(ctx: Context, store: Store, record: Record) -> Subject:
    """A saved record's totals, for a reply about a change to it."""
    return Subject(History(store.results.tally(record)), record, record_label(ctx, record))


async def load_recent(
    ctx: Context, record: str | Player | None, asked: Asked, *, in_order: bool = False
) -> Subject:
    """With the latest games. Its history has only the totals of the rest, unless `in_order`."""

    def load(store: Store, saved: Record, selection: Selection) -> Subject:
        games = store.games.recent(saved, selection, FORECAST_COLUMNS)
        whole = store.games.load(saved, selection, ()) if in_order else games
        return Subject(whole.history, games=games)

    return await _load(ctx, record, asked, load)


async def load_games(
    ctx: Context,
    record: str | Player | Record | None,
    asked: Asked | ButtonState,
    pick: Callable[[list[str]], Collection[str]],
) -> Subject:
    """`pick` is given a saved record's columns, and chooses those to load."""

    def load(store: Store, saved: Record, selection: Selection) -> Subject:
        games = store.games.load(saved, selection, pick(store.games.columns(saved)))
        return Subject(games.history, games=games)

    return await _load(ctx, record, asked, load)


async def stored_size(ctx: Context, *records: str | Player | None) -> int:
    """The size of a job that loads the games of these `record` options."""

    def size(store: Store) -> int:
        players = (
            find_player(store, one or "") if not isinstance(one, Player) else one for one in saved
        )
        return sum(player.record.size for player in players if player.record)

    saved = [one for one in records if not _typed_alone(one)]
    return await ctx.read(size) if saved else 0


def typed_subject(ctx: Context, history: History, asked: Asked, name: str = "") -> Subject:
    if asked.where:
        raise ShoritsuError(
            "A typed record has no details to choose games by.",
            "Leave {option[where]} out, or name a saved record.",
        )
    selection = asked.read(Clock(ctx.caller.likely_zone))
    games, label = Games(history.sequence), name or None
    if not selection:
        return Subject(history, name=label, games=games)
    if isinstance(selection.period, LastGames) and history.sequence:
        games = selection.of(games)
        return Subject(games.history, None, label, Chosen.of(ctx.language, selection), games)
    raise ShoritsuError(
        "A typed record has no dates or seasons, and totals have no last games.",
        "Leave {option[period]} out, or name a saved record.",
    )


def two_records() -> ShoritsuError:
    return ShoritsuError(
        "You gave both counts and a record, and I can't tell which to use.",
        "Give either {option[wins]} and {option[losses]}, or {option[record]}. "
        "To label the counts, use {option[name]}.",
    )


def saved_record(ctx: Context, store: Store, typed: str | None) -> Record:
    """Like `Records.named`, but someone who has saved nothing yet is told how to start."""
    if fold(typed or "") in ("", *DEFAULT_RECORD_NAMES) and not store.records.find(typed):
        raise no_games(ctx, store, None)
    return store.records.named(typed)


def no_games(ctx: Context, store: Store, record: Record | None) -> NoGamesError:
    _ = ctx.language
    name = record_label(ctx, record) if record else _(DEFAULT_RECORD_NAME)
    if record and access.is_ladder(ctx.caller, record):
        return NoGamesError(
            "The record {name} has no games yet.",
            "Report one with {command[match]}. A win counts once the opponent confirms it.",
            name=name,
        )
    others = [record_label(ctx, other) for other in store.records.visible() if other != record]
    return NoGamesError(
        "The record {name} has no games yet.",
        "Save your first with {add}, or type a record, as in {rate}",
        "Saved records: {existing}",
        existing=others,
        name=name,
        add=Verbatim(ctx.syntax.example("record add", result=_("win"))),
        rate=Verbatim(ctx.syntax.example("rate", record="28-0")),
    )


def none_chosen(ctx: Context, store: Store, record: Record, chosen: Chosen) -> NoGamesError:
    if not (chosen.selection and store.results.tally(record).games):
        return no_games(ctx, store, record)
    if chosen.selection.terms:
        cause = N_("{name} has no games that fit ({chosen}).")
        advice = N_("Ask for less in {option[where]} or {option[period]}.")
    else:
        cause = N_("{name} has no games in that period ({chosen}).")
        advice = N_("Try a longer one, or leave {option[period]} out.")
    facts = {"name": record_label(ctx, record), "chosen": Verbatim(chosen.label)}
    return NoGamesError(cause, advice, *map(Verbatim, chosen.notes), **facts)


def whose_games(ctx: Context, store: Store, league: Record, chosen: Chosen) -> ShoritsuError:
    latest = store.games.latest(league, 1, PLAYERS)
    if not len(latest):
        return no_games(ctx, store, league)
    [player] = latest.column(Field.PLAYER)
    return WhoseGamesError(
        "{name} is a league, with {games:,} games between its players.",
        "Choose one player in {option[where]}, as in {example}",
        "{command[leaderboard]} ranks them all.",
        name=record_label(ctx, league),
        games=store.results.tally(league, chosen.selection).games,
        example=Verbatim(filter_text(ctx.language, [Term(Field.PLAYER, "=", (player,))])),
    )


async def _load(
    ctx: Context, record: str | Player | Record | None, asked: Asked | ButtonState, load: _Load
) -> Subject:
    """A button has the record itself and what it kept, where a command has what was typed."""

    def read(store: Store) -> Subject:
        player = Player(record=record) if isinstance(record, Record) else record
        if not isinstance(player, Player):
            player = find_player(store, player or "")
        if player.typed and isinstance(asked, Asked):
            return typed_subject(ctx, player.typed, asked, player.name)
        text = record if isinstance(record, str) else player.name
        saved, team = player.record or saved_record(ctx, store, text), player.team
        chosen, name = choose(ctx, store, [saved], asked), record_label(ctx, saved)
        if saved.league and not (team or chosen.selection.player):
            team = (mention_of(ctx.caller.user_id),)
            if not plays_in(store, saved, team[0]):
                raise whose_games(ctx, store, saved, chosen)
        if team:
            seats = (Term(seat, "=", (one,)) for seat, one in zip(TEAMS[0], team, strict=False))
            terms = *chosen.selection.terms, *seats
            chosen = replace(chosen, selection=replace(chosen.selection, terms=terms))
            name = member_label(saved, "/".join(team))
        subject = load(store, saved, chosen.selection)
        if not subject.history.tally.games:
            raise none_chosen(ctx, store, saved, chosen)
        return replace(subject, record=saved, name=name, chosen=chosen)

    if isinstance(asked, Asked) and (player := _typed_alone(record)) and player.typed:
        return typed_subject(ctx, player.typed, asked, player.name)
    return await ctx.read(read)


def _typed_alone(record: str | Player | Record | None) -> Player | None:
    """Results that need no look in the store, as no record can have such a name."""
    if isinstance(record, str):
        history = None if may_name_a_record(record) else typed_history(record)
        return Player(typed=history) if history else None
    return record if isinstance(record, Player) and record.typed else None
