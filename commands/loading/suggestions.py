"""Autocomplete for names and sides, from whatever the other options name."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from commands.kit import Context
from commands.loading.leagues import players_of, visible_leagues
from commands.options.suggestions import LEAGUES_SUGGESTED_FROM, matching, recent_values
from commands.wording.phrases import record_label
from core.errors import ShoritsuError
from core.games.details import Field
from core.limits import MAX_NAME_LENGTH
from core.models import Record
from core.parsing.names import MENTION

if TYPE_CHECKING:
    from core.store.transaction import Store


async def names(ctx: Context, typed: str, *, of_opponents: bool = False) -> list[str]:
    """After a slash, it offers a partner."""
    first, slash, partial = typed.replace("／", "/").rpartition("/")

    def read(store: Store) -> list[str]:
        own = _own(ctx, store) if of_opponents else []
        names = [name for one in own for name in recent_values(store, one, Field.OPPONENT)]
        names += (players := players_of(store, _leagues(ctx, store)))
        if not ctx.filled.get("record"):
            names += (record_label(ctx, one) for one in store.records.visible() if not one.league)
        partners = (one for one in matching(players, partial) if slash and one != first.strip())
        pairs = (f"{first.strip()}/{partner}" for partner in partners)
        whole = (one for one in matching(names, typed) if not (slash and MENTION.fullmatch(one)))
        return [*(one for one in pairs if len(one) <= MAX_NAME_LENGTH), *whole]

    return await ctx.read(read)


async def opponents(ctx: Context, typed: str) -> list[str]:
    return await names(ctx, typed, of_opponents=True)


async def sides(ctx: Context, typed: str) -> list[str]:
    def read(store: Store) -> list[str]:
        records = _own(ctx, store) or _leagues(ctx, store)
        sides = (side for one in records for side in recent_values(store, one, Field.SIDE))
        return matching(sides, typed)

    return await ctx.read(read)


def _own(ctx: Context, store: Store) -> list[Record]:
    named = _filled(ctx, store, "a") or _filled(ctx, store, "record")
    return [record for record in named if not record.league]


def _leagues(ctx: Context, store: Store) -> list[Record]:
    if ctx.filled.get("record"):
        return [record for record in _filled(ctx, store, "record") if record.league]
    return visible_leagues(store)[:LEAGUES_SUGGESTED_FROM]


def _filled(ctx: Context, store: Store, option: str) -> list[Record]:
    with suppress(ShoritsuError):  # a player's name, or half of a record's, has nothing to offer
        return [store.records.named(typed)] if (typed := ctx.filled.get(option)) else []
    return []
