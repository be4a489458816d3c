"""Gets the ranking of the records that the server owns or that are shared with it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from commands.kit import LARGE, N_, Context
from commands.leaderboard.ranking import (
    Ranking,
    Request,
    Source,
    days_spanned,
    rank,
    seasons_of_a_group,
)
from commands.leaderboard.verdicts import self_reported
from commands.loading.forecasts import forecast_for
from commands.options.selecting import Asked, ButtonState, Chosen, choose
from commands.wording.phrases import record_label
from core.club.logbooks import LOGBOOK_COLUMNS, Directory, join_logbooks
from core.errors import ShoritsuError, Verbatim
from core.forecasts.model import Conditions
from core.games.details import Field
from core.games.model import Games
from core.games.selection import Selection
from core.models import Record
from core.parsing.periods import LastGames
from core.parsing.terms import Term
from core.players.finding import visible_leagues
from core.players.model import Player
from core.ratings.entrants import Entrants
from core.ratings.errors import MAX_LOG_ROWS, MAX_PLAYERS, too_many_meetings, too_many_players
from core.records.references import name_for_others

if TYPE_CHECKING:
    from core.store.transaction import Store


async def from_server(ctx: Context, asked: Asked | ButtonState, request: Request) -> Source:
    _ = ctx.language

    def read(store: Store) -> tuple[list[Record], Chosen, Entrants, list[Games]]:
        records = _records(ctx, store)
        with seasons_of_a_group():
            chosen = choose(ctx, store, records, asked)
        tallies = [store.results.tally(record, chosen.selection) for record in records]
        books = _logbooks(store, records, chosen.selection) if request.method == "strength" else []
        return records, chosen, Entrants(names_on_the_board(ctx, records), tallies), books

    records, chosen, totals, books = await ctx.read(read)
    ranking, twice, unused = await ctx.run(
        _rank_records, records, totals, books, request, size=LARGE
    )
    if len(ranking.named) == 2 and not ranking.matchup and isinstance(asked, Asked):
        first, second = (Player(one.name, record=records[one.player]) for one in ranking.named)
        ranking = ranking.with_forecast(
            await forecast_for(ctx, first, second, Conditions(), [asked, asked])
        )
    notes, details = [*chosen.notes, self_reported(_)], []
    if unused:
        notes.append(
            _("Games left out, having no opponent that can be used: {count:,}.", count=unused)
        )
    if twice:
        details.append(_("Games logged by both players, and counted once: {count:,}.", count=twice))
    return Source(ranking, chosen.selection, chosen.label, notes, details)


def _logbooks(store: Store, records: Sequence[Record], selection: Selection) -> list[Games]:
    against_someone = replace(
        selection, terms=(*selection.terms, Term(Field.OPPONENT, "!=", ("",)))
    )
    # The last games are the last of all, whether or not they name an opponent.
    wanted = selection if isinstance(selection.period, LastGames) else against_someone
    books, games = [], 0
    for record in records:
        books.append(store.games.load(record, wanted, LOGBOOK_COLUMNS))
        if (games := games + len(books[-1])) > MAX_LOG_ROWS:
            raise too_many_meetings()
    return books


def _rank_records(
    records: Sequence[Record], field: Entrants, books: Sequence[Games], request: Request
) -> tuple[Ranking, int, int]:
    """Also how many games were logged twice, and how many could not be used."""
    twice = unused = 0
    if request.method == "strength":
        joined = join_logbooks(records, books)
        logged = sum(tally.games for tally in field.tallies)
        if logged and not joined.met:
            raise ShoritsuError(
                "None of these wins and losses names its opponent, so I "
                "can't tell who played whom.",
                "In {command[record add]}, give a member's username as {option[opponent]}.",
                "To rank by win rate, leave {option[method]} out.",
            )
        field, twice = Entrants.of_meetings(field.names, joined.met), joined.logged_twice
        unused = logged - twice - joined.met.games
    ranking = rank(field, request, Directory(records).find)
    return replace(ranking, days=days_spanned(books)), twice, unused


def _records(ctx: Context, store: Store) -> list[Record]:
    records = [record for record in store.records.of_server() if not record.league]
    if len(records) > MAX_PLAYERS:
        raise too_many_players(len(records))
    if records:
        return records
    attach = N_("Attach a table of standings or results, as in {example}")
    example = Verbatim(ctx.syntax.example("leaderboard", file="league.csv"))
    leagues = [record_label(ctx, league) for league in visible_leagues(store)]
    name_one = N_("Or name a league in {option[record]}: {leagues}")
    if ctx.caller.server_id is None:
        raise ShoritsuError(
            "Outside a server, there are no shared records to rank.",
            attach,
            name_one,
            example=example,
            leagues=leagues,
        )
    raise ShoritsuError(
        "Nobody has shared a record with this server yet.",
        "Start a ladder with {command[match]}, or each join with {command[record share]}.",
        attach,
        name_one,
        example=example,
        leagues=leagues,
    )


def names_on_the_board(ctx: Context, records: Sequence[Record]) -> list[str]:
    """A member who shares one record goes by their username, which leaves room in the picture."""
    _ = ctx.language
    shared = Counter(record.owner for record in records)
    return [
        f"@{record.share.username}"
        if record.share and shared[record.owner] == 1
        else name_for_others(record, _("server"))
        for record in records
    ]
