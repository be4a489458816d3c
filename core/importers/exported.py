"""Reads back an export. The layout is known, so nothing about it is guessed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from core.errors import ShoritsuError
from core.games.identity import FINGERPRINT
from core.importers.logs.options import Options, Role, parse_options
from core.importers.logs.roles import Cast
from core.importers.logs.timeline import Timeline
from core.importers.logs.values import result_word
from core.importers.reading import Format, Reading, SkipReason, Skips
from core.importers.tables.headers import SEARCH_DEPTH
from core.importers.tables.model import Column, Sheet, Table, unique_names
from core.limits import MAX_NAME_LENGTH
from core.models import CarriedTotals, Details, Game, Tally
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
    extras = [(column.header, column.cells) for column in _extras(table)]
    dates = _dates(table, options, cells["date"])
    for row, place in enumerate(table.rows):
        opponent, side, tag, season = (
            unguarded(cells[name][row])[:MAX_NAME_LENGTH] or None
            for name in ("opponent", "side", "tag", "season")
        )
        text, mark = cells["result"][row], cells[ID_HEADER][row].lower()
        if tally := _totals(text):
            yield CarriedTotals(tally, Details(opponent, side, tag))
        elif result := result_word(text):
            yield Game(
                result,
                dates.get(row),
                opponent,
                side,
                tag,
                season,
                number(cells["rating"][row]),
                number(cells["opponent_rating"][row]),
                {header: unguarded(values[row]) for header, values in extras if values[row]},
                mark if FINGERPRINT.fullmatch(mark) else None,
            )
        else:
            reason = SkipReason.UNREADABLE_RESULT if text else SkipReason.NO_RESULT
            skips.add(reason, place, text or None)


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
