"""Finds the tables on a sheet, side by side or one below another, and the header of each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from itertools import groupby
from operator import itemgetter
from statistics import median_high
from typing import NamedTuple

from core.importers.tables.model import (
    UNCALCULATED,
    Column,
    Row,
    Table,
    Worksheet,
    fill_blanks,
    unique_names,
)
from core.importers.tables.squares import top_of_a_grid
from core.limits import MAX_NAME_LENGTH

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
SEARCH_DEPTH = 30
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass
class _Band:
    """Neighbouring columns of a sheet, and the rows in which they hold anything."""

    indexes: list[int]
    rows: list[Row]


def tables_in(sheet: Worksheet) -> Iterator[Table]:
    calculated = sheet.is_calculated
    for band in _bands(sheet.rows):
        for section in nlargest(_MAX_STACKED, _sections(band.rows), key=len):
            yield replace(_table(sheet, band, section), calculated=calculated)


def _bands(rows: list[Row]) -> Iterator[_Band]:
    """Split at empty columns, except those that only space out one table."""
    records = [row.cells for row in rows]
    used = [any(map(itemgetter(at), records)) for at in range(len(records[0]) if rows else 0)]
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
        if largest and not _awaits_data(sections[-1]) and top_of_a_grid(block):
            sections.append(section := [])
        elif len(largest) > 1 and _carries_on(largest, block):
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


def _table(sheet: Worksheet, band: _Band, section: list[Row]) -> Table:
    header = _find_header(section)
    top = header.rows[-1].number if header else section[0].number - 1
    repeats = {row.cells for row in header.rows} if header else set()
    body = [row for row in section if row.number > top and row.cells not in repeats]
    totals = _totals(body)
    body = [row for row in body if row.number not in totals]
    if _ends_in_sums(body):
        body.pop()

    names = unique_names(header.names) if header else [""] * len(band.indexes)
    records = [row.cells for row in body]
    cells = [tuple(map(itemgetter(at), records)) for at in range(len(names))]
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


class _HeaderRows(NamedTuple):
    names: list[str]  # blank where a column has none
    rows: list[Row]  # one or two


@lru_cache(maxsize=2**14)
def is_figure(cell: str) -> bool:
    """Whether the cell is a number, a date or the like, as opposed to a word."""
    start = cell[:MAX_NAME_LENGTH]
    if start.isascii() and start.isidentifier():  # a handle, however many digits it ends in
        return False
    digits, letters = len(_DIGIT.findall(start)), len(_LETTER.findall(start))
    return digits > letters or (digits > 1 and 2 * digits >= letters and not start.isalnum())


@dataclass
class _Contrast:
    """How the cells of one row compare with the columns below them."""

    labels: int = 0  # distinct words that never come again
    contrasts: int = 0  # words above figures
    figures: int = 0  # figures above figures
    repeats: int = 0  # words that come again

    @property
    def like_data(self) -> bool:
        return bool(self.figures or self.repeats)

    @property
    def unmistakable(self) -> bool:
        return bool(self.contrasts) and not self.like_data


def _find_header(rows: Sequence[Row]) -> _HeaderRows | None:
    """Tell the header from the title and the data, by how a row differs from those below it."""
    sample = rows[: 2 * SEARCH_DEPTH]
    if top := top_of_a_grid(rows):
        return _HeaderRows(list(top.cells), [top])
    usual_width = median_high(_filled(row) for row in sample)
    evidence = [_weigh(row, sample[at + 1 :]) for at, row in enumerate(sample[:SEARCH_DEPTH])]
    ranks: dict[int, tuple[int, int]] = {}
    above_data = True
    for at, found in enumerate(evidence):
        if _filled(rows[at]) < max(usual_width / 2, min(usual_width, 2)):
            continue  # a title or a note
        if any(rows[at].cells == rows[earlier].cells for earlier in ranks):
            continue  # the header again
        if ranks and sum(one.like_data for one in evidence[min(ranks) : at]) >= len(rows) - at:
            break  # most of the table lies above, so this heads a summary of it
        if found.unmistakable or (
            above_data and (not found.like_data or found.contrasts > found.figures)
        ):
            # Of equals, a group name lies above the header, and plain words of data below it.
            lower = found.unmistakable and (above_data or not ranks)
            ranks[at] = (found.labels + found.contrasts, at if lower else -at)
        above_data = above_data and not found.like_data
    if not ranks:
        return None

    at = max(ranks, key=ranks.__getitem__)
    main = rows[at]
    if at + 1 < len(evidence) and evidence[at + 1].unmistakable and _stacked(main, rows[at + 1]):
        return _HeaderRows(_names(main, main, rows[at + 1]), [main, rows[at + 1]])
    if at and not evidence[at - 1].figures and _stacked(rows[at - 1], main):
        return _HeaderRows(_names(main, rows[at - 1], main), [rows[at - 1], main])
    return _HeaderRows(list(main.cells), [main])


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _weigh(row: Row, below: Sequence[Row]) -> _Contrast:
    # A header that is repeated further down is still a header. A row that is all there is, is not.
    others = [other for other in below if other.cells != row.cells]
    if len(others) < 2 * (len(below) - len(others)) or _filled(row) == 1:
        others = list(below)
    evidence, labels = _Contrast(), set()
    for index, cell in enumerate(row.cells):
        if cell in ("", UNCALCULATED):
            continue
        column = [other.cells[index] for other in others if other.cells[index]]
        figures_lead = 2 * sum(map(is_figure, column)) - len(column)
        if is_figure(cell):
            evidence.figures += figures_lead >= 0
        elif cell in column:
            evidence.repeats += 1
        else:
            labels.add(cell)
            # `player 66` is a word and `player 166` a figure, yet neither heads the other.
            among_its_kind = _DIGIT.search(cell) and any(map(_LETTER.search, column))
            evidence.contrasts += figures_lead > 0 and not among_its_kind
    evidence.labels = len(labels)
    return evidence


def _stacked(upper: Row, lower: Row) -> bool:
    return lower.number == upper.number + 1 and min(_filled(upper), _filled(lower)) > 1


def _names(main: Row, upper: Row, lower: Row) -> list[str]:
    """Names from a header of two rows, joined only where the main row is not enough."""
    uses = Counter(main.cells)
    groups = fill_blanks(upper.cells)
    names = []
    for own, above, group, below in zip(main.cells, upper.cells, groups, lower.cells, strict=True):
        if own and uses[own] == 1 and (main is lower or not below or "" not in main.cells):
            names.append(own)
        else:
            names.append(f"{group} {below}".strip() if below else above)
    return names
