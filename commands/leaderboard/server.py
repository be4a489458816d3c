"""Gets the ranking of the records that the server owns or that are shared with it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.options.times import clock_note, period_text, undated_notes
from commands.kit.suggestions import matching, usual_periods
from commands.leaderboard.periods import Packed, TypedPeriod, unpack
from commands.leaderboard.ranking import Ranking, Request, Source, rank
from core.errors import ShoritsuError, Verbatim
from core.models import Record
from core.parsing.periods import Days, Period, Season
from core.parsing.text import fold
from core.ratings.entrants import Entrants
from core.ratings.errors import MAX_PLAYERS, too_many_players
from core.ratings.logbooks import Directory, Logbook, join_logbooks
from core.records.references import name_for_others

if TYPE_CHECKING:
    from core.store.transaction import Store


@dataclass(frozen=True)
class _Games:
    records: Sequence[Record]
    totals: Entrants
    logbooks: Sequence[Logbook]  # only for strengths


async def from_server(
    ctx: Context, wanted: TypedPeriod | Packed | None, request: Request
) -> Source:
    _ = ctx.language

    def read(store: Store) -> tuple[_Games, Period | None, list[str]]:
        records, clock = _records(ctx, store), store.users.clock()
        seasons = store.rivals.seasons(records) if wanted else []
        if isinstance(wanted, TypedPeriod):
            period = wanted.read(clock, seasons)
        else:
            period = unpack(wanted or [], seasons)
        notes = []
        if isinstance(period, Days):
            undated = sum(map(store.results.undated, records))
            notes = [clock_note(_, clock), *undated_notes(_, undated)]
        periods = [_as_spelt_in(store, record, period) for record in records]
        totals = Entrants(_names(ctx, records), list(map(store.results.tally, records, periods)))
        books = store.rivals.logbooks(records, periods) if request.method == "strength" else []
        return _Games(records, totals, books), period, notes

    games, period, notes = await ctx.read(read)
    ranking, twice, unused = await ctx.backend.crunch(_rank_records, games, request)
    counted = [
        (twice, N_("Games logged by both players, and counted once: {count:,}.")),
        (unused, N_("Games left out, having no opponent that can be used: {count:,}.")),
    ]
    notes += [_(text, count=count) for count, text in counted if count]
    return Source(ranking, period, period_text(_, period) if period else None, notes)


async def suggest_players(ctx: Context, typed: str) -> list[str]:
    return matching(await ctx.read(lambda store: _names(ctx, store.records.of_server())), typed)


async def suggest_periods(ctx: Context, typed: str) -> list[str]:
    seasons = await ctx.read(lambda store: store.rivals.seasons(store.records.of_server()))
    return matching([*usual_periods(ctx.language), *reversed(seasons)], typed)


def _rank_records(games: _Games, request: Request) -> tuple[Ranking, int, int]:
    """Also how many games were logged twice, and how many could not be used."""
    field, twice, unused = games.totals, 0, 0
    if request.method == "strength":
        joined = join_logbooks(games.logbooks)
        logged = sum(tally.games for tally in field.tallies)
        if logged and not joined.outcomes:
            raise ShoritsuError(
                "None of these wins and losses names its opponent, so I "
                "can't tell who played whom.",
                "In {command[record add]}, give a member's username as {option[opponent]}.",
                "To rank by win rate, leave {option[method]} out.",
            )
        field, twice = Entrants.of_games(field.names, joined.outcomes), joined.logged_twice
        unused = logged - twice - joined.outcomes.total()
    return rank(field, request, Directory(games.records).find), twice, unused


def _records(ctx: Context, store: Store) -> list[Record]:
    records = store.records.of_server()
    if len(records) > MAX_PLAYERS:
        raise too_many_players(len(records))
    if records:
        return records
    attach = N_("Attach a table of standings or results, as in {example}")
    example = Verbatim(ctx.syntax.example("leaderboard", file="league.csv"))
    if ctx.caller.server_id is None:
        raise ShoritsuError(
            "Outside a server, there are no shared records to rank.", attach, example=example
        )
    raise ShoritsuError(
        "Nobody has shared a record with this server yet.",
        "Each member can join with {command[record share]}.",
        attach,
        example=example,
    )


def _names(ctx: Context, records: Sequence[Record]) -> list[str]:
    """A member who shares one record goes by their username, which leaves room in the picture."""
    _, shared = ctx.language, Counter(record.owner for record in records)
    return [
        f"@{record.share.username}"
        if record.share and shared[record.owner] == 1
        else name_for_others(record, _("server"))
        for record in records
    ]


def _as_spelt_in(store: Store, record: Record, period: Period | None) -> Period | None:
    """One member's `Spring` is another's `spring`."""
    if not isinstance(period, Season):
        return period
    spellings = (one for one in store.rivals.seasons([record]) if fold(one) == fold(period.name))
    return replace(period, name=next(spellings, period.name))
