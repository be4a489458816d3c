"""Finds the columns that the options name, and runs the analysis. This happens in a worker."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from commands.options.columns import find_column
from core.baselines.analysis import find_baselines
from core.baselines.results import Baselines, ColumnRule
from core.games.details import Field
from core.games.grouping import IN_TIME
from core.games.model import Games
from core.models import DrawRule, Result
from core.parsing.cells import Cells
from core.parsing.dates import DateOrder
from core.parsing.names import find_name, header_key, nearest

_SEPARATORS = re.compile("[,、，;]")
_CLASSES_OF_A_LIKELY_TARGET = range(2, 6)

_Finder = Callable[[str], str | None]


@dataclass(frozen=True)
class Choices:
    """The options, as they were typed."""

    target: str | None
    column: str | None
    prediction: str | None
    exclude: str | None
    bins: int
    dates: DateOrder | None = None


@dataclass(frozen=True)
class Mismatch:
    """An option that names no column."""

    option: str
    typed: str | None  # None if it was left out
    columns: list[str]
    suggested: list[str]


@dataclass(frozen=True)
class Findings:
    target: str
    column: str | None
    prediction: str | None
    baselines: Baselines  # only `column` keeps its levels, which would be slow to send back
    sheet: str | None = None  # if the file has several tables
    skipped_rows: int = 0  # such as totals

    @property
    def chosen(self) -> ColumnRule | None:
        return next((rule for rule in self.baselines.columns if rule.name == self.column), None)


def analyse_file(data: bytes, request: Choices) -> Findings | Mismatch:
    # Only a worker needs the parsers.
    from core.importers.logs.choosing import rightly_headed
    from core.importers.options import find_column
    from core.importers.tables import read_tables

    def find(typed: str) -> str | None:
        column = find_column(typed, table)
        return column.header if column else None

    tables = [rightly_headed(table, request.target) for table in read_tables(data)]
    table = next((one for one in tables if find_name(request.target or "", one.headers)), tables[0])
    if request.target is None:
        likely = [
            each.header for each in table.columns if len(each.counts) in _CLASSES_OF_A_LIKELY_TARGET
        ]
        return Mismatch("target", None, table.headers, likely)
    columns = {each.header: each.cells for each in table.columns}
    found = _analyse(columns, request, request.target, find)
    if isinstance(found, Mismatch):
        return found
    sheet = table.sheet if len(tables) > 1 else None
    return replace(found, sheet=sheet, skipped_rows=len(table.left_out))


def analyse_games(
    games: Games, names: Sequence[str], rule: DrawRule, request: Choices
) -> Findings | Mismatch:
    """A draw is a loss if the record's rule says so, and is otherwise left out."""

    if rule is DrawRule.LOSS:
        games = replace(games, results=games.results.replace(Result.DRAW, Result.LOSS))
    # The date stands for the other spans of time, unless one of them is asked about.
    unasked = {*IN_TIME} - {Field.SEASON, *games.details, find_column(request.column or "", names)}
    decided = np.flatnonzero([result != Result.DRAW for result in games.results])
    columns = {
        name: games.column(name).take(decided)
        for name in (Field.RESULT.value, *names)
        if name not in unasked
    }

    def find(typed: str) -> str | None:
        return find_column(typed, list(columns))

    return _analyse(columns, request, request.target or Field.RESULT, find)


def _analyse(
    columns: Mapping[str, Sequence[str] | Cells], request: Choices, target: str, find: _Finder
) -> Findings | Mismatch:
    exclude = request.exclude or ""
    is_one = find_name(exclude, columns)  # a header may hold a comma
    excluded = [exclude] if is_one else map(str.strip, _SEPARATORS.split(exclude))
    asked = [("target", target), ("column", request.column), ("prediction", request.prediction)]
    asked += [("exclude", typed) for typed in excluded if typed]
    found: dict[str, str] = {}
    unused = set()
    for option, typed in asked:
        if typed is None:
            continue
        name = find(typed)
        if name is None:
            return Mismatch(
                option, typed, list(columns), nearest(typed, list(columns), header_key)[:1]
            )
        found[option] = name
        if option != "column":
            unused.add(name)

    column, prediction = found.get("column"), found.get("prediction")
    baselines = find_baselines(
        columns[found["target"]],
        {name: cells for name, cells in columns.items() if name not in unused},
        request.bins,
        None if prediction is None else columns[prediction],
        request.dates,
    )
    rules = tuple(
        rule if rule.name == column else replace(rule, levels=()) for rule in baselines.columns
    )
    best = baselines.best and replace(baselines.best, levels=())
    return Findings(
        found["target"], column, prediction, replace(baselines, columns=rules, best=best)
    )
