"""Autocomplete, from the league that is filled in or else from the server's records."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from commands.kit import Context
from commands.kit.declarations import Suggester
from commands.leaderboard.server import names_on_the_board
from commands.options import suggestions
from commands.options.suggestions import matching, players_of, terms, usual_periods
from core.errors import ShoritsuError
from core.models import Record

if TYPE_CHECKING:
    from core.store.transaction import Store

_RECORDS_SUGGESTED_FROM = 5


async def _players(ctx: Context, typed: str) -> list[str]:
    def read(store: Store) -> list[str]:
        records = _records(ctx, store)
        members = names_on_the_board(ctx, [one for one in records if not one.league])
        leagues = [one for one in records if one.league][:_RECORDS_SUGGESTED_FROM]
        return matching([*members, *players_of(store, leagues)], typed)

    return await ctx.read(read)


async def _periods(ctx: Context, typed: str) -> list[str]:
    def read(store: Store) -> list[str]:
        seasons = store.seasons.names(_records(ctx, store))
        return matching([*usual_periods(ctx.language), *reversed(seasons)], typed)

    return await ctx.read(read)


async def _terms(ctx: Context, typed: str) -> list[str]:
    return await ctx.read(
        lambda store: terms(ctx, store, _records(ctx, store)[:_RECORDS_SUGGESTED_FROM], typed)
    )


def _records(ctx: Context, store: Store) -> list[Record]:
    if not ctx.filled.get("record"):
        return store.records.of_server()
    with suppress(ShoritsuError):  # a half-typed name has nothing to offer
        return [store.records.named(ctx.filled["record"])]
    return []


SUGGESTERS: dict[str, Suggester] = {
    "record": suggestions.leagues,
    "period": _periods,
    "graded": _periods,
    "where": _terms,
    "player": _players,
    "opponent": _players,
}
