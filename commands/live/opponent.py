"""Finds the forecast that a card starts from, as /versus would."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from commands.kit.bouts import bout_between, is_typed, rating_in
from commands.kit.context import Context
from core.errors import ShoritsuError
from core.live.opponent import Opponent

if TYPE_CHECKING:
    from core.store.transaction import Store


@dataclass(frozen=True)
class Player:
    name: str
    record: str  # saved or typed
    where: str | None
    league: str | None


async def league_in(ctx: Context, record: str | None) -> str | None:
    def is_league(store: "Store") -> bool:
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
    bout = await bout_between(
        ctx, own, typed, league=player.league, side=side, where=player.where, strangers=True
    )
    person = not is_typed(typed) and rating_in(typed) is None
    return Opponent.of(bout.names[1], bout.contest, bout.side, person=person)
