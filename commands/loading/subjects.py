"""The `record` option: which games a command is asked about."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from commands.kit import Context
from commands.options.filters import filter_text
from commands.options.selecting import Asked, ButtonState, Chosen, choose
from commands.wording.estimates import EstimateView
from commands.wording.phrases import member_label, record_label
from core.clock import Clock
from core.errors import N_, ShoritsuError, UnreadableResultsError, Verbatim
from core.games.details import PLAYERS, Field
from core.games.model import Games
from core.games.selection import Selection
from core.models import DrawRule, History, Record
from core.parsing.names import mention_of
from core.parsing.notation import parse_results
from core.parsing.periods import LastGames
from core.parsing.terms import Term
from core.parsing.text import fold, tidy
from core.records import access
from core.records.references import DEFAULT_RECORD_NAME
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
        own, others = ((one.record, one.chosen.selection.player) for one in (self, other))
        return self.record is not None and own == others

    @property
    def notes(self) -> list[str]:
        return list(self.chosen.notes)

    @property
    def draw_rule(self) -> DrawRule:
        return self.record.draw_rule if self.record else DrawRule.IGNORE

    def prior(self, beta: float | None = None, mean: float = Prior.mean) -> Prior:
        """With no `beta`, the record's own or else the usual one."""
        return Prior(beta or (self.record and self.record.beta) or Prior.beta, mean)

    def view(
        self,
        ctx: Context,
        prior: Prior | None = None,
        mass: float = 0.95,
        kind: IntervalKind = "central",
        draw_rule: DrawRule | None = None,
    ) -> EstimateView:
        tally, rule = self.history.tally, draw_rule or self.draw_rule
        result = estimate(tally, prior or self.prior(), mass, kind, rule)
        return EstimateView(ctx.language, result, self.label)


def whole_record(ctx: Context, store: Store, record: Record) -> Subject:
    """A saved record's totals, for a reply about a change to it."""
    return Subject(History(store.results.tally(record)), record, record_label(ctx, record))


async def load_totals(
    ctx: Context, record: str | None, period: str | None = None, where: str | None = None
) -> Subject:
    """The quickest way: a saved record comes without the order of its games."""

    def load(store: Store, saved: Record, selection: Selection) -> Subject:
        if saved.league:
            return Subject(store.games.load(saved, selection, ()).history)
        return Subject(History(store.results.tally(saved, selection)))

    return await _load(ctx, record, Asked.of(ctx, period, where), load)


async def load_subject(
    ctx: Context, record: str | None, period: str | None = None, where: str | None = None
) -> Subject:
    def load(store: Store, saved: Record, selection: Selection) -> Subject:
        if saved.league:
            return Subject(store.games.load(saved, selection, ()).history)
        return Subject(store.results.history(saved, selection))

    return await _load(ctx, record, Asked.of(ctx, period, where), load)


async def load_games(
    ctx: Context,
    record: str | Record | None,
    asked: Asked | ButtonState,
    pick: Callable[[list[str]], Collection[str]],
) -> Subject:
    """`pick` is given a saved record's columns, and chooses those to load."""

    def load(store: Store, saved: Record, selection: Selection) -> Subject:
        games = store.games.load(saved, selection, pick(store.games.columns(saved)))
        return Subject(games.history, games=games)

    return await _load(ctx, record, asked, load)


async def stored_size(ctx: Context, *records: str | None) -> int:
    """The size of a job that loads the games of these `record` options."""

    def size(store: Store) -> int:
        return sum(record.size for record in map(store.ladders.record_behind, names) if record)

    names = [typed for typed in records if not typed_history(typed)]
    return await ctx.read(size) if names else 0


def typed_history(record: str | None) -> History | None:
    """None for what may be the name of a saved record."""
    try:
        return parse_results(tidy(record or ""))
    except UnreadableResultsError:
        return None


def typed_subject(ctx: Context, history: History, asked: Asked) -> Subject:
    if asked.where:
        raise ShoritsuError(
            "A typed record has no details to choose games by.",
            "Leave {option[where]} out, or name a saved record.",
        )
    selection = asked.read(Clock(ctx.caller.likely_zone))
    games = Games(history.sequence)
    if not selection:
        return Subject(history, games=games)
    if isinstance(selection.period, LastGames) and history.sequence:
        games = selection.of(games)
        return Subject(games.history, chosen=Chosen.of(ctx.language, selection), games=games)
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
    if fold(typed or "") in ("", DEFAULT_RECORD_NAME) and not store.records.find(typed):
        raise no_games(ctx, store, None)
    return store.records.named(typed)


def no_games(ctx: Context, store: Store, record: Record | None) -> NoGamesError:
    _ = ctx.language
    name = record_label(ctx, record) if record else DEFAULT_RECORD_NAME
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
    ctx: Context, record: str | Record | None, asked: Asked | ButtonState, load: _Load
) -> Subject:
    """A button has the record itself and what it kept, where a command has what was typed."""
    if isinstance(record, str) and isinstance(asked, Asked) and (history := typed_history(record)):
        return typed_subject(ctx, history, asked)

    def read(store: Store) -> Subject:
        saved, member = (record, None) if isinstance(record, Record) else _find(ctx, store, record)
        chosen, name = choose(ctx, store, [saved], asked), record_label(ctx, saved)
        if saved.league and (member or not chosen.selection.player):
            member = member or mention_of(ctx.caller.user_id)
            if not store.ladders.seats(saved, member):
                raise whose_games(ctx, store, saved, chosen)
            terms = *chosen.selection.terms, Term(Field.PLAYER, "=", (member,))
            chosen = replace(chosen, selection=replace(chosen.selection, terms=terms))
            name = member_label(saved, member)
        subject = load(store, saved, chosen.selection)
        if not subject.history.tally.games:
            raise none_chosen(ctx, store, saved, chosen)
        return replace(subject, record=saved, name=name, chosen=chosen)

    return await ctx.read(read)


def _find(ctx: Context, store: Store, typed: str | None) -> tuple[Record, str | None]:
    """A record, or a league and the member whose games in it are meant."""
    return store.ladders.member_named(typed or "") or (saved_record(ctx, store, typed), None)
