"""The /leaderboard command and its options."""

from dataclasses import replace
from typing import Literal

from discord.app_commands import Range

from commands.kit.command import Topic, command
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.options import Name, PageNumber, Terms
from commands.kit.options.selecting import Asked, Kept, keep, packed
from commands.kit.options.uploads import File
from commands.kit.reply import Button, Call, Reply, action
from commands.leaderboard.ranking import Method, Request
from commands.leaderboard.report import page_of, ranking_reply
from commands.leaderboard.server import from_server, suggest_periods, suggest_players, suggest_terms
from commands.leaderboard.uploads import from_file
from core.errors import ShoritsuError
from core.models import DrawRule
from core.parsing.text import tidy


@command(
    "leaderboard",
    N_("Rank this server's records, or a table, so that 1–0 does not beat 70–30"),
    topic=Topic.ESTIMATES,
    describe={
        "method": N_("rate ranks by true win rate (default); strength allows for who played whom"),
        "file": N_("Standings or results in CSV, TSV or XLSX. It is not kept"),
        "columns": N_("If I misread the table: name=Team, wins=W, games=GP, or winner=A, loser=B"),
        "player": N_("Someone to find on the leaderboard"),
        "opponent": N_("Gives the chance that the player beats this opponent"),
        "draws": N_("Leave draws out (default), or count each as half a win"),
        "export": N_("Attach the whole ranking as CSV"),
    },
    suggest={
        "period": suggest_periods,
        "where": suggest_terms,
        "player": suggest_players,
        "opponent": suggest_players,
    },
    examples=[{}, {"method": "strength", "file": "league.csv"}],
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
) -> Reply:
    _, player, opponent = ctx.language, tidy(player or ""), tidy(opponent or "")
    asked = Asked.of(ctx, period, where)
    if opponent and (method == "rate" or not player):
        raise ShoritsuError(
            "The chance of one player beating another needs two names, and their strengths.",
            "Give both {option[player]} and {option[opponent]}, and leave {option[method]} out.",
        )
    if columns and file is None:
        raise ShoritsuError(
            "{option[columns]} describes a table, and none is attached.",
            "Attach one in {option[file]}, or leave {option[columns]} out.",
        )
    method = method or ("strength" if opponent else "rate")
    request = Request(
        method, DrawRule(draws), page, tuple(filter(None, (player, opponent))), export
    )
    if file is None:
        return await _of_server(ctx, asked, request)

    source = await from_file(ctx, file, columns, asked, request)
    shown = page_of(source.ranking, request)
    if shown.count > 1 and not export:  # with the file gone, a button would have nothing to rank
        options = {name: ctx.syntax.option(name) for name in ("page", "export")}
        hint = _("For the rest, run it again with {page}, or with {export} for a CSV.", **options)
        source = replace(source, notes=[*source.notes, hint])
    return ranking_reply(ctx, source, request, shown)


@action("leaderboard")
async def turn(ctx: Context, method: Method, draws: str, kept: Kept, page: int) -> Reply:
    return await _of_server(ctx, kept, Request(method, DrawRule(draws), page))


async def _of_server(ctx: Context, asked: Asked | Kept, request: Request) -> Reply:
    _, source = ctx.language, await from_server(ctx, asked, request)
    page = page_of(source.ranking, request)
    kept = await keep(ctx, packed(source.selection)) if isinstance(asked, Asked) else asked

    def call(number: int, method: Method = request.method) -> Call:
        return turn.call(method, request.draws, kept, number)

    if request.method == "rate":
        switch = Button(_("Allow for opponents"), call(1, "strength"))
    else:
        switch = Button(_("Rank by win rate"), call(1, "rate"))
    buttons = [*page.buttons(call, _("Higher"), _("Lower")), switch]
    return replace(ranking_reply(ctx, source, request, page), buttons=buttons)
