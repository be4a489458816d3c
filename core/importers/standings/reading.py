"""Reads a table with a row of totals for each player."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import ShoritsuError
from core.importers.choices import on_sheet
from core.importers.errors import uncalculated_formulas
from core.importers.questions import Question
from core.importers.standings.columns import Layout, find_layout, parse_choices
from core.importers.standings.counts import count_in, tally_in
from core.importers.tables import UNCALCULATED, Column, Table
from core.limits import MAX_COUNT, MAX_NAME_LENGTH
from core.models import Tally
from core.records.exports import unguarded


@dataclass(frozen=True)
class StandingsTable:
    names: list[str]  # one for each row, so they may repeat
    tallies: list[Tally]
    headers: dict[str, str]  # of the name, and of those of wins, losses, draws, games and tally
    sheet: str | None
    left_out: int  # rows with no name or no figures
    blanks: int  # rows in which blank wins or losses were read as 0
    mismatched: int  # rows whose games played are not the sum of their results
    other_tables: int  # that also hold standings, and were not read


def read_standings(tables: Sequence[Table], columns: str | None) -> StandingsTable | None:
    """From the main table that has totals, or None if none has."""
    choices = parse_choices(columns)
    if choices is None:
        return None
    found, failures = [], []
    for table in on_sheet(tables, choices.get("sheet")):
        try:
            if layout := find_layout(table, choices):
                found.append((table, layout))
        except Question as failure:
            failures.append(failure)
    if failures and not found:
        raise failures[0]
    return _standings(*found[0], other_tables=len(found) - 1) if found else None


def _standings(table: Table, layout: Layout, other_tables: int) -> StandingsTable:
    names, tallies, counts = [], [], layout.counts
    blanks = mismatched = 0
    for index, row in enumerate(table.rows):
        name = unguarded(" ".join(column.cells[index] for column in layout.names).strip())
        filled = {part: one for part, one in counts.items() if not _is_blank(one.cells[index])}
        if not (name and filled):
            continue
        if "tally" in counts:
            tally = tally_in(counts["tally"].cells[index])
            if tally is None:
                raise _unreadable(counts["tally"], index, row)
        else:
            figures = {part: _count(column, index, row) for part, column in filled.items()}
            wins, draws, games = (
                figures.get("wins", 0),
                figures.get("draws", 0),
                figures.get("games"),
            )
            rest = (games or 0) - wins - draws
            if "losses" not in counts and rest < 0:
                raise ShoritsuError(
                    "Row {row:,} has more results than the games played in the column {header}.",
                    "Correct that row, or name the columns in {option[columns]}, "
                    "as wins= and games=.",
                    header=counts["games"].header,
                    row=row,
                )
            tally = Tally(wins, figures.get("losses", 0) if "losses" in counts else rest, draws)
            blanks += any(part in counts and part not in filled for part in ("wins", "losses"))
            mismatched += games not in (None, tally.games)
        names.append(name[:MAX_NAME_LENGTH])
        tallies.append(tally)
    headers = {"name": " + ".join(column.header for column in layout.names)}
    headers |= {part: column.header for part, column in counts.items()}
    left_out = len(table.rows) - len(names) + len(table.left_out)
    return StandingsTable(
        names, tallies, headers, table.sheet, left_out, blanks, mismatched, other_tables
    )


def _is_blank(cell: str) -> bool:
    """A dash is a way to write none. `n/a` is not."""
    return not cell.strip("-−–—ー－")


def _count(column: Column, index: int, row: int) -> int:
    count = count_in(column.cells[index])
    if count is None:
        raise _unreadable(column, index, row)
    return count


def _unreadable(column: Column, index: int, row: int) -> ShoritsuError:
    if column.cells[index] == UNCALCULATED:
        return uncalculated_formulas(column.header)
    return ShoritsuError(
        "I can't read {text} as a count of games (column {header}, row {row:,}).",
        "Use whole numbers from 0 to {limit:,}, or name another column in {option[columns]}.",
        header=column.header,
        row=row,
        text=column.cells[index][:MAX_NAME_LENGTH],
        limit=MAX_COUNT,
    )
