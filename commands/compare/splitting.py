"""Splits one record, and compares its parts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from commands.compare.many import many_reply, side_of
from commands.compare.pair import pair_reply
from commands.compare.verdicts import Pairing
from commands.kit.columns import field_word, find_column, find_field
from commands.kit.context import Context
from commands.kit.fitting import as_many_as_fit
from commands.kit.paging import Page
from commands.kit.phrases import quoted, shortened
from commands.kit.problems import UserError
from commands.kit.reply import Reply
from commands.kit.subject import Subject
from core.columns import FIELDS, Field, GameColumns
from core.models import CarriedTotals, Record
from core.plots.specs import MOST_INTERVAL_ROWS
from core.stats.splits import split_record

if TYPE_CHECKING:
    from core.store.transaction import Store

_ROOM_FOR_CHOICES = 1_200
_NOTED_ON_ADDING = Field.SIDE, Field.TAG, Field.OPPONENT
_PAIRINGS: dict[str, Pairing] = {
    Field.HALF: Pairing.HALVES,
    Field.SEASON: Pairing.PERIODS,
    Field.MONTH: Pairing.PERIODS,
    Field.DATE: Pairing.PERIODS,
}

_Games = tuple[str, GameColumns, Sequence[CarriedTotals]]  # led by the column to split by


async def compare_parts(
    ctx: Context, subject: Subject, typed: str, beta: float | None, page: int
) -> Reply:
    _, saved = ctx.language, subject.record
    if saved:
        by, games, totals = await ctx.read(lambda store: _saved(ctx, store, subject, saved, typed))
    else:
        by, games, totals = _typed(ctx, subject, typed)
    prior, rule = subject.prior(beta), subject.draw_rule
    split = await ctx.backend.crunch(
        split_record, games, totals, by, prior, rule, page, MOST_INTERVAL_ROWS
    )
    word = field_word(_, by)
    if split.count < 2:
        raise UserError(
            _("Splitting by {column} leaves fewer than two groups.", column=quoted(_, word)),
            _("Choose another split, or take in more games."),
        )

    notes = [*subject.notes]
    if split.left_out:
        notes.append(
            _.plural(
                "{count} game is in no group, so it is left out.",
                "{count} games are in no group, so they are left out.",
                split.left_out,
            )
        )
    heading = _("by {column}", column=shortened(word, 24))
    label = " · ".join(filter(None, [subject.label, heading]))
    if split.count > 2:
        paged = Page(page, split.count, MOST_INTERVAL_ROWS)
        return many_reply(ctx, split, by, paged, label, notes)
    a, b = (side_of(_, part, by) for part in split.shown)
    return await pair_reply(ctx, a, b, _PAIRINGS.get(by, Pairing.GROUPS), label, notes)


def _typed(ctx: Context, subject: Subject, typed: str) -> _Games:
    _ = ctx.language
    if subject.history.sequence and find_field(typed) == Field.HALF:
        return Field.HALF, GameColumns(subject.history.sequence), []
    raise UserError(
        _("A typed record can't be split by {column}.", column=quoted(_, typed)),
        _(
            "Name a saved record. Games typed in order, as in WLLWWW, can be split by {half}.",
            half=quoted(_, field_word(_, Field.HALF)),
        ),
    )


def _saved(ctx: Context, store: Store, subject: Subject, saved: Record, typed: str) -> _Games:
    record = store.records.by_id(saved.id)
    names = store.columns.names(record)
    by = find_column(typed, names) or find_field(typed)
    if by is None or by not in names:
        raise _no_such_split(ctx, typed, by, names)
    period = subject.span.period if subject.span else None
    games = store.columns.read(record, period, imported=by not in FIELDS)
    return by, games, [] if period else store.games.totals(record)


def _no_such_split(ctx: Context, typed: str, field: str | None, names: list[str]) -> UserError:
    _ = ctx.language
    advice = []
    if names:
        choices = as_many_as_fit(_, [field_word(_, name) for name in names], _ROOM_FOR_CHOICES)
        advice.append(_("Choose one of: {choices}", choices=choices))
    if field in _NOTED_ON_ADDING or not names:
        advice.append(
            _(
                "To note a game's side, tag or opponent, use those options of {add}.",
                add=ctx.syntax.command("record add"),
            )
        )
    return UserError(
        _("This record has no {column} to split by.", column=quoted(_, typed)), *advice
    )
