"""Compares one record with another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commands.compare.contenders import LONGEST_NAME, Contender
from commands.compare.pair import pair_reply
from commands.compare.verdicts import Subjects
from commands.kit.context import Context
from commands.kit.reply import Reply
from commands.kit.subject import Subject, load_totals
from commands.kit.wording.phrases import shortened
from core.errors import ShoritsuError, UnreadableResultsError
from core.games.model import Field, GameColumns
from core.parsing.notation import parse_results
from core.parsing.text import tidy
from core.ratings.performance import Performance, performance

if TYPE_CHECKING:
    from core.store.transaction import Store


async def compare_records(
    ctx: Context, a: str, b: str, period: str | None, beta: float | None
) -> Reply:
    _ = ctx.language
    # Beside a saved record, a typed one is a yardstick that the period leaves whole.
    both_typed = _is_typed(a) and _is_typed(b)
    first, second = [
        await load_totals(ctx, each, period if both_typed or not _is_typed(each) else None)
        for each in (a, b)
    ]
    if first.record and first.record == second.record:
        raise ShoritsuError(
            "Both of those are the record {name}.",
            "Name another in {option[b]}, or split this one with {option[by]}.",
            name=first.name or "",
        )
    names = [
        shortened(each.name or letter, LONGEST_NAME)
        for each, letter in ((first, "A"), (second, "B"))
    ]
    if names[0].casefold() == names[1].casefold():  # as when only their owners' names differ
        names = [f"{names[0]} (A)", f"{names[1]} (B)"]
    sides = [
        Contender(
            name,
            each.name,
            each.view(ctx, each.prior(beta)).estimate,
            await _performance(ctx, each),
        )
        for name, each in zip(names, (first, second), strict=True)
    ]
    label = None
    if first.label or second.label:
        ends = [shortened(each.name or name, 60) for each, name in ((first, "A"), (second, "B"))]
        label = _("{first} vs {second}", first=ends[0], second=ends[1])
        if span := first.span or second.span:
            label += f" · {span.label}"
    notes = list(dict.fromkeys([*first.notes, *second.notes]))
    return await pair_reply(ctx, sides[0], sides[1], Subjects.RECORDS, label, notes)


def _is_typed(record: str) -> bool:
    try:
        parse_results(tidy(record))
    except UnreadableResultsError:
        return False
    return True


async def _performance(ctx: Context, subject: Subject) -> Performance | None:
    saved = subject.record
    if saved is None:
        return None

    def read(store: Store) -> GameColumns | None:
        record = store.records.by_id(saved.id)
        if Field.OPPONENT_RATING not in store.columns.names(record):
            return None
        period = subject.span.period if subject.span else None
        return store.columns.read(record, period, imported=False)

    games = await ctx.read(read)
    return await ctx.backend.crunch(_rate, games) if games else None


def _rate(games: GameColumns) -> Performance | None:
    return performance(games.rated(range(len(games.results))))
