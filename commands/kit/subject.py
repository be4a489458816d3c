"""The `record` and `period` options: which games a command is asked about."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from commands.kit.context import Context
from commands.kit.options.times import Span, read_span
from commands.kit.wording.estimates import EstimateView
from commands.kit.wording.phrases import record_label
from core.errors import ShoritsuError, UnreadableResultsError, Verbatim
from core.models import DrawRule, History, Record
from core.parsing.notation import parse_results
from core.parsing.periods import LastGames, Period
from core.parsing.text import fold, tidy
from core.records.references import DEFAULT_RECORD_NAME
from core.stats.beta import Prior
from core.stats.estimate import estimate
from core.stats.intervals import IntervalKind

if TYPE_CHECKING:
    from core.store.transaction import Store

    _Query = Callable[[Store, Record, Period | None], History]


class NoGamesError(ShoritsuError):
    """The saved record is empty, or is in the period asked about."""


@dataclass(frozen=True)
class Subject:
    history: History
    record: Record | None = None  # None for a typed record
    name: str | None = None
    span: Span | None = None

    @property
    def label(self) -> str | None:
        parts = [self.name, self.span.label if self.span else None]
        return " · ".join(filter(None, parts)) or None

    @property
    def notes(self) -> list[str]:
        return list(self.span.notes) if self.span else []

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


async def load_subject(ctx: Context, record: str | None, period: str | None = None) -> Subject:
    return await _load(ctx, record, period, lambda store, *which: store.results.history(*which))


async def load_totals(ctx: Context, record: str | None, period: str | None = None) -> Subject:
    """Like `load_subject`, but quicker: a saved record comes without the order of its games."""
    return await _load(
        ctx, record, period, lambda store, *which: History(store.results.tally(*which))
    )


def typed_subject(ctx: Context, history: History, period: str | None) -> Subject:
    span = read_span(ctx, period)
    if span is None:
        return Subject(history)
    if isinstance(span.period, LastGames) and history.sequence:
        return Subject(History(sequence=history.sequence[-span.period.count :]), span=span)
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


async def _load(ctx: Context, record: str | None, period: str | None, query: _Query) -> Subject:
    try:
        return typed_subject(ctx, parse_results(tidy(record or "")), period)
    except UnreadableResultsError:
        pass

    def read(store: Store) -> Subject:
        saved = saved_record(ctx, store, record)
        subject = Subject(History(), saved, record_label(ctx, saved))
        span = read_span(ctx, period, (store, saved))
        history = query(store, saved, span.period if span else None)
        if history.tally.games:
            return replace(subject, history=history, span=span)
        if span and store.results.tally(saved).games:
            raise _none_within(record_label(ctx, saved), span)
        raise no_games(ctx, store, saved)

    return await ctx.read(read)


def _none_within(name: str, span: Span) -> NoGamesError:
    return NoGamesError(
        "{name} has no games in that period ({period}).",
        "Try a longer one, or leave {option[period]} out.",
        *map(Verbatim, span.notes),
        name=name,
        period=Verbatim(span.label),
    )
