"""Separates the tables that share a sheet, side by side or one below another."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from itertools import groupby

from core.importers.tables.headers import SEARCH_DEPTH, find_header, is_figure
from core.importers.tables.model import Column, Row, Sheet, Table, unique_names

_MAX_STACKED = 10  # past the largest few, what lies above and below is notes
_ROWS_COMPARED = 10
_SAME_ROWS = 0.8
_SUMMARY_ROWS = 4
_COUNT = re.compile(r"\d{1,9}")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?(?: \w+)?|sum|average|overall|wins|losses|draws|win ?(?:rate|%)"
    r"|.{0,4}[合小総累]計|計|通算|平均|勝率|(?:勝ち?|負け?|勝利|敗北?|試合|対局)数) ?[:：]?"
    r"|(?:(?:記入|入力)?例|example)(?:[)）:：].*)?",
    re.IGNORECASE,
)

_Shape = tuple[bool | None, ...]  # for each cell, whether it is a figure, or None if it is blank


@dataclass
class _Band:
    """Neighbouring columns of a sheet, and the rows in which they hold anything."""

    indexes: list[int]
    rows: list[Row]


def tables_in(sheet: Sheet) -> Iterator[Table]:
    for band in _bands(sheet.rows):
        for section in nlargest(_MAX_STACKED, _sections(band.rows), key=len):
            yield _table(sheet, band, section)


def _bands(rows: list[Row]) -> Iterator[_Band]:
    """Split at empty columns, except those that only space out one table."""
    used = [any(column) for column in zip(*(row.cells for row in rows), strict=True)]
    runs = [list(run) for filled, run in groupby(range(len(used)), used.__getitem__) if filled]
    groups: list[tuple[list[int], set[int]]] = []
    for run in runs:
        numbers = {row.number for row in rows if any(row.cells[run[0] : run[-1] + 1])}
        if (
            groups
            and len(numbers & groups[-1][1]) >= _SAME_ROWS * len(numbers | groups[-1][1])
            and not _same_header(rows, groups[-1][0], run)
        ):
            groups[-1][0].extend(run)
            groups[-1][1].update(numbers)
        else:
            groups.append((run, numbers))
    for indexes, numbers in groups:
        if len(indexes) == len(used):
            yield _Band(indexes, rows)
        else:
            kept = (row for row in rows if row.number in numbers)
            yield _Band(
                indexes, [Row(n, tuple(map(cells.__getitem__, indexes))) for n, cells in kept]
            )


def _same_header(rows: list[Row], left: list[int], right: list[int]) -> bool:
    """Whether the first full row says the same on both sides, as in a log for each month."""
    for _, cells in rows[:SEARCH_DEPTH]:
        if all(names := [cells[index] for index in right]):
            return len(names) > 1 and names == [cells[index] for index in left]
    return False


def _sections(rows: list[Row]) -> list[list[Row]]:
    """Split at empty rows, except where what follows carries on a table above."""
    sections: list[list[Row]] = []
    largest: list[Row] = []
    for _, run in groupby(enumerate(rows), lambda pair: pair[1].number - pair[0]):
        block = [row for _, row in run]
        if len(largest) > 1 and _carries_on(largest, block):
            section = largest
        elif sections and (_awaits_data(sections[-1]) or _carries_on(sections[-1], block)):
            section = sections[-1]
        else:
            sections.append(section := [])
        section.extend(block)
        largest = max(largest, section, key=len)
    return sections


def _awaits_data(section: list[Row]) -> bool:
    """Whether the section ends in what may be a header: its first full row, all in words."""
    *above, last = section[-SEARCH_DEPTH:]
    blanks = last.cells.count("")
    return True not in _shape(last.cells) and all(row.cells.count("") > blanks for row in above)


def _carries_on(section: list[Row], block: list[Row]) -> bool:
    opening = block[:_ROWS_COMPARED]
    opening = [row for row in opening if len(row.cells) - row.cells.count("") > 1] or opening
    if any(row.cells == opening[0].cells for row in section[:_ROWS_COMPARED]):
        return True  # the header again
    recent = frozenset(_shape(row.cells) for row in section[-_ROWS_COMPARED - 1 :][1:] or section)
    first = _shape(opening[0].cells)
    if len(opening) > 1 and True not in first and _compare(first, recent)["clashes"]:
        return False  # a header of its own
    comparisons = (_compare(_shape(row.cells), recent) for row in opening)
    # A few indented rows that are half unlike those above are their summary.
    margin = len(block) <= _SUMMARY_ROWS and first[0] is None
    return any(
        0 < found["agrees"] >= found["clashes"] + found["lacks"] + margin for found in comparisons
    )


@lru_cache(maxsize=256)
def _shape(cells: Sequence[str]) -> _Shape:
    return tuple(is_figure(cell) if cell else None for cell in cells)


@lru_cache(maxsize=256)
def _compare(shape: _Shape, others: frozenset[_Shape]) -> Counter[str]:
    """In how many columns a row agrees with the others, clashes, or lacks what they all have."""
    found: Counter[str] = Counter()
    for kind, usual in zip(shape, zip(*others, strict=True), strict=True):
        if kind is not None:
            found["agrees" if kind in usual else "clashes"] += 1
        elif None not in usual:
            found["lacks"] += 1
    return found


def _table(sheet: Sheet, band: _Band, section: list[Row]) -> Table:
    header = find_header(section)
    top = header.rows[-1].number if header else section[0].number - 1
    repeats = {row.cells for row in header.rows} if header else set()
    body = [row for row in section if row.number > top and row.cells not in repeats]
    totals = _totals(body)
    body = [row for row in body if row.number not in totals]
    if _ends_in_sums(body):
        body.pop()

    names = unique_names(header.names) if header else [""] * len(band.indexes)
    cells = list(zip(*(row.cells for row in body), strict=True)) or [()] * len(names)
    used = [at for at, name in enumerate(names) if name or any(cells[at])]
    numbers = [row.number for row in body]
    return Table(
        [Column(names[at], band.indexes[at], cells[at]) for at in used],
        numbers,
        header_row=top if header else None,
        left_out=sorted({row.number for row in band.rows if row.number > top}.difference(numbers)),
        sheet=sheet.name,
        hidden=sheet.hidden,
    )


def _totals(body: list[Row]) -> set[int]:
    """The rows that open with a label such as `Total` or `例`, unless it is a value like others."""
    labelled: dict[tuple[int, str], list[Row]] = {}
    for row in body:
        if _TOTAL.fullmatch(label := next(filter(None, row.cells))):
            labelled.setdefault((row.cells.index(label), label), []).append(row)
    totals: set[int] = set()
    for (index, _), rows in labelled.items():
        column = [row.cells[index] for row in body[:SEARCH_DEPTH] if row.cells[index]]
        among_figures = 2 * sum(map(is_figure, column)) >= len(column)
        if among_figures or (len(rows) == 1 and _shape(rows[0].cells).count(False) == 1):
            totals.update(row.number for row in rows)
    return totals


def _ends_in_sums(body: list[Row]) -> bool:
    """Whether the last row has no label, and nothing but the sums of its columns."""
    if len(body) < 3:
        return False
    *above, (_, last) = body
    sums = {index: int(cell) for index, cell in enumerate(last) if _COUNT.fullmatch(cell)}
    blanks = [index for index, cell in enumerate(last) if not cell]
    if len(sums) + len(blanks) < len(last) or max(sums.values(), default=0) < 2:
        return False
    return any(all(row.cells[index] for row in above) for index in blanks) and all(
        total == sum(int(cell) for row in above if _COUNT.fullmatch(cell := row.cells[index]))
        for index, total in sums.items()
    )
