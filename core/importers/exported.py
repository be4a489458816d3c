"""Reads back an export. The layout is known, so nothing about it is guessed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from core.errors import ShoritsuError
from core.games.details import LABELS, RATINGS, names_for, number_text
from core.games.identity import FINGERPRINT, row_mark
from core.games.model import CarriedTotals, Game
from core.importers.logs.games import cell_texts
from core.importers.logs.options import Options, Role, parse_options
from core.importers.logs.roles import Cast
from core.importers.logs.timeline import Timeline
from core.importers.logs.values import result_word
from core.importers.reading import Format, Reading, SkipReason, Skips
from core.importers.tables.headers import SEARCH_DEPTH
from core.importers.tables.model import Column, Sheet, Table, unique_names
from core.limits import MAX_DETAIL_LENGTH, MAX_NAME_LENGTH
from core.models import Tally
from core.parsing.notation import parse_results
from core.parsing.numbers import number
from core.parsing.text import fold
from core.records.exports import HEADERS, ID_HEADER, unguarded

_REQUIRED = {*HEADERS, ID_HEADER}


def export_on(sheet: Sheet) -> Table | None:
    """None for any other sheet, and for an export that has lost a column."""
    for place, header in enumerate(sheet.rows[:SEARCH_DEPTH]):
        if _REQUIRED.issubset(map(fold, header.cells)):
            body = sheet.rows[place + 1 :]
            names = (fold(name) if fold(name) in _REQUIRED else name for name in header.cells)
            columns = [
                Column(name, index, [row.cells[index] for row in body])
                for index, name in enumerate(unique_names([*map(unguarded, names)]))
            ]
            numbers = [row.number for row in body]
            return Table(columns, numbers, header.number, (), sheet.name, sheet.hidden)
    return None


def read_export(parts: Sequence[Table], columns: str | None) -> tuple[Reading, list[CarriedTotals]]:
    """The games keep the file's order. Of the `columns` option, only what is about dates counts."""
    options = replace(parse_options(columns), columns={Role.DATE: "date", Role.TIME: "time"})
    skips, games, totals = Skips(), [], []
    for part in parts:
        for found in _rows(part, options, skips):
            if isinstance(found, Game):
                games.append(found)
            else:
                totals.append(found)
    kept = tuple({column.header: None for part in parts for column in _extras(part)})
    used = {column.name for part in parts for column in part.columns if column.counts}
    roles = {header: header for header in HEADERS if header in used}
    return Reading(Format.TABLE, games, skips, roles=roles, kept=kept), totals


def _rows(table: Table, options: Options, skips: Skips) -> Iterator[Game | CarriedTotals]:
    cells = {column.name: column.cells for column in table.columns}
    # The export lengthened any header that its own columns had taken.
    headers = {one.header: re.sub(r"(?i)^(time)_$", r"\1", one.header) for one in _extras(table)}
    names = names_for(headers.values())
    columns: dict[str, list[str]] = {
        name: cell_texts(cells[name], MAX_NAME_LENGTH) for name in LABELS
    }
    columns |= {name: [number_text(number(cell)) for cell in cells[name]] for name in RATINGS}
    for column in _extras(table):
        columns[names[headers[column.header]]] = cell_texts(column.cells, MAX_DETAIL_LENGTH)

    dates = _dates(table, options, cells["date"])
    for row, place in enumerate(table.rows):
        details = {name: values[row] for name, values in columns.items() if values[row]}
        text, mark = cells["result"][row], cells[ID_HEADER][row].lower()
        if tally := _totals(text):
            yield CarriedTotals(tally, details)
        elif not (result := result_word(text)):
            reason = SkipReason.UNREADABLE_RESULT if text else SkipReason.NO_RESULT
            skips.add(reason, place, text or None)
        elif FINGERPRINT.fullmatch(mark):
            yield Game(result, dates.get(row), details, mark)
        else:  # someone has added it by hand
            checksum = row_mark(column.cells[row] for column in table.columns)
            yield Game(result, dates.get(row), details, row=checksum)


def _extras(table: Table) -> list[Column]:
    return [column for column in table.columns if column.name not in _REQUIRED and column.counts]


def _dates(table: Table, options: Options, cells: Sequence[str]) -> dict[int, date | None]:
    """A spreadsheet may have respelt them. A blank one stays blank."""
    dated = [row for row, cell in enumerate(cells) if cell]
    return dict(zip(dated, Timeline(Cast(table, options), dated).dates, strict=True))


def _totals(text: str) -> Tally | None:
    with suppress(ShoritsuError):
        if text[:1].isdigit() and (tally := parse_results(text).carried).games:
            return tally
    return None
