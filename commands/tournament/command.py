"""The /tournament command and its options."""

from dataclasses import replace

from discord.app_commands import Range

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.options import Name, Notation, Terms, suggestions
from commands.options.figures import FirstTo
from commands.options.files import (
    File,
    FileReader,
    OpenFile,
    Read,
    columns_without_a_table,
    opened,
    two_sources,
)
from commands.options.selecting import Asked, Chosen
from commands.tournament.entering import Entered, from_file, from_list
from commands.tournament.supposing import Scenario, answer
from commands.wording.phrases import shortened
from commands.wording.tournaments import FORMATS
from core.clock import Clock
from core.errors import ShoritsuError
from core.limits import MAX_ENTRANTS, MAX_NAME_LENGTH
from core.tournaments.model import Points, TournamentFormat, check_size
from core.tournaments.typed import (
    read_format,
    read_list,
    read_points,
    read_suppositions,
    without_byes,
)


async def _formats(ctx: Context, typed: str) -> list[str]:
    """They are suggestions and not choices, so that asking for another gets a proper answer."""
    names = (name for kind, name in FORMATS.items() if kind is not TournamentFormat.LISTED)
    return suggestions.matching(map(ctx.language, names), typed)


@command(
    "tournament",
    N_("Who wins the tournament? Title odds for a knockout, a round robin or a list of fixtures"),
    topic=Topic.ESTIMATES,
    describe={
        "players": N_("The entrants, in bracket order: Aki 1950, Ben 30-12, or a league's names"),
        "format": N_("knockout (default), round_robin or double_round_robin"),
        "file": N_("A table of results, in which the games still to play have blank results"),
        "period": N_("The file's rows that are the event: a season, or 2025-04-01.."),
        "points": N_("For a win, a draw and a loss, such as 3-1-0 (default 1-0.5-0)"),
        "places": N_("Also give the chance of finishing within this many places"),
        "what_if": N_("Results to suppose: Aki>Ben for a win, Cy=Di for a draw"),
        "record": N_("The saved league that they play in"),
        "columns": N_("If I misread the table: winner=A, loser=B"),
    },
    suggest={"format": _formats, "record": suggestions.leagues},
    examples=[
        {"players": N_("Fujii 2090, Nagase 1950, Ito 1930, Toyoshima 1850"), "format": "knockout"},
        {"file": "league.csv", "points": "3-1-0", "places": 2},
    ],
)
async def tournament(
    ctx: Context,
    players: Notation | None = None,
    format: Name | None = None,
    *,
    file: File | None = None,
    period: Name | None = None,
    first_to: FirstTo | None = None,
    points: Name | None = None,
    places: Range[int, 1, MAX_ENTRANTS] = 1,
    what_if: Terms | None = None,
    record: Name | None = None,
    where: Terms | None = None,
    columns: Range[str, 1, 1_000] | None = None,
) -> Reply:
    usual = TournamentFormat.KNOCKOUT if players else TournamentFormat.LISTED
    kind, rows = read_format(format) if format else usual, Asked.of(ctx, period, where)
    if not (players or file):
        raise ShoritsuError(
            "I don't know who is in the tournament.",
            "List them in {option[players]}, as in Aki 1950, Ben 1800, Cy 1700, or attach its "
            "fixtures in {option[file]}.",
        )
    if file and record:
        raise two_sources()
    if columns and not file:
        raise columns_without_a_table()
    if rows and not file:
        raise ShoritsuError(
            "{option[period]} and {option[where]} pick rows of a file, and none is attached.",
            "Attach one in {option[file]}, or leave them out.",
        )
    names, bracket = without_byes(read_list(players or ""))
    if players:
        check_size(len(names))
    scoring = read_points(points) if points else Points()
    entered = Entered(names, bracket, kind, scoring, first_to, places, what_if or "", rows)
    if file:
        return await READER.run(ctx, await opened(ctx, file, entered, columns))
    event, lineup, label = await from_list(ctx, entered, record)
    event = await ctx.run(read_suppositions, event, what_if) if what_if else event
    return await answer(ctx, Scenario(event, lineup, places), label)


async def _of_file(ctx: Context, file: OpenFile[Entered]) -> Read:
    _, entered = ctx.language, file.options
    clock = await ctx.read(lambda store: store.users.clock()) if entered.rows else Clock()
    event, lineup, selection, reading = await ctx.run(from_file, file, clock, size=LARGE)
    event = await ctx.run(read_suppositions, event, entered.what_if)
    parts = shortened(file.name, MAX_NAME_LENGTH), Chosen.of(_, selection).label
    reply = await answer(
        ctx, Scenario(event, lineup, entered.places), " · ".join(filter(None, parts))
    )
    left_out = sum(skipped.count for skipped in reading.skips.values())
    notes = [_("Rows left out: {count:,}.", count=left_out)] if left_out else []
    return Read(replace(reply, notes=[*reply.notes, *notes]), reading.questions)


READER = FileReader("tournament_file", Entered, _of_file)
