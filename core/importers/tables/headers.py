"""Tells a table's header from its title and its data, by how a row differs from those below."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_high
from typing import NamedTuple

from core.importers.tables.model import UNCALCULATED, Row, fill_blanks
from core.limits import MAX_NAME_LENGTH

SEARCH_DEPTH = 30
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")


class HeaderRows(NamedTuple):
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
class _Evidence:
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


def find_header(rows: Sequence[Row]) -> HeaderRows | None:
    sample = rows[: 2 * SEARCH_DEPTH]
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
        return HeaderRows(_names(main, main, rows[at + 1]), [main, rows[at + 1]])
    if at and not evidence[at - 1].figures and _stacked(rows[at - 1], main):
        return HeaderRows(_names(main, rows[at - 1], main), [rows[at - 1], main])
    return HeaderRows(list(main.cells), [main])


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _weigh(row: Row, below: Sequence[Row]) -> _Evidence:
    # A header that is repeated further down is still a header. A row that is all there is, is not.
    others = [other for other in below if other.cells != row.cells]
    if len(others) < 2 * (len(below) - len(others)) or _filled(row) == 1:
        others = list(below)
    evidence, labels = _Evidence(), set()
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
