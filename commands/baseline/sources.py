"""Gets the findings on an uploaded table or a saved record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commands.baseline.choosing import Findings, Mismatch, Request, analyse_file, analyse_games
from commands.baseline.report import Report
from commands.kit.columns import field_word
from commands.kit.context import Context
from commands.kit.estimates import draw_notes
from commands.kit.fitting import as_many_as_fit
from commands.kit.phrases import quoted, shortened, some_of
from commands.kit.problems import UserError
from commands.kit.subject import NoGamesError, Subject, load_totals
from commands.kit.uploads import Upload, contents
from core.columns import GameColumns
from core.limits import MAX_NAME_LENGTH
from core.models import Result
from core.stats.baselines.results import Unusable
from core.text import tidy

if TYPE_CHECKING:
    from core.store.transaction import Store

_ROOM_FOR_COLUMNS = 1_200
_MOST_SUGGESTED = 4


async def from_file(ctx: Context, file: Upload, request: Request) -> Report:
    _ = ctx.language
    found = await ctx.backend.crunch(analyse_file, await contents(ctx, file), request)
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


async def from_record(
    ctx: Context, record: str | None, period: str | None, request: Request
) -> Report:
    _, subject = ctx.language, await _subject(ctx, record, period)
    saved = subject.record
    if saved is None:
        raise UserError(
            _("A typed record has no columns to predict from."),
            _(
                "Name a saved record or attach a table. For totals alone, use {predict}.",
                predict=ctx.syntax.command("predict"),
            ),
        )

    def read(store: Store) -> tuple[GameColumns, list[str]]:
        record = store.records.by_id(saved.id)
        within = subject.span.period if subject.span else None
        return store.columns.read(record, within, imported=True), store.columns.names(record)

    (games, names), rule = await ctx.read(read), subject.draw_rule.for_whole_games
    found = await ctx.backend.crunch(analyse_games, games, names, rule, request)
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


async def _subject(ctx: Context, record: str | None, period: str | None) -> Subject:
    _ = ctx.language
    try:
        return await load_totals(ctx, record, period)
    except NoGamesError as error:
        if record or period:
            raise
        raise UserError(
            _("There is no table to look at, and your default record has no games."),
            _(
                "Attach a table and name the column to predict, as in {example}",
                example=ctx.syntax.example("baseline", file="titanic.csv", target="survived"),
            ),
            *error.advice[1:],
        ) from error


def _checked(ctx: Context, found: Findings | Mismatch, *, of_record: bool) -> Findings:
    _ = ctx.language
    if isinstance(found, Mismatch):
        raise _no_such_column(ctx, found, of_record=of_record)
    if found.prediction == found.target:
        raise UserError(
            _("The target can't be its own prediction."),
            _("Name the model's column in {option}.", option=ctx.syntax.option("prediction")),
        )
    if found.column is None or found.chosen:
        return found
    name = quoted(_, field_word(_, found.column) if of_record else found.column)
    causes: dict[Unusable | None, str] = {
        Unusable.IDENTIFIER: _("{name} is like an ID: its values seldom repeat.", name=name),
        Unusable.CONSTANT: _("{name} is the same in every row.", name=name),
        None: _("{name} is already the target, the prediction or left out.", name=name),
    }
    raise UserError(
        causes[found.baselines.set_aside.get(found.column)],
        _(
            "Name another in {option}, or leave it out to see all.",
            option=ctx.syntax.option("column"),
        ),
    )


def _no_such_column(ctx: Context, mismatch: Mismatch, *, of_record: bool) -> UserError:
    _, option = ctx.language, ctx.syntax.option(mismatch.option)

    def words(names: list[str]) -> list[str]:
        return [field_word(_, name) if of_record else name for name in names]

    choices = _(
        "Columns: {names}", names=as_many_as_fit(_, words(mismatch.columns), _ROOM_FOR_COLUMNS)
    )
    suggested = some_of(_, words(mismatch.suggested), _MOST_SUGGESTED)
    if mismatch.typed is None:
        cause = _("Which column should be predicted? Name it in {option}.", option=option)
        hint = _("These have few values, as an outcome does: {names}", names=suggested)
    else:
        name = quoted(_, mismatch.typed)
        cause = _("{option} names {name}, but there is no such column.", option=option, name=name)
        hint = _("Did you mean {name}?", name=suggested)
    return UserError(cause, *([hint] if suggested else []), choices)
