"""Gets a stored league's ratings as they were kept, or works them out and keeps them."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from commands.kit import LARGE, SMALL, Context
from commands.loading.subjects import no_games
from core.errors import ShoritsuError
from core.games.model import Games
from core.models import Record
from core.ratings.fixtures import LEAGUE_COLUMNS, League
from core.ratings.skills import EDITION, Skills

if TYPE_CHECKING:
    from core.store.transaction import Store

# Within these, a fit takes less time than a worker for long jobs takes to start.
_QUICK_BYTES, _QUICK_GAMES, _QUICK_ROUNDS, _QUICK_PLAYERS = 6_000_000, 12_000, 3_000, 500


async def packed_skills(ctx: Context, league: Record) -> bytes:
    """The league's ratings, for `Skills.unpack`. Each state of it is worked out once."""
    if kept := await ctx.read(lambda store: store.fits.of(store.records.by_id(league.id), EDITION)):
        return kept
    as_read, fit = await _fit_stored(ctx, league, [])
    if fit is None:
        raise await ctx.read(lambda store: no_games(ctx, store, league))
    with suppress(ShoritsuError):  # a busy database need not cost the caller their answer
        await ctx.write(lambda store: store.fits.keep(as_read, EDITION, fit))
    return fit


async def skills_without(ctx: Context, league: Record, *entry_ids: int | None) -> bytes | None:
    """The ratings with some entries left out, or None if they hold the league's only games."""
    _as_read, fit = await _fit_stored(ctx, league, [*filter(None, entry_ids)])
    return fit


async def _fit_stored(
    ctx: Context, league: Record, left_out: list[int]
) -> tuple[Record, bytes | None]:
    if league.size <= _QUICK_BYTES:
        return await _load_and_fit(ctx, league.id, left_out)
    return await ctx.run(_load_and_fit, league.id, left_out, size=LARGE)


async def _load_and_fit(
    ctx: Context, league_id: int, left_out: list[int]
) -> tuple[Record, bytes | None]:
    def read(store: Store) -> tuple[Record, Games]:
        league = store.records.by_id(league_id)
        return league, store.games.all_but(league, left_out, LEAGUE_COLUMNS)

    league, games = await ctx.read(read)
    if not games:
        return league, None
    quick = await ctx.run(_fit_if_quick, games, size=SMALL)
    return league, quick or await ctx.run(_fit, games, size=LARGE)


def _fit_if_quick(games: Games) -> bytes | None:
    if len(games) > _QUICK_GAMES:
        return None
    league = League.of(games)
    fixtures = league.fixtures
    rounds = sum(1 for stage in fixtures.stages() for _ in fixtures[stage].rounds())
    if rounds > _QUICK_ROUNDS or len(league.names) > _QUICK_PLAYERS:
        return None
    return Skills.of(league).pack()


def _fit(games: Games) -> bytes:
    return Skills.of(League.of(games)).pack()
