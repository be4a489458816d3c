"""Gets the ranking of a stored league."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from commands.kit import LARGE, Context
from commands.leaderboard.ranking import Ranking, Request, Source, rank_games, rank_skills
from commands.leaderboard.verdicts import self_reported
from commands.loading.skills import packed_skills
from commands.loading.subjects import none_chosen
from commands.options.selecting import Asked, ButtonState, Chosen, choose
from commands.wording.phrases import record_label
from core.games.details import Field
from core.games.model import Games
from core.models import Record
from core.players.finding import find_players, named_league, usual_league, visible_leagues
from core.ratings.fixtures import LEAGUE_COLUMNS
from core.ratings.skills import WEEK, Skills

if TYPE_CHECKING:
    from core.store.transaction import Store


def league_to_rank(
    store: Store, typed: str | None, request: Request, *, by_default: bool
) -> Record | None:
    """None for the members' own records, which come first if a method of theirs was asked for."""
    if typed:
        return named_league(store, typed)
    has_records = any(not one.league for one in store.records.of_server())
    if request.named and (by_default or request.method == "form" or not has_records):
        first, *others = find_players(store, request.named, strangers=True)
        if first.league and all(one.league == first.league for one in others):
            return first.league
        if by_default and first.record and has_records:
            return None
    if request.graded or (request.method == "form" and not (by_default and has_records)):
        return usual_league(store, visible_leagues(store))
    ladder = store.ladders.here()
    return (
        ladder
        if not has_records or (ladder and by_default and store.results.tally(ladder).games)
        else None
    )


async def from_league(
    ctx: Context, league: Record, asked: Asked | ButtonState, request: Request
) -> Source:
    if request.method == "form" and not (asked or request.graded):
        packed = await packed_skills(ctx, league)
        since = await ctx.read(lambda store: store.users.clock().today()) - timedelta(WEEK)
        ranking = await ctx.run(_rank_packed, packed, request, since)
        source = Source(ranking, label=record_label(ctx, league))
    else:
        source = await ctx.run(_from_its_games, league, asked, request, size=league.size)
    if league.share:
        return replace(source, notes=[*source.notes, self_reported(ctx.language)])
    return source


async def _from_its_games(
    ctx: Context, league: Record, asked: Asked | ButtonState, request: Request
) -> Source:
    def read(store: Store) -> tuple[Chosen, Games]:
        chosen = choose(ctx, store, [league], asked)
        games = store.games.load(league, chosen.selection, (*LEAGUE_COLUMNS, Field.SEASON))
        if not games:
            raise none_chosen(ctx, store, league, chosen)
        return chosen, games

    chosen, games = await ctx.read(read)
    found = await ctx.run(rank_games, games, chosen.selection, request, size=LARGE)
    label = " · ".join(filter(None, [record_label(ctx, league), chosen.label]))
    return Source(found, chosen.selection, label, chosen.notes)


def _rank_packed(packed: bytes, request: Request, since: date) -> Ranking:
    return rank_skills(Skills.unpack(packed), request, since)
