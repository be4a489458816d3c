"""Finds the forecast that a card starts from, as /versus would."""

from dataclasses import dataclass
from functools import partial

from commands.kit import Context
from commands.loading.forecasts import bout_between, is_typed, rating_in
from commands.loading.leagues import plays_in, visible_leagues
from core.errors import ShoritsuError
from core.live.opponent import Opponent
from core.store.transaction import Store

_NO_GAMES = "0-0"


@dataclass(frozen=True)
class Player:
    name: str
    record: str  # saved or typed
    where: str | None
    league: str | None


async def league_in(ctx: Context, record: str | None) -> str | None:
    def is_league(store: Store) -> bool:
        found = store.records.find(record) if record else None
        return found is not None and found.league

    return record if await ctx.read(is_league) else None


async def opponent_for(ctx: Context, player: Player, typed: str, side: str) -> Opponent:
    if not typed:
        raise ShoritsuError(
            "A side counts only against an opponent.",
            "Give {option[opponent]} too, or leave {option[side]} out.",
        )
    # A typed tally says nothing about a name or a rating, but the player's own name or rating may.
    by_name = player.name and is_typed(player.record) and not is_typed(typed)
    own = player.name if by_name else player.record
    person = not is_typed(typed) and rating_in(typed) is None
    if person and not player.league and not await ctx.read(partial(_knows_either, own, typed)):
        tally = player.record if is_typed(player.record) else _NO_GAMES
        bout = await bout_between(ctx, tally, _NO_GAMES)
        return Opponent.of(typed, bout.contest, None, person=True)
    bout = await bout_between(
        ctx, own, typed, league=player.league, side=side, where=player.where, strangers=True
    )
    return Opponent.of(bout.names[1], bout.contest, bout.side, person=person)


def _knows_either(first: str, second: str, store: Store) -> bool:
    leagues = visible_leagues(store)
    return any(
        store.records.find(name) or any(plays_in(store, league, name) for league in leagues)
        for name in (first, second)
        if not is_typed(name)
    )
