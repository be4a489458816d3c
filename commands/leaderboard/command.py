"""The /leaderboard command and its options."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Literal

from discord.app_commands import Range

from commands.kit.command import Topic, command
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.leagues import two_sources
from commands.kit.options import Name, PageNumber, Terms
from commands.kit.options.selecting import Asked, Kept, keep, packed
from commands.kit.options.uploads import File, columns_without_a_table
from commands.kit.reply import Button, Call, Reply, action
from commands.leaderboard.grade_report import grade_reply
from commands.leaderboard.grading import Graded
from commands.leaderboard.league import from_league, league_asked_for
from commands.leaderboard.ranking import Method, Request, Source
from commands.leaderboard.report import page_of, ranking_reply
from commands.leaderboard.server import from_server
from commands.leaderboard.suggestions import SUGGESTERS
from commands.leaderboard.uploads import from_file
from core.errors import ShoritsuError
from core.models import DrawRule, Record
from core.parsing.text import tidy

_SWITCHES: dict[Method, str] = {
    "rate": N_("Rank by win rate"),
    "strength": N_("Allow for opponents"),
    "form": N_("Rank by skill now"),
}


@command(
    "leaderboard",
    N_("Rank this server's records, a league or a table, so that 1–0 does not beat 70–30"),
    topic=Topic.ESTIMATES,
    describe={
        "method": N_(
            "rate: true win rate (default). strength: allows for opponents. form: skill now"
        ),
        "record": N_("A saved league to rank"),
        "graded": N_("Grade the forecasts of form on these games: this year, last 200, or all"),
        "file": N_("Standings or results in CSV, TSV or XLSX. It is not kept"),
        "columns": N_("If I misread the table: name=Team, wins=W, games=GP, or winner=A, loser=B"),
        "player": N_("Someone to find on the leaderboard"),
        "opponent": N_("Gives the chance that the player beats this opponent"),
        "draws": N_("Leave draws out (default), or count each as half a win"),
        "export": N_("Attach the whole ranking as CSV, or each graded forecast"),
    },
    suggest=SUGGESTERS,
    examples=[{}, {"method": "form", "file": "league.csv"}],
)
async def leaderboard(
    ctx: Context,
    method: Method | None = None,
    file: File | None = None,
    columns: Range[str, 1, 1_000] | None = None,
    period: Name | None = None,
    *,
    player: Name | None = None,
    opponent: Name | None = None,
    draws: Literal["ignore", "half"] = "ignore",
    page: PageNumber | None = None,
    export: bool = False,
    where: Terms | None = None,
    record: Name | None = None,
    graded: Name | None = None,
) -> Reply:
    _, player, opponent = ctx.language, tidy(player or ""), tidy(opponent or "")
    asked = Asked.of(ctx, period, where)
    if opponent and (method == "rate" or not player):
        raise ShoritsuError(
            "The chance of one player beating another needs two names, and their strengths.",
            "Give both {option[player]} and {option[opponent]}, and leave {option[method]} out.",
        )
    if columns and file is None:
        raise columns_without_a_table()
    if file and record:
        raise two_sources()
    if graded and (method not in (None, "form") or player):
        raise ShoritsuError(
            "{option[graded]} judges the forecasts of form, over all of the players.",
            "Leave out {option[method]} and {option[player]}, or leave {option[graded]} out.",
        )
    request = Request(
        method or ("form" if graded else "strength" if opponent else "rate"),
        DrawRule(draws),
        page,
        tuple(filter(None, (player, opponent))),
        export,
        Asked.of(ctx, graded, None) if graded else None,
    )
    if file:
        return _of_file(ctx, await from_file(ctx, file, columns, asked, request), request)
    if record or request.method == "form":
        league = await ctx.read(lambda store: league_asked_for(ctx, store, record))
        return await _of_league(ctx, league, asked, request)
    return await _of_server(ctx, asked, request)


@action("leaderboard")
async def turn(ctx: Context, method: Method, draws: str, kept: Kept, page: int) -> Reply:
    return await _of_server(ctx, kept, Request(method, DrawRule(draws), page))


@action("league")
async def turn_league(
    ctx: Context, record_id: int, method: Method, draws: str, kept: Kept, page: int
) -> Reply:
    league = await ctx.read(lambda store: store.records.by_id(record_id))
    return await _of_league(ctx, league, kept, Request(method, DrawRule(draws), page))


def _of_file(ctx: Context, source: Source, request: Request) -> Reply:
    _, found = ctx.language, source.found
    if isinstance(found, Graded):
        return grade_reply(_, source, found)
    page = page_of(found, request)
    # With the file gone, a button would have nothing to rank.
    if page.count > 1 and not request.export:
        options = {name: ctx.syntax.option(name) for name in ("page", "export")}
        hint = _("For the rest, run it again with {page}, or with {export} for a CSV.", **options)
        source = replace(source, details=[*source.details, hint])
    return ranking_reply(ctx, source, found, request, page)


async def _of_server(ctx: Context, asked: Asked | Kept, request: Request) -> Reply:
    source = await ctx.backend.study(ctx, from_server, asked, request)
    kept = await keep(ctx, packed(source.selection)) if isinstance(asked, Asked) else asked

    def call(method: Method, page: int) -> Call:
        return turn.call(method, request.draws, kept, page)

    return _with_buttons(ctx, source, request, call, ("rate", "strength"))


async def _of_league(ctx: Context, league: Record, asked: Asked | Kept, request: Request) -> Reply:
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
