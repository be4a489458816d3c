"""What grids and cross-tables share: a row for each player becomes one for each game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.errors import ShoritsuError
from core.importers.errors import too_many_cells, too_many_rows
from core.importers.logs.mapping import ColumnMap, holds_names
from core.importers.logs.values import DRAW, LOSS, WIN
from core.importers.options import Options
from core.importers.tables.model import Column, Table, unique_names
from core.limits import MAX_ROWS

AS_A_SCORE = {WIN: "1-0", LOSS: "0-1", DRAW: "1/2-1/2"}
BYE, FORFEIT_WON, FORFEIT_LOST, DOUBLE_FORFEIT = "bye", "+/-", "-/+", "-/-"

_NAME_HEADER = ".*(?:name|名前|氏名|名)|player|選手|棋士|参加者"
_MOST_CELLS = 3_000_000


def rewritten(
    table: Table, headers: Sequence[str], games: Iterable[tuple[int, Sequence[str]]]
) -> Table:
    """The table with these games for its rows. Each comes with the index of the row it was in."""
    rows, records = [], []
    for row, cells in games:
        rows.append(table.rows[row])
        records.append(cells)
        if len(rows) > MAX_ROWS:
            raise too_many_rows()
        if len(rows) * len(headers) > _MOST_CELLS:
            raise too_many_cells()
    columns = [
        Column(header, at, [cells[at] for cells in records])
        for at, header in enumerate(unique_names(headers))
    ]
    named, made_up = [one for one in columns if one.name], {*headers} - {*table.headers}
    return replace(table, columns=named, rows=rows, header_row=0, made_up=table.made_up | made_up)


def names_among(table: Table, columns: Iterable[Column]) -> Column | None:
    """The column that names each row's player, and not their title or club."""
    mapping = ColumnMap(table, Options())
    return max(
        (one for one in columns if one.counts and holds_names(one)),
        key=lambda one: (mapping.is_headed(one, _NAME_HEADER), len(one.counts)),
        default=None,
    )


def with_a_header(table: Table) -> Table:
    """Numbers or names across the top may have passed for data."""
    return table.with_header() if table.header_row is None else table


def cells_disagree(one: str, other: str, cells: tuple[str, str]) -> ShoritsuError:
    return ShoritsuError(
        "The rows of {one} and {other} disagree about their game: {cell} and {other_cell}.",
        "Correct one of those cells, and try again.",
        one=one,
        other=other,
        cell=cells[0],
        other_cell=cells[1],
    )
