"""Reads a table with a row of totals for each player."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from core.errors import N_, ShoritsuError
from core.games.exports import unguarded
from core.importers.errors import UnreadableColumnsError, uncalculated_formulas
from core.importers.logs.layouts import find_league
from core.importers.logs.mapping import ColumnMap, holds_numbers, mostly
from core.importers.options import (
    Options,
    column_called,
    columns_for,
    on_sheet,
    read_settings,
    which_column,
)
from core.importers.questions import Question
from core.importers.tables.model import UNCALCULATED, Column, Table
from core.limits import MAX_COUNT, MAX_NAME_LENGTH
from core.models import Tally
from core.parsing.notation import parse_results
from core.parsing.numbers import COMMA, POINT, number
from core.parsing.text import fold

_COUNT_OF = "(?:total|num|numberof|noof|n|games?|match(?:es)?|通算|総)?"
# For each part, header patterns from the most telling down.
_HEADERS = {
    "wins": [
        f"{_COUNT_OF}(?:wins?|won|w|victories|勝ち?|勝利|白星)(?:count|数)?",
        "success(?:es)?|hits?|安打数?|成功数?",
    ],
    "losses": [
        f"{_COUNT_OF}(?:loss(?:es)?|lost|loses?|l|defeats|負け?|敗北?|敗け|敗戦|黒星)(?:count|数)?",
        "failures|失敗数?",
    ],
    "draws": [f"{_COUNT_OF}(?:draws?|drawn|ties?|tied|[dt]|引き?分け?|分け?|引)(?:count|数)?"],
    "games": [
        f"{_COUNT_OF}(?:games|matches|played|gp|mp|pld?|試合|対局|対戦)(?:played|数)?",
        "atbats?|ab|打数|trials|attempts|試行数?",
        "[gpn]|total|合計|計",
    ],
    "tally": ["record|overall|wl[dt]?|winloss|成績|戦績|勝敗"],
}
_NAMES = [
    "(?:player|team|user|full|display|deck)?name|名前|氏名|(?:選手|チーム|棋士|プレ[イー]ヤー?)名",
    "player|選手|棋士|プレ[イー]ヤー?|user|member|メンバー",
    "team|club|squad|チーム|球団|deck|デッキ名?",
]
_NAME_PARTS = [("(?:first|given)name", "(?:last|family|sur)name"), ("姓|名字|苗字", "名|名前")]
_OPTION_WORDS = {
    "name": "name player team 名前 選手 プレイヤー チーム",
    "wins": "wins win won 勝ち 勝 勝数 勝ち数 勝ち列",
    "losses": "losses loss lost 負け 敗 敗数 負け数 負け列",
    "draws": "draws draw ties 引き分け 分 引き分け列",
    "games": "games played 試合 試合数 対局数",
    "tally": "record 成績 戦績",
    "sheet": "sheet シート",
    "encoding": "encoding 文字コード",
}
_OTHER_SETTING = re.compile(r" \w+ ?=")  # as in `player=A opponent=B`
_UNIT = re.compile(
    r"(?:勝|敗|分け?|引き?分け?|試合|局|戦|回|[wld]|wins?|loss(?:es)?|draws?|games?)$"
)
_LONGEST_TALLY = 60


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


@dataclass(frozen=True)
class _TotalsColumns:
    names: list[Column]  # two, if each name is split in two
    counts: dict[str, Column]  # by part


def read_standings(tables: Sequence[Table], columns: str | None) -> StandingsTable | None:
    """The standings in the main table that has totals, or None if none has."""
    choices = parse_choices(columns)
    if choices is None:
        return None
    found, failures = [], []
    for table in on_sheet(tables, choices.get("sheet")):
        try:
            if layout := _find_totals(table, choices):
                found.append((table, layout))
        except Question as failure:
            failures.append(failure)
    if failures and not found:
        raise failures[0]
    return _standings(*found[0], other_tables=len(found) - 1) if found else None


def _standings(table: Table, layout: _TotalsColumns, other_tables: int) -> StandingsTable:
    names, tallies, counts = [], [], layout.counts
    blanks = mismatched = 0
    for index, row in enumerate(table.rows):
        name = unguarded(" ".join(column.cells[index] for column in layout.names).strip())
        filled = {part: one for part, one in counts.items() if not _is_blank(one.cells[index])}
        if not (name and filled):
            continue
        if "tally" in counts:
            tally = _tally_in(counts["tally"].cells[index])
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
    """Whether a cell says none, as a dash does and `n/a` does not."""
    return not cell.strip("-−–—ー－")


def _count(column: Column, index: int, row: int) -> int:
    count = _count_in(column.cells[index])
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


def parse_choices(typed: str | None) -> dict[str, str | None] | None:
    """The header that the `columns` option gives for each part, or None if it is for results."""
    try:
        settings = list(read_settings(typed, _OPTION_WORDS))
    except UnreadableColumnsError:
        return None
    if any(_OTHER_SETTING.search(setting.value) for setting in settings):
        return None
    return {one.key: one.value if one.key == "sheet" else one.column for one in settings}


def _find_totals(table: Table, choices: dict[str, str | None]) -> _TotalsColumns | None:
    """The columns of names and of totals, if any. The user's choices come before any guess."""
    mapping = ColumnMap(table, Options())
    chosen = {
        part: column_called(header, table, part) if header else None
        for part, header in choices.items()
        if part not in ("sheet", "encoding")
    }
    counts = {part: column for part, column in chosen.items() if column and part != "name"}
    for part, patterns in _HEADERS.items():
        # Wins out of games must not be set against the losses of some other count.
        if part in chosen or (part == "losses" and chosen.get("games")):
            continue
        check = mostly(_tally_in if part == "tally" else _count_in)
        taken = *chosen.values(), *counts.values()
        fitting = (one for one in mapping.headed(*patterns) if one not in taken)
        if found := next(
            (one for one in fitting if part in ("wins", "losses") or check(one)), None
        ):
            counts[part] = found

    if _has_totals(counts) and not chosen.get("tally"):
        counts.pop("tally", None)
    elif "tally" in counts:
        counts = {"tally": counts["tally"]}
    else:
        return None
    if name := chosen.get("name"):
        return _TotalsColumns([name], counts)
    names, league = _name_columns(mapping, list(counts.values())), find_league(mapping)
    # Beside two sides, `3-1` is one game's score.
    return None if league and names[0] in league.names.values() else _TotalsColumns(names, counts)


def _has_totals(counts: dict[str, Column]) -> bool:
    """Whether the columns make standings. One faulty cell may not hide them."""
    enough = "wins" in counts and not counts.keys().isdisjoint(("losses", "games"))
    return enough and any(_count_in(cell) is not None for cell in counts["wins"].counts)


def _name_columns(mapping: ColumnMap, taken: list[Column]) -> list[Column]:
    spare = [column for column in mapping.spare if column not in taken]

    def headed(pattern: str) -> list[Column]:
        return [column for column in spare if mapping.is_headed(column, pattern)][:1]

    for first, second in _NAME_PARTS:
        if len(parts := headed(first) + headed(second)) == 2:
            return parts
    if found := next(filter(None, map(headed, _NAMES)), None):
        return found
    if words := [one for one in spare if not (holds_numbers(one) or mostly(_count_in)(one))]:
        lettered = mostly(lambda cell: re.search(r"[^\W\d_]", cell))
        return [max(words, key=lambda column: (lettered(column), len(column.counts)))]
    if found := headed(".*id|no|番号"):
        return found
    doubt = N_("I found the totals, but no column of names.")
    raise which_column("name", columns_for("name", mapping.table.columns), doubt)


def _count_in(cell: str) -> int | None:
    """The whole number in a cell. 1.250 can only be in thousands, and 1.000 is unclear."""
    text = _UNIT.sub("", fold(cell)).rstrip()
    if text.endswith(".000") and number(text, POINT) is not None:
        return None
    for count in (number(text, POINT), number(text, COMMA)):
        if count is not None and count.is_integer():
            return int(count) if 0 <= count <= MAX_COUNT else None
    return None


def _tally_in(cell: str) -> Tally | None:
    """The tally in a cell such as `12-3` or `12勝3敗`."""
    with suppress(ShoritsuError):
        if len(cell) <= _LONGEST_TALLY and not (history := parse_results(cell)).sequence:
            return history.carried
    return None
