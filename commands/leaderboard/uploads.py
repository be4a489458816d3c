"""Ranks an uploaded table of standings or results, and says how it was read."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from commands.kit import LARGE, N_, Context, Language
from commands.leaderboard.grading import Graded
from commands.leaderboard.ranking import (
    Ranking,
    Request,
    Source,
    rank,
    rank_games,
    seasons_of_a_group,
)
from commands.options.files import OpenFile
from commands.options.filters import InFile
from commands.options.selecting import Asked, Chosen, undated_notes
from commands.wording.phrases import listed, quoted, shortened
from commands.wording.readings import PARTS, remark_notes, skip_facts
from core.clock import Clock
from core.errors import ShoritsuError
from core.games.details import Field
from core.games.model import Games
from core.games.selection import EVERYTHING, Selection
from core.importers.errors import NoLayoutError, UnreadableColumnsError
from core.importers.files import everyones_games
from core.importers.logs import read_league
from core.importers.logs.asking import TWO_SIDES
from core.importers.options import sheets_of
from core.importers.questions import AFRESH, ASK, Answers, Offer, Question, WhichColumn
from core.importers.reading import Format, Reading
from core.importers.standings import StandingsTable, parse_choices, read_standings
from core.importers.tables.model import Table
from core.parsing.periods import Days, Session
from core.parsing.text import tidy
from core.ratings.entrants import Entrants

_LONGEST_LABEL_PART, _LONGEST_HEADER = 70, 24
_BESIDE_THE_POINT = ("rating", "tag", "side", "time")
_STANDINGS = Offer(dict.fromkeys(("name", "wins", "losses"), ASK))


@dataclass(frozen=True)
class Wanted:
    asked: Asked
    request: Request


async def from_file(ctx: Context, file: OpenFile[Wanted]) -> tuple[Source, list[Question]]:
    _ = ctx.language
    asked, request = file.options.asked, file.options.request
    dated = asked.period or request.graded
    clock = await ctx.read(lambda store: store.users.clock()) if dated else Clock()
    ranked = await ctx.run(
        rank_table, file.content, file.name, file.answers, asked, clock, request, size=LARGE
    )
    if isinstance(ranked.reading, StandingsTable):
        details = _standings_notes(ctx, ranked.reading, ranked.added_up)
        left_out, questions = ranked.reading.left_out, []
    else:
        details, questions = _results_notes(ctx, ranked.reading), ranked.reading.questions
        left_out = sum(skipped.count for skipped in ranked.reading.skips.values())
    notes = [_("Rows left out: {count:,}.", count=left_out)] if left_out else []
    chosen = Chosen.of(_, ranked.selection, [*notes, *undated_notes(_, ranked.undated)])
    parts = [
        shortened(tidy(part), _LONGEST_LABEL_PART)
        for part in (file.name, ranked.reading.sheet)
        if part
    ]
    label = " · ".join(filter(None, [*parts, chosen.label]))
    return Source(ranked.found, ranked.selection, label, chosen.notes, details), questions


def _columns_note(_: Language, headers: Mapping[str, str]) -> str:
    pairs = (
        _(PARTS[part]) + " = " + quoted(_, shortened(header, _LONGEST_HEADER))
        for part, header in headers.items()
        if not part.endswith(_BESIDE_THE_POINT)
    )
    return _("Columns read: {columns}.", columns=listed(_, pairs))


def _results_notes(ctx: Context, reading: Reading) -> list[str]:
    _ = ctx.language
    notes = [_columns_note(_, reading.roles_in_file)] if reading.roles_in_file else []
    notes += remark_notes(_, reading.remarks)
    notes += (
        _("Left out. {reason}: {rows}", reason=fact.term, rows=fact.detail)
        for fact in skip_facts(_, reading.skips, in_rows=reading.format is Format.TABLE)
    )
    return notes


def _standings_notes(ctx: Context, standings: StandingsTable, added_up: int) -> list[str]:
    _ = ctx.language
    counted = [
        (standings.left_out, N_("Rows left out, such as totals or headings: {count:,}.")),
        (standings.blanks, N_("Rows with blank wins or losses, read as 0: {count:,}.")),
        (
            standings.mismatched,
            N_("Rows that don't add up to their games played: {count:,}. I used the results."),
        ),
        (added_up, N_("Rows that repeat a name, and were added to it: {count:,}.")),
        (
            standings.other_tables,
            N_("Other standings, not read: {count:,}. sheet= in {columns} picks a sheet."),
        ),
    ]
    option = ctx.syntax.option("columns")
    notes = (_(text, count=count, columns=option) for count, text in counted if count)
    return [_columns_note(_, standings.headers), *notes]


@dataclass(frozen=True)
class RankedTable:
    found: Ranking | Graded
    reading: StandingsTable | Reading  # how it was read, without its rows
    selection: Selection = EVERYTHING
    undated: int = 0  # games that a span of days had to leave out
    added_up: int = 0  # rows of standings that repeat a name


def rank_table(
    data: bytes, name: str, answers: Answers, asked: Asked, clock: Clock, request: Request
) -> RankedTable:
    needs_games = request.method != "rate" or bool(asked)
    found = everyones_games(data, name, answers, partial(_read, needs_games=needs_games))
    if isinstance(found, StandingsTable):
        if request.method != "rate" or asked.where or asked.read(clock):
            raise ShoritsuError(
                "Standings don't say who played whom, or when.",
                "Leave out {option[method]}, {option[opponent]}, {option[period]} "
                "and {option[where]}.",
                "Or attach results: a row for each game, with its winner and its loser.",
            )
        field = Entrants.of_standings(found.names, found.tallies)
        reading = replace(found, names=[], tallies=[])
        return RankedTable(
            rank(field, request), reading, added_up=len(found.names) - len(field.names)
        )

    games = replace(Games.of(found.games), clock=clock)
    found = replace(found, games=[])  # they take far more memory than their columns
    with seasons_of_a_group():
        seasons = [*filter(None, games.column(Field.SEASON).texts)]
        selection = asked.read(clock, seasons, [InFile(games)])
    period, undated = selection.period, 0
    if isinstance(period, Days | Session) and (undated := games.played.count(None)) == len(games):
        raise ShoritsuError(
            "The games in that table have no dates.",
            "Leave {option[period]} out, or name the dates in {option[columns]}, as in date=Day.",
        )
    ranked = rank_games(selection.of(games), selection, request)
    return RankedTable(ranked, found, selection, undated)


def _read(
    tables: Sequence[Table], columns: str | None, *, needs_games: bool
) -> StandingsTable | Reading:
    try:
        standings = read_standings(tables, columns)
    except ShoritsuError:
        with suppress(ShoritsuError):  # a faulty summary must not hide the games beside it
            return read_league(tables, columns)
        raise
    # With a name on many rows, columns of wins and losses may be marks in a log of games.
    if standings and not needs_games and len(set(standings.names)) == len(standings.names):
        return standings
    try:
        return read_league(tables, columns)
    except ShoritsuError as error:
        if standings:
            return standings
        if isinstance(error, NoLayoutError):
            raise ShoritsuError(
                "I found neither standings nor results in that table.",
                "For standings, set {option[columns]} like this: name=Team, wins=W, losses=L",
                *NoLayoutError.wording[1:2],
            ) from error
        if isinstance(error, UnreadableColumnsError) and parse_choices(columns) is None:
            raise ShoritsuError(
                "I can't read {fragment} in {option[columns]}.",
                "For standings, set {option[columns]} like this: name=Team, wins=W, losses=L",
                "games= can stand in for losses=. For results, use winner= and loser=.",
                fragment=tidy(columns or ""),
            ) from error
        # Columns that were named for standings, and gave none, would be in the way of results.
        afresh = {AFRESH: ""} if isinstance(error, UnreadableColumnsError) else {}
        if afresh or (isinstance(error, WhichColumn) and not _has_sides(error)):
            layouts = [_STANDINGS, *TWO_SIDES, *sheets_of(tables[1:])]
            raise Question(
                "I found neither standings nor results in that table.",
                "What does it hold?",
                choices=[Offer({**one.settings, **afresh}) for one in layouts],
            ) from error
        raise


def _has_sides(question: Question) -> bool:
    """Whether it asks for one column of a table that is already taken to be a league's."""
    offered = {
        key for choice in question.choices for key, value in choice.settings.items() if value == ASK
    }
    return bool(question.facts.get("sided", "winner" not in offered))
