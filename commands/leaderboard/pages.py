"""A page of a stored ranking, with the buttons that turn it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from commands.kit import LARGE, N_, Context
from commands.kit.reply import Button, Call, Reply, action
from commands.leaderboard.grade_report import grade_reply
from commands.leaderboard.grading import Graded
from commands.leaderboard.league import from_league
from commands.leaderboard.ranking import Method, Request, Source
from commands.leaderboard.report import page_of, ranking_reply
from commands.leaderboard.server import from_server
from commands.options.selecting import Asked, ButtonState, keep, packed
from core.models import DrawRule, Record

_SWITCHES: dict[Method, str] = {
    "rate": N_("Rank by win rate"),
    "strength": N_("Allow for opponents"),
    "form": N_("Rank by skill now"),
}


@action("leaderboard")
async def turn(ctx: Context, method: Method, draws: str, kept: ButtonState, page: int) -> Reply:
    return await of_server(ctx, kept, Request(method, DrawRule(draws), page))


@action("league")
async def turn_league(
    ctx: Context, record_id: int, method: Method, draws: str, kept: ButtonState, page: int
) -> Reply:
    league = await ctx.read(lambda store: store.records.by_id(record_id))
    return await of_league(ctx, league, kept, Request(method, DrawRule(draws), page))


async def of_server(ctx: Context, asked: Asked | ButtonState, request: Request) -> Reply:
    source = await ctx.run(from_server, asked, request, size=LARGE)
    kept = await keep(ctx, packed(source.selection)) if isinstance(asked, Asked) else asked

    def call(method: Method, page: int) -> Call:
        return turn.call(method, request.draws, kept, page)

    return _with_buttons(ctx, source, request, call, ("rate", "strength"))


async def of_league(
    ctx: Context, league: Record, asked: Asked | ButtonState, request: Request
) -> Reply:
    source = await from_league(ctx, league, asked, request)
    kept = await keep(ctx, packed(source.selection), league) if isinstance(asked, Asked) else asked

    def call(method: Method, page: int) -> Call:
        return turn_league.call(league.id, method, request.draws, kept, page)

    return _with_buttons(ctx, source, request, call, _SWITCHES)


def _with_buttons(
    ctx: Context,
    source: Source,
    request: Request,
    call: Callable[[Method, int], Call],
    methods: Iterable[Method],
) -> Reply:
    _ = ctx.language
    if isinstance(source.found, Graded):
        return grade_reply(_, source, source.found)
    page = page_of(source.found, request)
    buttons = page.buttons(partial(call, request.method), _("Higher"), _("Lower"))
    buttons += (Button(_(_SWITCHES[one]), call(one, 1)) for one in methods if one != request.method)
    return replace(ranking_reply(ctx, source, source.found, request, page), buttons=buttons)
