"""Splits one record, and compares its parts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from commands.compare.many import many_reply, side_of
from commands.compare.pair import pair_reply
from commands.compare.verdicts import Subjects
from commands.kit.context import Context
from commands.kit.options.columns import field_word, find_field
from commands.kit.paging import Paging
from commands.kit.reply import Reply
from commands.kit.subject import Subject
from commands.kit.wording.fitting import as_many_as_fit
from commands.kit.wording.phrases import shortened
from core.errors import ShoritsuError, Verbatim
from core.games.model import FIELDS, Field, GameColumns
from core.models import CarriedTotals, Record
from core.parsing.names import find_name
from core.plots.specs import MOST_INTERVAL_ROWS
from core.stats.splits import split_record

if TYPE_CHECKING:
    from core.store.transaction import Store

_ROOM_FOR_CHOICES = 1_200
_NOTED_ON_ADDING = Field.SIDE, Field.TAG, Field.OPPONENT
_PAIRINGS: dict[str, Subjects] = {
    Field.HALF: Subjects.HALVES,
    Field.SEASON: Subjects.PERIODS,
    Field.MONTH: Subjects.PERIODS,
    Field.DATE: Subjects.PERIODS,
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
        raise ShoritsuError(
            "Splitting by {column} leaves fewer than two groups.",
            "Choose another split, or take in more games.",
            column=word,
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
        paged = Paging(page, split.count, MOST_INTERVAL_ROWS)
        return many_reply(ctx, split, by, paged, label, notes)
    a, b = (side_of(_, part, by) for part in split.shown)
    return await pair_reply(ctx, a, b, _PAIRINGS.get(by, Subjects.GROUPS), label, notes)


def _typed(ctx: Context, subject: Subject, typed: str) -> _Games:
    _ = ctx.language
    if subject.history.sequence and find_field(typed) == Field.HALF:
        return Field.HALF, GameColumns(subject.history.sequence), []
    raise ShoritsuError(
        "A typed record can't be split by {column}.",
        "Name a saved record. Games typed in order, as in WLLWWW, can be split by {half}.",
        column=typed,
        half=field_word(_, Field.HALF),
    )


def _saved(ctx: Context, store: Store, subject: Subject, saved: Record, typed: str) -> _Games:
    record = store.records.by_id(saved.id)
    names = store.columns.names(record)
    by = find_name(typed, names) or find_field(typed)
    if by is None or by not in names:
        raise _no_such_split(ctx, typed, by, names)
    period = subject.span.period if subject.span else None
    games = store.columns.read(record, period, imported=by not in FIELDS)
    return by, games, [] if period else store.games.totals(record)


def _no_such_split(ctx: Context, typed: str, field: str | None, names: list[str]) -> ShoritsuError:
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
    return ShoritsuError(
        "This record has no {column} to split by.", *map(Verbatim, advice), column=typed
    )
