"""Gets the ranking of an uploaded table, and says how the table was read."""

from collections.abc import Mapping
from dataclasses import dataclass

from commands.kit import LARGE, N_, Context, Language
from commands.leaderboard.ranking import Request, Source
from commands.leaderboard.tables import rank_table
from commands.options.files import OpenFile
from commands.options.selecting import Asked, Chosen
from commands.options.times import undated_notes
from commands.wording.phrases import listed, quoted, shortened
from commands.wording.readings import PARTS, remark_notes, skip_facts
from core.clock import Clock
from core.importers.questions import Question
from core.importers.reading import Format, Reading
from core.importers.standings import StandingsTable
from core.parsing.text import tidy

_LONGEST_LABEL_PART, _LONGEST_HEADER = 70, 24
_BESIDE_THE_POINT = ("rating", "tag", "side", "time")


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
    notes = [_columns_note(_, reading.roles)] if reading.roles else []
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
