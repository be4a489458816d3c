"""Ranks what is stored, as a page with the buttons that turn it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from commands.kit import LARGE, N_, Context
from commands.kit.reply import Button, Call, Reply, action
from commands.leaderboard.grade_report import grade_reply
from commands.leaderboard.grading import Graded
from commands.leaderboard.ranking import Method, Ranking, Request, Source, rank_games, rank_skills
from commands.leaderboard.report import page_of, ranking_reply
from commands.leaderboard.server import from_server
from commands.leaderboard.verdicts import self_reported
from commands.loading.skills import packed_skills
from commands.loading.subjects import none_chosen
from commands.options.selecting import Asked, ButtonState, Chosen, choose, keep, packed
from commands.wording.phrases import record_label
from core.club.ladders import current_table, listing_of, up_to_the_end_of
from core.games.details import Field
from core.games.model import Games
from core.games.selection import EVERYTHING, Selection
from core.models import DrawRule, Record
from core.players.finding import find_players, named_league, usual_league, visible_leagues
from core.ratings.board import EVERYONE, Listing
from core.ratings.errors import DoublesError
from core.ratings.fixtures import LEAGUE_COLUMNS
from core.ratings.skills import WEEK, Skills

_SWITCHES: dict[Method, str] = {
    "rate": N_("Rank by win rate"),
    "strength": N_("Allow for opponents"),
    "form": N_("Rank by skill now"),
}
if TYPE_CHECKING:
    from core.store.transaction import Store


@action("leaderboard")
async def turn(ctx: Context, method: Method, draws: str, kept: ButtonState, page: int) -> Reply:
    return await of_server(ctx, kept, Request(method, DrawRule(draws), page))


@action("league")
async def turn_league(
    ctx: Context, record_id: int, method: Method, draws: str, kept: ButtonState, page: int
) -> Reply:
    league = await ctx.read(lambda store: store.records.by_id(record_id))
    try:
        return await of_league(ctx, league, kept, Request(method, DrawRule(draws), page))
    except DoublesError:  # form also allows for opponents, and takes pairs
        return await of_league(ctx, league, kept, Request("form", DrawRule(draws), page))


async def of_server(ctx: Context, asked: Asked | ButtonState, request: Request) -> Reply:
    source = await ctx.run(from_server, asked, request, size=LARGE)
    kept = await keep(ctx, packed(source.selection)) if isinstance(asked, Asked) else asked

    def call(method: Method, page: int) -> Call:
        return turn.call(method, request.draws, kept, page)

    reply, switches = _with_buttons(ctx, source, request, call, ("rate", "strength"))
    return replace(reply, buttons=[*reply.buttons, *switches])


async def of_league(
    ctx: Context, league: Record, asked: Asked | ButtonState, request: Request
) -> Reply:
    source = await from_league(ctx, league, asked, request)
    kept = await keep(ctx, packed(source.selection), league) if isinstance(asked, Asked) else asked

    def call(method: Method, page: int) -> Call:
        return turn_league.call(league.id, method, request.draws, kept, page)

    doubles = await ctx.read(lambda store: store.vocabulary(league).values(Field.PARTNER, 1))
    methods = [one for one in _SWITCHES if not (doubles and one == "strength")]
    reply, switches = _with_buttons(ctx, source, request, call, methods)
    return replace(reply, details=[*reply.details, *switches])


def _with_buttons(
    ctx: Context,
    source: Source,
    request: Request,
    call: Callable[[Method, int], Call],
    methods: Iterable[Method],
) -> tuple[Reply, list[Button]]:
    """The page, and the buttons that switch to the other methods."""
    _ = ctx.language
    if isinstance(source.found, Graded):
        return grade_reply(_, source, source.found), []
    page = page_of(source.found, request)
    buttons = page.buttons(partial(call, request.method), _("Higher"), _("Lower"))
    switches = [Button(_(_SWITCHES[one]), call(one, 1)) for one in methods if one != request.method]
    reply = ranking_reply(ctx, source, source.found, request, page)
    return replace(reply, buttons=buttons), switches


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
    """With no period or filter typed, form gives the ladder's current table."""
    by_form = request.method == "form" and not request.graded

    def read(store: Store) -> tuple[Chosen, bool, date]:
        current = current_table(store, league)
        is_usual = by_form and isinstance(asked, Asked) and not asked
        chosen = choose(ctx, store, [league], packed(current) if is_usual else asked)
        return chosen, chosen.selection in (EVERYTHING, current), store.users.clock().today()

    chosen, is_current, today = await ctx.read(read)
    found: Ranking | Graded
    if by_form and is_current:
        skills, table = await packed_skills(ctx, league), chosen.selection
        listing = await ctx.run(_listing, league, table, size=league.size if table else 0)
        found = await ctx.run(_rank_packed, skills, request, listing, today - timedelta(WEEK))
    else:
        found = await ctx.run(_from_its_games, league, chosen, request, size=league.size)
    label = " · ".join(filter(None, [record_label(ctx, league), chosen.label]))
    notes = [*chosen.notes, *([self_reported(ctx.language)] if league.share else [])]
    return Source(found, chosen.selection, label, notes)


async def _listing(ctx: Context, league: Record, table: Selection) -> Listing:
    return await ctx.read(lambda store: listing_of(store, league, table))


async def _from_its_games(
    ctx: Context, league: Record, chosen: Chosen, request: Request
) -> Ranking | Graded:
    listing = EVERYONE if request.graded else await _listing(ctx, league, chosen.selection)

    def read(store: Store) -> Games:
        columns = *LEAGUE_COLUMNS, Field.SEASON
        if not (games := store.games.load(league, chosen.selection, columns)):
            raise none_chosen(ctx, store, league, chosen)
        if listing.season and request.method == "form":
            return up_to_the_end_of(games, store.games.load(league, EVERYTHING, columns))
        return games

    games = await ctx.read(read)
    return await ctx.run(rank_games, games, chosen.selection, request, listing, size=LARGE)


def _rank_packed(packed: bytes, request: Request, listing: Listing, since: date) -> Ranking:
    return rank_skills(Skills.unpack(packed), request, listing, since)
