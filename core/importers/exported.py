"""Reads back an export. The layout is known, so nothing about it is guessed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from core.errors import ShoritsuError
from core.games.details import LABELS, RATINGS, names_for, number_text
from core.games.exports import HEADERS, ID_HEADER, SETTINGS_HEADER, read_settings, unguarded
from core.games.identity import FINGERPRINT, row_mark
from core.games.model import CarriedTotals, Game
from core.importers.errors import too_many_rows
from core.importers.logs.games import cell_texts
from core.importers.logs.mapping import ColumnMap
from core.importers.logs.outcomes import each_cell
from core.importers.logs.timeline import GameDates
from core.importers.logs.values import result_word
from core.importers.options import Options, Role, parse_options
from core.importers.reading import Format, Reading, SkipReason, Skips
from core.importers.tables.layout import SEARCH_DEPTH
from core.importers.tables.model import Column, Table, Worksheet, unique_names
from core.limits import MAX_DETAIL_LENGTH, MAX_NAME_LENGTH, MAX_ROWS
from core.models import Tally
from core.parsing.notation import parse_results
from core.parsing.numbers import number
from core.parsing.text import fold

EXPORT = (ID_HEADER,)  # its layout
_REQUIRED = {*HEADERS, ID_HEADER}
_OWN = {*_REQUIRED, SETTINGS_HEADER}
_WHEN: dict[Role, str | None] = {Role.DATE: "date", Role.TIME: "time"}


def export_on(sheet: Worksheet) -> Table | None:
    """The export that is on a sheet, unless there is none or it has lost a column."""
    for place, header in enumerate(sheet.rows[:SEARCH_DEPTH]):
        if _REQUIRED.issubset(map(fold, header.cells)):
            body = sheet.rows[place + 1 :]
            names = (fold(name) if fold(name) in _OWN else name for name in header.cells)
            columns = [
                Column(name, index, [row.cells[index] for row in body])
                for index, name in enumerate(unique_names([*map(unguarded, names)]))
            ]
            numbers = [row.number for row in body]
            return Table(columns, numbers, header.number, (), sheet.name, sheet.hidden)
    return None


class ExportReader:
    """Reads an export's parts in one pass, and keeps no game, so there may be any number."""

    def __init__(self, parts: Iterable[Table], columns: str | None) -> None:
        """Of the `columns` option, only what is about dates counts."""
        self._parts = parts
        self._options = replace(parse_options(columns), columns=_WHEN)
        self._kept: dict[str, None] = {}
        self._used: set[str] = set()
        self._settings = ""
        self.skips = Skips()
        self.totals: list[CarriedTotals] = []

    def games(self) -> Iterator[Game]:
        """The games, in the file's order."""
        rows = 0
        for part in self._parts:
            if (rows := rows + len(part.rows)) > MAX_ROWS:
                raise too_many_rows()
            self._kept |= dict.fromkeys(column.header for column in _extras(part))
            self._used.update(column.name for column in part.columns if any(column.cells))
            self._settings = self._settings or _settings(part)
            for found in _rows(part, self._options, self.skips):
                if isinstance(found, Game):
                    yield found
                else:
                    self.totals.append(found)
            del part  # before the next is read

    def reading(self) -> Reading:
        """What has been read so far, without the games."""
        roles = {header: header for header in HEADERS if header in self._used}
        return Reading(
            Format.TABLE,
            [],
            self.skips,
            layout=EXPORT,
            roles=roles,
            kept=tuple(self._kept),
            settings=read_settings(self._settings),
        )


def _rows(table: Table, options: Options, skips: Skips) -> Iterator[Game | CarriedTotals]:
    cells = {column.name: column.cells for column in table.columns}
    # The export lengthened any header that its own columns had taken.
    headers = {
        one.header: re.sub(rf"(?i)^(time|{SETTINGS_HEADER})_$", r"\1", one.header)
        for one in _extras(table)
    }
    names = names_for(headers.values())
    columns: dict[str, list[str]] = {
        name: cell_texts(cells[name], MAX_NAME_LENGTH) for name in LABELS
    }
    columns |= {
        name: each_cell(lambda cell: number_text(number(cell)), cells[name]) for name in RATINGS
    }
    for column in _extras(table):
        columns[names[headers[column.header]]] = cell_texts(column.cells, MAX_DETAIL_LENGTH)

    dates = _dates(table, options, cells["date"])
    results = each_cell(result_word, cells["result"])
    for row, place in enumerate(table.rows):
        details = {name: values[row] for name, values in columns.items() if values[row]}
        text, mark = cells["result"][row], cells[ID_HEADER][row].lower().partition(" ")[0]
        if tally := _totals(text):
            yield CarriedTotals(tally, details)
        elif not (result := results[row]):
            reason = SkipReason.UNREADABLE_RESULT if text else SkipReason.NO_RESULT
            skips.add(reason, place, text or None)
        elif FINGERPRINT.fullmatch(mark):
            yield Game(result, dates.get(row), details, mark)
        else:  # someone has added it by hand
            checksum = row_mark(column.cells[row] for column in table.columns)
            yield Game(result, dates.get(row), details, row=checksum)


def _extras(table: Table) -> list[Column]:
    return [one for one in table.columns if one.name not in _OWN and any(one.cells)]


def _settings(table: Table) -> str:
    held = (one.cells for one in table.columns if one.name in (ID_HEADER, SETTINGS_HEADER))
    return next((cell for cells in held for cell in cells if "=" in cell), "")


def _dates(table: Table, options: Options, cells: Sequence[str]) -> dict[int, date | None]:
    """The date of each row that has one, even if a spreadsheet has respelt it."""
    dated = [row for row, cell in enumerate(cells) if cell]
    return dict(zip(dated, GameDates(ColumnMap(table, options), dated).dates, strict=True))


def _totals(text: str) -> Tally | None:
    with suppress(ShoritsuError):
        if text[:1].isdigit() and (tally := parse_results(text).carried).games:
            return tally
    return None
