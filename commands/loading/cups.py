"""Works out how a server's tournament stands, its odds, and how they came to be that."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from commands.kit import SMALL, Context
from commands.kit.buttons import stamp
from commands.loading.skills import packed_skills, skills_without
from core.club.ladders import ladder_named
from core.errors import ShoritsuError
from core.forecasts.lineup import Lineup
from core.games.cups import Cup, Entrant
from core.models import History
from core.players.model import Player
from core.ratings.skills import EDITION, Skills
from core.tournaments.model import Tournament
from core.tournaments.odds import Odds, odds_of
from core.tournaments.progress import Progress, unplayed

if TYPE_CHECKING:
    from core.store.transaction import Store

_SIZE_OF_A_FIXTURE = 5_000  # so that a job of over 200 is a long one
_MOST_MOMENTS = 16  # in a history, each of which needs the league's ratings as they then were


async def running_odds(ctx: Context, league: str | None = None) -> Odds | None:
    """The title odds of the tournament in the caller's server. None if it has none, or no draw yet.

    Members go by their mentions. The odds change only with a `Change("record", …)` of its league.
    """
    cup = await ctx.read(lambda store: cup_here(store, league))
    if cup is None or cup.since is None:
        return None
    progress = await progress_of(ctx, cup)
    return await odds_for(ctx, progress.tournament, await lineup_now(ctx, cup))


def cup_here(store: "Store", typed: str | None) -> Cup | None:
    """The named league's, or else the default league's before any other's."""
    if store.caller.server_id is None:
        return None
    leagues = [*filter(None, [ladder_named(store, typed)])] if typed else store.ladders.all()
    return next(filter(None, map(store.cups.of, leagues)), None)


async def progress_of(ctx: Context, cup: Cup) -> Progress:
    """For one that has begun."""
    matches, who = await ctx.read(
        lambda store: (store.cups.matches_of(cup), store.vocabulary(cup.league).who)
    )
    return await ctx.run(Progress, cup, matches, who, size=_size_of(unplayed(cup)))


async def odds_for(ctx: Context, tournament: Tournament, lineup: Lineup, places: int = 1) -> Odds:
    return await ctx.run(odds_of, tournament, lineup, places, size=_size_of(tournament))


async def lineup_now(ctx: Context, cup: Cup) -> Lineup:
    has_games = await ctx.read(lambda store: store.results.tally(cup.league).games)
    packed = await packed_skills(ctx, cup.league) if has_games else None
    return await ctx.run(_lined_up, cup.entrants, packed, size=SMALL)


async def title_history(ctx: Context, progress: Progress) -> list[tuple[int, list[float]]]:
    """Some steps, each with everyone's chance after it, from only the games that came before."""
    cup = progress.cup
    made_from = stamp(EDITION, progress.steps, progress.tournament.results)
    if cup.history and cup.history[0] == made_from:
        return list(cup.history[1])
    history, last = [], len(progress.steps) - 1
    spaced = {round(last * (1 - share**2)) for share in np.linspace(0, 1, _MOST_MOMENTS).tolist()}
    for step in range(last + 1) if last < _MOST_MOMENTS else sorted(spaced):  # closer near the end
        later = [one.entry_id for one in progress.matches if one.id > progress.steps[step][0]]
        packed = await skills_without(ctx, cup.league, *later)
        lineup = await ctx.run(_lined_up, cup.entrants, packed, size=SMALL)
        history.append((step, (await odds_for(ctx, progress.as_of(step), lineup)).title.tolist()))
    with suppress(ShoritsuError):  # a busy database need not cost the caller their answer
        await ctx.write(lambda store: store.cups.keep_history(cup, [made_from, history]))
    return history


def _lined_up(entrants: Sequence[Entrant], packed: bytes | None) -> Lineup:
    players = [
        Player(
            rating=rating,
            typed=History(tally) if tally else None,
            team=team if rating is None and tally is None else (),
        )
        for team, rating, tally in entrants
    ]
    return Lineup.of(players, Skills.unpack(packed) if packed else None)


def _size_of(tournament: Tournament) -> int:
    return _SIZE_OF_A_FIXTURE * max(tournament.table_size, len(tournament.entrants))
