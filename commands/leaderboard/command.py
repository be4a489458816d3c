"""The /leaderboard command and its options."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from discord.app_commands import Range

from commands.kit import N_, Context, Topic, command
from commands.kit.declarations import Suggester
from commands.kit.reply import Reply
from commands.leaderboard.grade_report import grade_reply
from commands.leaderboard.grading import Graded
from commands.leaderboard.listing import list_guests, retire_player
from commands.leaderboard.night import open_night
from commands.leaderboard.pages import league_to_rank, of_league, of_server
from commands.leaderboard.pinning import pin_ladder, unpin_ladder
from commands.leaderboard.ranking import Method, Request, Source
from commands.leaderboard.report import page_of, ranking_reply
from commands.leaderboard.server import names_on_the_board
from commands.leaderboard.uploads import Wanted, from_file
from commands.options import Name, PageNumber, Terms, suggestions
from commands.options.files import (
    File,
    FileReader,
    OpenFile,
    Read,
    columns_without_a_table,
    opened,
    two_sources,
)
from commands.options.selecting import Asked
from commands.options.suggestions import matching, players_of, terms, usual_periods
from core.errors import ShoritsuError, Verbatim
from core.models import DrawRule, Record
from core.parsing.text import tidy
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store


async def _players(ctx: Context, typed: str) -> list[str]:
    def read(store: "Store") -> list[str]:
        records = _records(ctx, store)
        members = names_on_the_board(ctx, [one for one in records if not one.league])
        leagues = [one for one in records if one.league][: suggestions.LEAGUES_SUGGESTED_FROM]
        return matching([*members, *players_of(store, leagues)], typed)

    return await ctx.read(read)


async def _periods(ctx: Context, typed: str) -> list[str]:
    def read(store: "Store") -> list[str]:
        seasons = store.seasons.names(_records(ctx, store))
        return matching([*usual_periods(ctx.language), *reversed(seasons)], typed)

    return await ctx.read(read)


async def _terms(ctx: Context, typed: str) -> list[str]:
    return await ctx.read(
        lambda store: terms(
            ctx, store, _records(ctx, store)[: suggestions.LEAGUES_SUGGESTED_FROM], typed
        )
    )


def _records(ctx: Context, store: "Store") -> list[Record]:
    """What autocomplete goes by: the league that is filled in, or else the server's records."""
    if not ctx.filled.get("record"):
        return store.records.of_server()
    with suppress(ShoritsuError):  # a half-typed name has nothing to offer
        return [store.records.named(ctx.filled["record"])]
    return []


_SUGGESTERS: dict[str, Suggester] = {
    "record": suggestions.leagues,
    "period": _periods,
    "graded": _periods,
    "where": _terms,
    "player": _players,
    "opponent": _players,
    "retire": _players,
}


@command(
    "leaderboard",
    N_("Rank this server's ladder or records, or a table, so that 1–0 does not beat 70–30"),
    topic=Topic.ESTIMATES,
    describe={
        "method": N_(
            "rate: true win rate. strength: allows for opponents. form: skill now, as on a ladder"
        ),
        "record": N_("A saved league to rank"),
        "graded": N_("Grade the forecasts of form on these games: this year, last 200, or all"),
        "file": N_("Standings or results, as a table or as game files"),
        "columns": N_("If I misread the table: name=Team, wins=W, games=GP, or winner=A, loser=B"),
        "player": N_("Someone to find on the leaderboard"),
        "opponent": N_("Gives the chance that the player beats this opponent"),
        "draws": N_("Leave draws out (default), or count each as half a win"),
        "pin": N_("For managers: keep this ladder up to date after each match. False stops it"),
        "pairings": N_("Run a club night: pair those who are here for close games"),
        "retire": N_("For managers: list this player last on the ladder, or bring them back"),
        "guests": N_("For managers: False keeps guests and anonymous players off the ladder"),
        "export": N_("Attach the whole ranking as CSV, or each graded forecast"),
    },
    suggest=_SUGGESTERS,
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
    pin: bool | None = None,
    pairings: bool = False,
    retire: Name | None = None,
    guests: bool | None = None,
) -> Reply:
    _ = ctx.language
    player, opponent = tidy(player or ""), tidy(opponent or "")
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
    steps = {"pin": pin, "pairings": pairings or None, "retire": retire, "guests": guests}
    if given := [name for name, value in steps.items() if value is not None]:
        if method not in (None, "form") or any(
            (*given[1:], file, asked, player, page, export, graded)
        ):
            raise ShoritsuError(
                "{step} is for the whole ladder as it is now.",
                "Give it by itself, or with {option[record]}.",
                step=Verbatim(ctx.syntax.option(given[0])),
            )
        if retire is not None:
            return await retire_player(ctx, record, tidy(retire))
        if guests is not None:
            return await list_guests(ctx, record, listed=guests)
        return await (open_night if pairings else pin_ladder if pin else unpin_ladder)(ctx, record)
    request = Request(
        method or ("form" if graded or opponent else "rate"),
        DrawRule(draws),
        page,
        tuple(filter(None, (player, opponent))),
        export,
        Asked.of(ctx, graded, None) if graded else None,
    )
    if file:
        return await READER.run(ctx, await opened(ctx, file, Wanted(asked, request), columns))
    return await _of_stored(ctx, record, asked, request, by_default=not method)


async def _of_stored(
    ctx: Context, record: str | None, asked: Asked, request: Request, *, by_default: bool
) -> Reply:
    league = await ctx.read(
        lambda store: league_to_rank(store, record, request, by_default=by_default)
    )
    if league is None:
        return await of_server(
            ctx, asked, replace(request, method="rate") if by_default else request
        )
    if by_default and access.is_ladder(ctx.caller, league):
        request = replace(request, method="form")
    return await of_league(ctx, league, asked, request)


async def _read(ctx: Context, file: OpenFile[Wanted]) -> Read:
    source, questions = await from_file(ctx, file)
    return Read(_of_file(ctx, source, file.options.request), questions)


READER = FileReader("rank_file", Wanted, _read)


def _of_file(ctx: Context, source: Source, request: Request) -> Reply:
    _ = ctx.language
    found = source.found
    if isinstance(found, Graded):
        return grade_reply(_, source, found)
    page = page_of(found, request)
    # With the file gone, a button would have nothing to rank.
    if page.count > 1 and not request.export:
        options = {name: ctx.syntax.option(name) for name in ("page", "export")}
        hint = _("For the rest, run it again with {page}, or with {export} for a CSV.", **options)
        source = replace(source, details=[*source.details, hint])
    return ranking_reply(ctx, source, found, request, page)
