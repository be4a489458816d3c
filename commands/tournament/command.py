"""The /tournament command and its options."""

from collections.abc import Sequence
from dataclasses import replace
from math import comb

from discord.app_commands import Range

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.loading.cups import cup_here, lineup_now, progress_of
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
from commands.tournament.hosting import Roll, draw, host
from commands.tournament.supposing import Scenario, answer
from commands.wording.phrases import record_label, shortened
from commands.wording.tournaments import FORMATS
from core.clock import Clock
from core.errors import ShoritsuError
from core.limits import MAX_ENTRANTS, MAX_NAME_LENGTH
from core.parsing.names import MENTION
from core.players.model import Player, as_entrant, read_player
from core.records import access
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
        "join": N_("For managers: hold it in this server, and let members join by a button"),
        "columns": N_("If I misread the table: winner=A, loser=B"),
    },
    suggest={"format": _formats, "record": suggestions.leagues},
    examples=[
        {
            "players": N_("Fujii 2090, Nagase 1950, Ito 1930, Toyoshima 1850"),
            "format": N_("knockout"),
        },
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
    join: bool = False,
) -> Reply:
    usual = TournamentFormat.KNOCKOUT if players or join else TournamentFormat.LISTED
    kind, rows = read_format(format) if format else usual, Asked.of(ctx, period, where)
    if join and (file or what_if or ctx.private):
        raise ShoritsuError(
            "{option[join]} posts a new tournament for the channel.",
            "Leave {option[file]}, {option[what_if]} and {option[private]} out.",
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
    if not (players or file or join):
        if format or first_to or points:
            raise _no_entrants()
        return await _of_the_server(ctx, record, what_if, places)
    names, bracket = without_byes(read_list(players or ""))
    if players:
        check_size(max(len(names), 2 * join), kind.legs * comb(len(names), 2) * join)
    scoring = read_points(points) if points else Points()
    if join:
        rules = kind, [*scoring], first_to, ()
        typed = [as_entrant(read_player(name), name) for name in names]
        return await host(ctx, record, rules, _roll(names, typed), joining=True)
    entered = Entered(names, bracket, kind, scoring, first_to, places, what_if or "", rows)
    if file:
        return await READER.run(ctx, await opened(ctx, file, entered, columns))
    event, lineup, league, found = await from_list(ctx, entered, record)
    event = await ctx.run(read_suppositions, event, what_if) if what_if else event
    roll = _roll(names, found) if ctx.caller.server_id and all(one.name for one in found) else []
    ladder = league.name if league and access.is_ladder(ctx.caller, league) else record
    label = record_label(ctx, league) if league else None
    return await answer(ctx, Scenario(event, lineup, places, roll, ladder), label)


def _roll(typed: Sequence[str], found: Sequence[Player]) -> Roll:
    """A member enters as themself, though their shared record may be what was found."""
    return [
        (
            text if MENTION.fullmatch(text) else player.name or text,
            player.rating,
            player.typed.tally if player.typed else None,
        )
        for text, player in zip(typed, found, strict=True)
    ]


async def _of_the_server(
    ctx: Context, league: str | None, what_if: str | None, places: int
) -> Reply:
    if not (cup := await ctx.read(lambda store: cup_here(store, league))):
        raise _no_entrants()
    if cup.since is None or not (what_if or places > 1):
        return await draw.run(ctx, cup.id)
    progress = await progress_of(ctx, cup)
    event = await ctx.run(read_suppositions, progress.tournament, what_if or "")
    scenario = Scenario(event, await lineup_now(ctx, cup), places)
    return await answer(ctx, scenario, record_label(ctx, cup.league))


def _no_entrants() -> ShoritsuError:
    return ShoritsuError(
        "I don't know who is in the tournament.",
        "List them in {option[players]}, as in Aki 1950, Ben 1800, Cy 1700, or attach its "
        "fixtures in {option[file]}.",
        "In a server, a manager can set {option[join]} to let members enter.",
    )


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
    if ctx.caller.manages_server:
        notes.append(
            _(
                "To hold it here, bring the file in as this server's league with {command}, list "
                "its entrants in {players}, and press Start. Only later games count.",
                command=ctx.syntax.command("record import"),
                players=ctx.syntax.option("players"),
            )
        )
    return Read(replace(reply, notes=[*reply.notes, *notes]), reading.questions)


READER = FileReader("tournament_file", Entered, _of_file)
