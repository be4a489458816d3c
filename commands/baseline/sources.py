"""Gets the findings on an uploaded table or a saved record."""

from collections.abc import Callable

from commands.baseline.choosing import Choices, Findings, Mismatch, analyse_file, analyse_games
from commands.baseline.report import Report
from commands.kit import LARGE, Context
from commands.loading.subjects import NoGamesError, Subject, load_games
from commands.options.columns import field_word
from commands.options.files import Upload, contents
from commands.options.selecting import Asked
from commands.wording.estimates import draw_notes
from commands.wording.fitting import as_many_as_fit
from commands.wording.phrases import shortened
from core.analysis.features import Unusable
from core.errors import N_, ShoritsuError, Verbatim
from core.limits import MAX_NAME_LENGTH
from core.models import Result
from core.parsing.text import tidy

_ROOM_FOR_COLUMNS = 1_200
_MOST_SUGGESTED = 4


async def from_file(ctx: Context, file: Upload, request: Choices) -> Report:
    _ = ctx.language
    found = await ctx.run(analyse_file, await contents(file), request, size=LARGE)
    findings = _checked(ctx, found, of_record=False)
    notes = []
    if findings.skipped_rows:
        notes.append(
            _.plural(
                "{count} row that holds no data, such as a total, is left out.",
                "{count} rows that hold no data, such as totals, are left out.",
                findings.skipped_rows,
            )
        )
    parts = (tidy(part) for part in (file.filename, findings.sheet) if part)
    label = " · ".join(shortened(part, MAX_NAME_LENGTH) for part in parts)
    return Report(_, findings, label, [*notes, _("The file is not kept.")], of_record=False)


async def from_record(ctx: Context, record: str | None, asked: Asked, request: Choices) -> Report:
    _ = ctx.language
    names = list[str]()

    def pick(columns: list[str]) -> list[str]:
        names.extend(columns)
        return columns

    subject = await _subject(ctx, record, asked, pick)
    if subject.record is None:
        raise ShoritsuError(
            "A typed record has no columns to predict from.",
            "Name a saved record or attach a table. For totals alone, use {command[predict]}.",
        )

    games, rule = subject.games, subject.draw_rule.for_whole_games
    found = await ctx.run(analyse_games, games, names, rule, request, size=LARGE)
    notes = [*draw_notes(_, games.results.count(Result.DRAW), rule), *subject.notes]
    if (carried := subject.history.tally.games - len(games.results)) > 0:
        notes.append(
            _.plural(
                "{count} game that was saved only as a total is left out.",
                "{count} games that were saved only as totals are left out.",
                carried,
            )
        )
    return Report(_, _checked(ctx, found, of_record=True), subject.label, notes, of_record=True)


async def _subject(
    ctx: Context, record: str | None, asked: Asked, pick: Callable[[list[str]], list[str]]
) -> Subject:
    try:
        return await load_games(ctx, record, asked, pick)
    except NoGamesError as error:
        if record or asked:
            raise
        raise ShoritsuError(
            "There is no table to look at, and your default record has no games.",
            "Attach a table and name the column to predict, as in {example}",
            "Saved records: {existing}",
            existing=error.facts["existing"],
            example=Verbatim(ctx.syntax.example("baseline", file="titanic.csv", target="survived")),
        ) from error


def _checked(ctx: Context, found: Findings | Mismatch, *, of_record: bool) -> Findings:
    _ = ctx.language
    if isinstance(found, Mismatch):
        raise _no_such_column(ctx, found, of_record=of_record)
    if found.prediction == found.target:
        raise ShoritsuError(
            "The target can't be its own prediction.",
            "Name the model's column in {option[prediction]}.",
        )
    if found.column is None or found.chosen:
        return found
    name = field_word(_, found.column) if of_record else found.column
    reason = found.baselines.set_aside.get(found.column)
    if reason is Unusable.AMBIGUOUS_DATES:
        raise ShoritsuError(
            "In the column {name}, I can't tell the day from the month.",
            "Set {option[dates]} to dmy, mdy or ymd, or write the dates as 2025-03-04.",
            name=name,
        )
    causes = {
        Unusable.IDENTIFIER: N_("{name} is like an ID: its values seldom repeat."),
        Unusable.CONSTANT: N_("{name} is the same in every row."),
        None: N_("{name} is already the target, the prediction or left out."),
    }
    raise ShoritsuError(
        causes[reason],
        "Name another in {option[column]}, or leave it out to see all.",
        name=name,
    )


def _no_such_column(ctx: Context, mismatch: Mismatch, *, of_record: bool) -> ShoritsuError:
    _ = ctx.language
    option = ctx.syntax.option(mismatch.option)

    def words(names: list[str]) -> list[str]:
        return [field_word(_, name) if of_record else name for name in names]

    if mismatch.typed is None:
        cause = N_("Which column should be predicted? Name it in {option}.")
        hint = N_("These have few values, as an outcome does: {suggested}")
    else:
        cause = N_("{option} names {name}, but there is no such column.")
        hint = N_("Did you mean {suggested}?")
    return ShoritsuError(
        cause,
        hint,
        "Columns: {names}",
        option=Verbatim(option),
        name=mismatch.typed,
        suggested=words(mismatch.suggested)[:_MOST_SUGGESTED],
        names=Verbatim(as_many_as_fit(_, words(mismatch.columns), _ROOM_FOR_COLUMNS)),
    )
