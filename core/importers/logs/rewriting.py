"""The layouts that have no row of its own for each game, or no column for each player."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.errors import ShoritsuError
from core.importers.logs.crosstables import crosstable_games
from core.importers.logs.grids import grid_games
from core.importers.logs.layouts import Layout, first_fit
from core.importers.logs.mapping import mostly
from core.importers.logs.pairings import rewritten
from core.importers.logs.wide import numbered_games, runs_of_games
from core.importers.options import Options, find_column
from core.importers.questions import ASK
from core.importers.tables.model import Column, Table

_BEAT = re.compile(r"(.+?) (?:d\.|def\.?|defeat(?:s|ed)|beats?|bt\.?) (.+)", re.IGNORECASE)
_SEED_OR_NATION = re.compile(r"^\(\w{1,3}\) ?| ?\[\w{1,3}\]$")


def _sentences(table: Table) -> Table | None:
    """A column such as `(1)Aki d. Ben [JPN]`, as one of winners and one of losers."""
    for at, column in enumerate(table.columns):
        if mostly(_BEAT.fullmatch)(column) and not re.search("(?i)note|memo|comment", column.name):
            told = [_BEAT.fullmatch(cell) for cell in column.cells]
            winners, losers = (
                [_SEED_OR_NATION.sub("", one[part]) if one else "" for one in told]
                for part in (1, 2)
            )
            sides = Column("Winner", column.index, winners), Column("Loser", column.index, losers)
            columns = [*table.columns[:at], *sides, *table.columns[at + 1 :]]
            return replace(table, columns=columns, made_up=frozenset(one.name for one in sides))
    return None


def game_by_game(table: Table, options: Options) -> Table:
    """The table as rewritten, unless the user names a column that it would then lack."""
    games = first_fit(OF_CELLS, table) or table
    named = (name for name in options.columns.values() if name and name != ASK)
    lost = any(find_column(name, table) and not find_column(name, games) for name in named)
    return table if lost else games


def with_groups_joined(tables: Sequence[Table]) -> list[Table]:
    """The grids on one sheet, such as a cup's groups, as one table of games."""
    groups: dict[object, dict[Table, Table]] = {}
    for table in tables if len(tables) > 1 else ():
        with suppress(ShoritsuError):  # it is raised again when that table is read
            if games := grid_games(table):
                groups.setdefault((table.sheet, *games.headers), {})[table] = games
    joined = list(tables)
    for grids in (one for one in groups.values() if len(one) > 1):
        parts = sorted(grids.values(), key=lambda one: one.rows[0])
        rows = [row for one in parts for row in one.rows]
        records = (
            row for one in parts for row in zip(*(it.cells for it in one.columns), strict=True)
        )
        whole = rewritten(replace(parts[0], rows=rows), parts[0].headers, enumerate(records))
        whole = replace(whole, left_out=())
        joined = [whole, *(one for one in joined if one not in grids)]
    return joined


OF_CELLS: dict[str, Layout[Table, Table]] = {
    "a sentence for each game": Layout(_sentences),
    "a Swiss cross-table": Layout(crosstable_games),
    "a round-robin grid": Layout(grid_games),
    "numbered games in a row": Layout(numbered_games),
    "a run of results in a cell": Layout(runs_of_games),
}
