"""Gets a stored league's ratings with the least work: as kept, from a checkpoint, or afresh."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from commands.kit import LARGE, SMALL, Context
from commands.loading.subjects import no_games
from core.errors import ShoritsuError
from core.games.model import Games
from core.models import Record
from core.ratings.fixtures import LEAGUE_COLUMNS, League
from core.ratings.progress import Progress
from core.ratings.skills import EDITION, Skills
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store

# Within these, a fit takes less time than a worker for long jobs takes to start.
_QUICK_BYTES, _QUICK_GAMES, _QUICK_PLAYERS = 6_000_000, 1_000, 500
_UNSETTLED_GAMES = 200  # a checkpoint stops short of them, since a late confirmation lands there


@dataclass(frozen=True)
class _Fit:
    skills: bytes
    checkpoint: bytes | None  # if it is time for a new one


async def packed_skills(ctx: Context, league: Record) -> bytes:
    """For `Skills.unpack`. They are worked out once for each state of the league."""
    if kept := await ctx.read(lambda store: store.fits.of(store.records.by_id(league.id), EDITION)):
        return kept
    as_read, fit = await _fit_stored(ctx, league, None)
    if fit is None:
        raise await ctx.read(lambda store: no_games(ctx, store, league))
    with suppress(ShoritsuError):  # a busy database need not cost the caller their answer
        await ctx.write(lambda store: store.fits.keep(as_read, EDITION, fit.skills, fit.checkpoint))
    return fit.skills


async def skills_without(ctx: Context, league: Record, entry_id: int | None) -> bytes | None:
    """None if that entry holds the league's only games."""
    _as_read, fit = await _fit_stored(ctx, league, entry_id)
    return fit.skills if fit else None


async def _fit_stored(
    ctx: Context, league: Record, left_out: int | None
) -> tuple[Record, _Fit | None]:
    if league.size <= _QUICK_BYTES:
        return await _load_and_fit(ctx, league.id, left_out)
    return await ctx.run(_load_and_fit, league.id, left_out, size=LARGE)


async def _load_and_fit(
    ctx: Context, league_id: int, left_out: int | None
) -> tuple[Record, _Fit | None]:
    def read(store: Store) -> tuple[Record, Games, bytes | None]:
        league = store.records.by_id(league_id)
        games = store.games.all_but(league, left_out, LEAGUE_COLUMNS)
        return league, games, store.fits.checkpoint_of(league, EDITION)

    league, games, checkpoint = await ctx.read(read)
    if not games:
        return league, None
    saves = left_out is None and access.is_ladder(ctx.caller, league)
    quick = await ctx.run(_fit_if_quick, games, checkpoint, saves, size=SMALL)
    return league, quick or await ctx.run(_fit_afresh, games, saves, size=LARGE)


def _fit_if_quick(games: Games, checkpoint: bytes | None, saves: bool) -> _Fit | None:
    league = League.of(games)
    progress = Progress.resumed(checkpoint, league.fixtures)
    if len(games) - progress.played > _QUICK_GAMES or len(league.names) > _QUICK_PLAYERS:
        return None
    return _fit(league, progress, saves)


def _fit_afresh(games: Games, saves: bool) -> _Fit:
    return _fit(League.of(games), Progress(), saves)


def _fit(league: League, progress: Progress, saves: bool) -> _Fit:
    games, checkpoint = league.fixtures, None
    far_behind = len(games) - progress.played > 2 * _UNSETTLED_GAMES
    if saves and far_behind and len(league.names) <= _QUICK_PLAYERS:
        progress.advance(games, leaving=_UNSETTLED_GAMES)
        checkpoint = progress.saved(games)
    return _Fit(Skills.of(league, progress).pack(), checkpoint)
