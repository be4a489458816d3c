"""Finds the baselines of an uploaded table or a saved record, by the columns that were named."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from commands.baseline.view import BaselineView
from commands.kit import LARGE, N_, Context, Language
from commands.kit.context import Syntax
from commands.loading.subjects import NoGamesError, Subject, load_games
from commands.options.columns import field_word, find_column
from commands.options.selecting import Asked
from commands.wording.estimates import draw_notes
from commands.wording.fitting import as_many_as_fit
from commands.wording.phrases import shortened
from core.analysis.features import Unusable
from core.analysis.grouping import IN_TIME
from core.baselines.analysis import find_baselines
from core.errors import ShoritsuError, Verbatim
from core.games.details import Field
from core.games.model import Games
from core.limits import MAX_NAME_LENGTH
from core.models import DrawRule, Result
from core.parsing.cells import Cells
from core.parsing.dates import DateOrder
from core.parsing.names import find_name, header_key, nearest
from core.parsing.text import tidy

_SEPARATORS = re.compile("[,、，;]")
_CLASSES_OF_A_LIKELY_TARGET = range(2, 6)
_ROOM_FOR_COLUMNS = 1_200
_MOST_SUGGESTED = 4
_NO_RULE = {
    Unusable.IDENTIFIER: N_("{name} is like an ID: its values seldom repeat."),
    Unusable.CONSTANT: N_("{name} is the same in every row."),
    None: N_("{name} is already the target, the prediction or left out."),
}


@dataclass(frozen=True)
class BaselineQuery:
    """The options as they were typed, with what a worker needs to word its answer."""

    language: Language
    syntax: Syntax
    target: str | None
    column: str | None = None
    prediction: str | None = None
    exclude: str | None = None
    bins: int | None = None
    dates: DateOrder | None = None
    of_record: bool = False

    def word(self, name: str) -> str:
        return field_word(self.language, name) if self.of_record else name


def from_file(query: BaselineQuery, filename: str, data: bytes) -> BaselineView:
    # Only a worker needs the parsers.
    from core.importers.logs.choosing import rightly_headed
    from core.importers.options import find_column
    from core.importers.tables import read_tables

    def find(typed: str) -> str | None:
        column = find_column(typed, table)
        return column.header if column else None

    _ = query.language
    tables = [rightly_headed(table, query.target) for table in read_tables(data)]
    table = next((one for one in tables if find_name(query.target or "", one.headers)), tables[0])
    if query.target is None:
        likely = [
            each.header for each in table.columns if len(each.counts) in _CLASSES_OF_A_LIKELY_TARGET
        ]
        raise _no_such_column(query, "target", None, table.headers, likely)
    notes = []
    if table.left_out:
        notes.append(
            _.plural(
                "{count} row that holds no data, such as a total, is left out.",
                "{count} rows that hold no data, such as totals, are left out.",
                len(table.left_out),
            )
        )
    parts = filename, table.sheet if len(tables) > 1 else None
    label = " · ".join(shortened(tidy(part), MAX_NAME_LENGTH) for part in parts if part)
    view = _analyse(query, {each.header: each.cells for each in table.columns}, find)
    return replace(view, label=label, source_notes=[*notes, _("The file is not kept.")])


async def from_record(
    ctx: Context, query: BaselineQuery, record: str | None, asked: Asked
) -> BaselineView:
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
    view = await ctx.run(_from_games, query, games, names, rule, size=LARGE)
    notes = [*draw_notes(_, games.results.count(Result.DRAW), rule), *subject.notes]
    if (carried := subject.history.tally.games - len(games.results)) > 0:
        notes.append(
            _.plural(
                "{count} game that was saved only as a total is left out.",
                "{count} games that were saved only as totals are left out.",
                carried,
            )
        )
    return replace(view, label=subject.label, source_notes=notes)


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


def _from_games(
    query: BaselineQuery, games: Games, names: Sequence[str], rule: DrawRule
) -> BaselineView:
    """The baselines of the decided games, among which are the draws if they count as losses."""
    if rule is DrawRule.LOSS:
        games = replace(games, results=games.results.replace(Result.DRAW, Result.LOSS))
    # The date stands for the other spans of time, unless one of them is asked about.
    unasked = {*IN_TIME} - {Field.SEASON, *games.details, find_column(query.column or "", names)}
    decided = np.flatnonzero([result != Result.DRAW for result in games.results])
    columns = {
        name: games.column(name).take(decided)
        for name in (Field.RESULT.value, *names)
        if name not in unasked
    }
    query = replace(query, target=query.target or Field.RESULT)
    return _analyse(query, columns, lambda typed: find_column(typed, list(columns)))


def _analyse(
    query: BaselineQuery,
    columns: Mapping[str, Sequence[str] | Cells],
    find: Callable[[str], str | None],
) -> BaselineView:
    def named(option: str, typed: str) -> str:
        if (name := find(typed)) is None:
            suggested = nearest(typed, list(columns), header_key)[:1]
            raise _no_such_column(query, option, typed, list(columns), suggested)
        return name

    target = named("target", query.target or "")
    column = None if query.column is None else named("column", query.column)
    prediction = None if query.prediction is None else named("prediction", query.prediction)
    exclude = query.exclude or ""
    is_one = find_name(exclude, columns)  # a header may hold a comma
    excluded = [exclude] if is_one else map(str.strip, _SEPARATORS.split(exclude))
    unused = {target, prediction, *(named("exclude", typed) for typed in excluded if typed)}
    found = find_baselines(
        columns[target],
        {name: cells for name, cells in columns.items() if name not in unused},
        query.bins,
        None if prediction is None else columns[prediction],
        query.dates,
    )
    if prediction == target:
        raise ShoritsuError(
            "The target can't be its own prediction.",
            "Name the model's column in {option[prediction]}.",
        )
    chosen = next((rule for rule in found.columns if rule.name == column), None)
    if column is not None and chosen is None:
        raise _no_rule(query.word(column), found.set_aside.get(column))
    # The other columns' levels are not shown, and would be slow to send back.
    found = replace(found, columns=tuple(replace(rule, levels=()) for rule in found.columns))
    return BaselineView(query.language, found, target, prediction, chosen, query.of_record)


def _no_rule(name: str, reason: Unusable | None) -> ShoritsuError:
    if reason is Unusable.AMBIGUOUS_DATES:
        return ShoritsuError(
            "In the column {name}, I can't tell the day from the month.",
            "Set {option[dates]} to dmy, mdy or ymd, or write the dates as 2025-03-04.",
            name=name,
        )
    return ShoritsuError(
        _NO_RULE[reason], "Name another in {option[column]}, or leave it out to see all.", name=name
    )


def _no_such_column(
    query: BaselineQuery, option: str, typed: str | None, names: list[str], suggested: list[str]
) -> ShoritsuError:
    if typed is None:
        cause = N_("Which column should be predicted? Name it in {option}.")
        hint = N_("These have few values, as an outcome does: {suggested}")
    else:
        cause = N_("{option} names {name}, but there is no such column.")
        hint = N_("Did you mean {suggested}?")
    return ShoritsuError(
        cause,
        hint,
        "Columns: {names}",
        option=Verbatim(query.syntax.option(option)),
        name=typed,
        suggested=[*map(query.word, suggested[:_MOST_SUGGESTED])],
        names=Verbatim(
            as_many_as_fit(query.language, [*map(query.word, names)], _ROOM_FOR_COLUMNS)
        ),
    )
