"""The `record` option: a typed record, a saved one's name, or else the caller's default."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from commands.kit.context import Context
from commands.kit.phrases import quoted
from commands.kit.problems import UserError, saved_names
from core.errors import UnreadableResultsError
from core.models import History, Record
from core.names import DEFAULT_RECORD_NAME
from core.notation import parse_results
from core.text import fold, tidy

if TYPE_CHECKING:
    from core.store.records import Records


class NoGamesError(UserError):
    """The saved record is empty. Its words say how to start."""


@dataclass(frozen=True)
class Subject:
    name: str | None  # None for a typed record
    history: History


async def load_subject(ctx: Context, record: str | None) -> Subject:
    return await _load(ctx, record, lambda records, saved: records.history(saved))


async def load_totals(ctx: Context, record: str | None) -> Subject:
    """Like `load_subject`, but quicker: a saved record comes without the order of its games."""
    return await _load(ctx, record, lambda records, saved: History(records.tally(saved)))


async def suggest_records(ctx: Context, typed: str) -> list[str]:
    """The caller's records whose names hold what is typed so far, best match first."""
    wanted = fold(typed)
    names = await ctx.read(lambda records: records.names())
    matches = [name for name in names if wanted in fold(name)]
    return sorted(matches, key=lambda name: not fold(name).startswith(wanted))


def record_name(record: str | None) -> str:
    return tidy(record or "") or DEFAULT_RECORD_NAME


async def _load(
    ctx: Context, record: str | None, query: Callable[[Records, Record], History]
) -> Subject:
    name = record_name(record)
    try:
        return Subject(None, parse_results(name))
    except UnreadableResultsError:
        pass

    def read(records: Records) -> Subject:
        saved = records.find(name) if name == DEFAULT_RECORD_NAME else records.named(name)
        if saved and (history := query(records, saved)).tally.games:
            return Subject(saved.name, history)
        raise _no_games(
            ctx, name, [other for other in records.names() if fold(other) != fold(name)]
        )

    return await ctx.read(read)


def _no_games(ctx: Context, name: str, others: list[str]) -> NoGamesError:
    _ = ctx.language
    how_to_start = _(
        "Save your first with {add}, or type a record, as in {rate}",
        add=ctx.syntax.example("record add", result=_("win")),
        rate=ctx.syntax.example("rate", record="28-0"),
    )
    return NoGamesError(
        _("Your record {name} has no games yet.", name=quoted(_, name)),
        how_to_start,
        *saved_names(ctx, others),
    )
