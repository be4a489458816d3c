"""Rewrites a Swiss cross-table, whose cells give each round's opponent by number, as games."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from core.importers.logs import pairings
from core.importers.logs.mapping import ColumnMap, holds_numbers
from core.importers.logs.pairings import AS_A_SCORE, BYE, DOUBLE_FORFEIT, FORFEIT_LOST, FORFEIT_WON
from core.importers.logs.values import DRAW, LOSS, RATING, WIN, is_unplayed
from core.importers.options import Options
from core.importers.tables.model import Column, Table, unique_names
from core.importers.tables.squares import LABEL_COLUMNS
from core.parsing.text import fold

_WON, _LOST, _DRAWN = (AS_A_SCORE[one] for one in (WIN, LOSS, DRAW))
_TURNED = {_WON: _LOST, _LOST: _WON, FORFEIT_WON: FORFEIT_LOST, FORFEIT_LOST: FORFEIT_WON}
_SIGNS = {"+": _WON, "-": _LOST, "=": _DRAWN}
_POINTS = {"1": _WON, "0": _LOST, "+": FORFEIT_WON, "-": FORFEIT_LOST, "": ""}
_POINTS |= dict.fromkeys(["=", "1⁄2", "1/2", "0.5", "0,5"], _DRAWN)
_LETTERS = dict.fromkeys("w○〇◯", _WON) | dict.fromkeys("l●×", _LOST) | dict.fromkeys("d△", _DRAWN)
_LETTERS |= dict.fromkeys("x□", FORFEIT_WON) | dict.fromkeys("f■", FORFEIT_LOST)
_NO, _SIDE = r"(?P<no>[1-9]\d{0,3})", "(?P<side>[wbs])"
# A table keeps to one. In the first, + and - are forfeits, and elsewhere a win and a loss.
_NOTATIONS = [
    (rf"{_NO} ?(?P<side>[wbs?]) ?(?P<mark>[-+=10]|1[⁄/]2|0[.,]5|)", _POINTS),  # 12w1
    (rf"{_NO}(?P<mark>[-+=])(?P<forfeit>!)?(?:/?{_SIDE}\d?)?", _SIGNS),  # 12+/w
    (rf"(?P<mark>[-+=]) ?{_SIDE}? ?{_NO}", _SIGNS),  # +W12
    (rf"(?P<mark>[{''.join(_LETTERS)}]) ?{_NO}(?: ?\(?{_SIDE}\)?)?", _LETTERS),  # W12
    (rf"{_NO} ?:?(?P<mark>[{''.join(_LETTERS)}])", _LETTERS),  # 12:W
]
_NO_OPPONENT = re.compile(r"[-+= ]*(?:0+[-+= ]*)?(?:[01buhfz]|1⁄2|0[.,]5)?[-0 ]*|.*(?:bye|不戦).*")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_SAMPLED, _MOST_PLAYERS, _FEWEST_SEATS, _MUTUAL = 8, 9_999, 4, 0.7


class _Seat(NamedTuple):
    """One player's view of a game."""

    opponent: int
    side: str
    result: str


_Round = list[_Seat | None]  # by row


def crosstable_games(table: Table) -> Table | None:
    if not 2 < len(table.rows) <= _MOST_PLAYERS:
        return None
    for pattern, marks in _NOTATIONS:
        if not any(_is_a_round(one, pattern) for one in table.columns):
            continue
        opens = any(re.fullmatch(pattern, fold(one.cells[0])) for one in table.columns)
        headed = table if opens else pairings.with_a_header(table)
        columns = (one for one in headed.columns if _is_a_round(one, pattern))
        rounds = {one: _seats(one, pattern, marks) for one in columns}
        names = pairings.names_among(headed, (one for one in headed.columns if one not in rounds))
        if names and (rows := _rows_by_number(headed, [*rounds.values()])):
            return _rewritten(headed, unique_names(names.cells), rounds, rows)
    return None


def _is_a_round(column: Column, pattern: str) -> bool:
    values = [*map(fold, islice(column.counts, _SAMPLED))]
    paired = sum(bool(re.fullmatch(pattern, one)) for one in values)
    return 1 < paired >= sum(not _NO_OPPONENT.fullmatch(one) for one in values) / 2


def _seats(column: Column, pattern: str, marks: dict[str, str]) -> _Round:
    def seat(cell: str) -> _Seat | None:
        if not (match := re.fullmatch(pattern, fold(cell))):
            return None
        parts = match.groupdict("")
        result = (_POINTS if parts.get("forfeit") else marks)[parts["mark"]]
        return _Seat(int(parts["no"]), parts.get("side", "").strip("?"), result)

    return [*map(seat, column.cells)]


def _rows_by_number(table: Table, rounds: Sequence[_Round]) -> dict[int, int] | None:
    """The numbering by which players name each other back: a column's, or the rows' own."""
    labels = ([cell.rstrip(".") for cell in one.cells] for one in table.columns[:LABEL_COLUMNS])
    numberings = [
        {int(cell): row for row, cell in enumerate(cells) if cell.isdecimal() and len(cell) < 5}
        for cells in labels
    ]
    numberings.append({row + 1: row for row in range(len(table.rows))})

    def mutual(rows: dict[int, int]) -> list[bool]:
        return [
            (back := seats[rows[seat.opponent]]) is not None
            and rows.get(back.opponent) == row != rows[seat.opponent]
            for seats in rounds
            for row, seat in enumerate(seats)
            if seat and seat.opponent in rows
        ]

    best = max(numberings, key=lambda rows: sum(mutual(rows)))
    found, seated = mutual(best), sum(len(one) - one.count(None) for one in rounds)
    enough = max(_MUTUAL * len(found), seated / 4, _FEWEST_SEATS)  # the top rows alone will do
    return best if sum(found) >= enough else None


def _rewritten(
    table: Table, names: Sequence[str], rounds: dict[Column, _Round], rows: dict[int, int]
) -> Table:
    mapping = ColumnMap(table, Options())
    rated = [*filter(holds_numbers, mapping.headed(f"{RATING}|rtgi?|rtng"))]
    ratings = dict(zip(names, rated[0].cells, strict=True)) if rated else {}
    seats = [seat for one in rounds.values() for seat in one if seat]
    coloured = all(seat.side for seat in seats if seat.result in AS_A_SCORE.values())
    sides = ("White", "Black") if coloured else ("Player 1", "Player 2")
    days = [day[0] if (day := _DAY.search(one.name)) else "" for one in rounds]
    headers = "Date" * any(days), "Round", *sides, "Result"
    games = (
        (row, (days[at], str(at + 1), *two, result, *(ratings.get(name, "") for name in two)))
        for at, column in enumerate(rounds)
        for row, two, result in _games(column, rounds[column], names, rows)
    )
    return pairings.rewritten(
        table, (*headers, *(f"{side} rating" * bool(rated) for side in sides)), games
    )


def _games(
    column: Column, seats: _Round, names: Sequence[str], rows: dict[int, int]
) -> Iterator[tuple[int, tuple[str, str], str]]:
    """A round's games, each once and with White first. An opponent with no row is their number."""
    for row, (seat, cell) in enumerate(zip(seats, column.cells, strict=True)):
        if seat is None:
            if not is_unplayed(cell) or fold(cell) == BYE:
                yield row, (names[row], BYE if _NO_OPPONENT.fullmatch(fold(cell)) else "?"), cell
            continue
        other, result = rows.get(seat.opponent), seat.result
        if other is not None and (back := seats[other]):
            if result == back.result and result in (_LOST, FORFEIT_LOST):
                result = DOUBLE_FORFEIT
            cells = cell, column.cells[other]
            agree = result in (DOUBLE_FORFEIT, _TURNED.get(back.result, back.result))
            if rows.get(back.opponent) != row or not agree:
                raise pairings.cells_disagree(names[row], names[other], cells)
            if other < row:
                continue
        two = names[row], f"#{seat.opponent}" if other is None else names[other]
        if seat.side in ("b", "s"):
            two, result = (two[1], two[0]), _TURNED.get(result, result)
        yield row, two, result
