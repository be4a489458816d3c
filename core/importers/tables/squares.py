"""Finds the header of a table with a column for each row, whose cells look much like headers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from core.importers.tables.model import Row
from core.limits import MAX_COLUMNS

FEWEST_IN_A_GRID, MOST_GRID_ROWS = 3, 2 * MAX_COLUMNS  # a player may have two rows
LABEL_COLUMNS = 4  # at the left, for a rank, a number, a title and a name

_DIAGONAL = re.compile(r"[-—–*\\/＼／xX]*")


def top_of_a_grid(rows: Sequence[Row]) -> Row | None:
    if not FEWEST_IN_A_GRID < len(rows) <= min(MOST_GRID_ROWS, 2 * len(rows[0].cells) + 4):
        return None
    wide = (at for at, row in enumerate(rows) if sum(map(bool, row.cells)) >= FEWEST_IN_A_GRID)
    top, *below = rows[next(wide, 0) :]
    fits = len(below) >= FEWEST_IN_A_GRID and (_labels(top, below) or _has_a_diagonal(top, below))
    return top if fits else None


def _labels(top: Row, below: Sequence[Row]) -> bool:
    """Whether it counts the rows, or has their names, which are nowhere else."""
    uses = Counter(cell for row in below for cell in row.cells)
    across = "\t".join(["", *filter(None, top.cells), ""])
    for column in islice(zip(*(row.cells for row in below), strict=True), LABEL_COLUMNS):
        names = [*filter(None, column)]
        counted = "\t".join(["", *(str(at + 1) for at in range(len(names))), ""]) in across
        named = all(uses[one] == 1 and one in top.cells and not one.isdigit() for one in names)
        if (counted or named) and len(names) >= max(FEWEST_IN_A_GRID, len(below) / 2):
            return True
    return False


def _has_a_diagonal(top: Row, below: Sequence[Row]) -> bool:
    if not all(cell[:1].isalpha() for cell in top.cells[1:]):
        return False
    starts = range(1, len(top.cells) - len(below) + 1)
    diagonals = ({row.cells[start + at] for at, row in enumerate(below)} for start in starts)
    return any(len(one) == 1 and _DIAGONAL.fullmatch(one.pop()) for one in diagonals)
