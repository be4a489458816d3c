"""Settles by its words whether the top row is a header, where its shape could not tell."""

import re

from core.importers.logs.roles import mostly
from core.importers.logs.values import result_word
from core.importers.tables import Column, Table, is_figure
from core.parsing.names import find_name
from core.parsing.text import fold

_HEADER_WORD = re.compile(
    r"date|results?|outcome|opp(?:onent)?|deck|name|player|side|colou?r|map|notes?|memo"
    r"|日付|日時|勝敗|結果|(?:対戦)?相手.{0,4}|.{0,2}デッキ|名前|手番|先後|メモ|備考"
)


def rightly_headed(table: Table, wanted: str | None = None) -> Table:
    """`wanted` is a header that the user expects. A row of numbers passes for data until then."""
    if table.header_row is None:
        tops = [one.cells[0] for one in table.columns if one.counts[one.cells[0]] == 1]
        worded = any(_HEADER_WORD.fullmatch(fold(top)) for top in tops)
        return table.with_header() if worded or (wanted and find_name(wanted, tops)) else table
    if wanted and find_name(wanted, table.headers):
        return table
    named = [column for column in table.columns if column.name]
    is_game = any(map(_opens_results, named)) and not any(map(_is_labelled, named))
    return table.without_header() if is_game else table


def _opens_results(column: Column) -> bool:
    """Whether the header is a result, written as those below it are."""
    if result_word(column.name) is None:
        return False
    filled = 2 * column.counts.total() > len(column.cells)
    alike = any((len(value) > 1) == (len(column.name) > 1) for value in column.counts)
    return not column.cells or (filled and alike and mostly(result_word)(column))


def _is_labelled(column: Column) -> bool:
    holds_figures = mostly(lambda text: is_figure(text) or None)
    is_word_above_figures = not is_figure(column.name) and holds_figures(column)
    return is_word_above_figures or bool(_HEADER_WORD.fullmatch(fold(column.name)))
