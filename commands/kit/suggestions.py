"""Autocomplete for the options that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from commands.kit.context import Context
from commands.kit.language import Language
from commands.kit.wording.phrases import record_label
from core.errors import ShoritsuError
from core.models import Caller, Record
from core.parsing.text import fold
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store


async def readable_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.may_read)


async def writable_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.may_write)


async def own_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.owns)


async def seasons(ctx: Context, typed: str) -> list[str]:
    """Those of the record that is filled in so far, newest first."""

    def read(store: Store) -> list[str]:
        with suppress(ShoritsuError):  # a half-typed record has nothing to offer
            record = store.records.named(ctx.filled.get("record") or ctx.filled.get("a"))
            return list(reversed(store.seasons.tallies(record)))
        return []

    return matching(await ctx.read(read), typed)


async def periods(ctx: Context, typed: str) -> list[str]:
    return matching([*usual_periods(ctx.language), *await seasons(ctx, "")], typed)


def usual_periods(_: Language) -> list[str]:
    return [
        _("today"),
        _("yesterday"),
        _("last 20"),
        _("this week"),
        _("this month"),
        _("this year"),
    ]


def matching(choices: Iterable[str], typed: str) -> list[str]:
    """Those that hold what is typed so far, best match first."""
    wanted = fold(typed)
    matches = [choice for choice in dict.fromkeys(choices) if wanted in fold(choice)]
    return sorted(matches, key=lambda choice: not fold(choice).startswith(wanted))


async def _records(
    ctx: Context, typed: str, allowed: Callable[[Caller, Record], bool]
) -> list[str]:
    def read(store: Store) -> list[str]:
        records = (record for record in store.records.visible() if allowed(ctx.caller, record))
        return matching((record_label(ctx, record) for record in records), typed)

    return await ctx.read(read)
