"""Rewrites a log that has several games in a row, in numbered columns or in one cell."""

import re
from contextlib import suppress
from dataclasses import replace

from core.errors import ShoritsuError
from core.importers.logs.layouts import OF_SIDES, find_league, first_fit
from core.importers.logs.league import league_outcomes
from core.importers.logs.mapping import ColumnMap, mostly
from core.importers.logs.outcomes import RESULT_HEADER, WON
from core.importers.logs.pairings import rewritten
from core.importers.logs.personal import own_outcomes
from core.importers.logs.values import NAME, meanings, scoreline
from core.importers.options import Options
from core.importers.tables.model import Column, Table
from core.parsing.notation import parse_results
from core.parsing.text import fold, unpunctuated

_GAME = "game|match|round|rd|leg|[gmr]|回戦|試合|ゲーム|[戦局本]"
_NUMBER = re.compile(
    rf"(?:(?<![a-z])(?:{_GAME})[\W_]*|第)?(\d\d?)(?:[\W_]*(?:{_GAME})目?の?(?![a-z]))?"
)
_MARK_AND_NAME = re.compile(r"([○〇◯●△□■]) ?([^\W\d].*)")  # as in shogi's leagues
_LONGEST_RUN = 200


def numbered_games(table: Table) -> Table | None:
    """`Opponent 1`, `Result 1`, `Opponent 2`…, or `Game 1`, `Game 2`…, with no overall result."""
    series: dict[str, dict[int, Column]] = {}
    for column in table.columns:
        header = fold(column.name)
        numbered = _NUMBER.search(header)
        subject = _NUMBER.sub("", header).strip("()-_.: ")
        place = int(numbered[1]) if numbered else 1  # a repeated header has (2) after it
        series.setdefault(subject, {}).setdefault(place, column)
    series = {subject: columns for subject, columns in series.items() if len(columns) > 1}
    named = [one for one in series if re.fullmatch(f"{RESULT_HEADER}|{WON}", unpunctuated(one))]
    results = next((one for one in (*named, "") if _hold_results(series.get(one, {}))), None)
    if results is None:
        return None
    mapping, places = ColumnMap(table, Options()), series[results].keys()
    if results and len(places) == 2 and first_fit(OF_SIDES, mapping) is not None:
        return None  # they are the two sides' results
    series = {
        subject: columns
        for subject, columns in series.items()
        if columns.keys() == places and (results or not re.fullmatch(NAME, subject))
    }
    taken = {column for columns in series.values() for column in columns.values()}
    shared = [one for one in table.columns if one not in taken]
    if _has_results(replace(table, columns=shared)):
        return None  # the row is one match, and these are its parts
    if not results and any(map(mostly(_MARK_AND_NAME.fullmatch), series[""].values())):
        marked = series.pop("")
        for part, subject in enumerate(("", "Opponent"), 1):
            series[subject] = {at: _part(one, part) for at, one in marked.items()}
    headers = [one.header for one in shared]
    headers += ("Result" if one == results else one or "Game" for one in series)
    games = (
        (row, [*(one.cells[row] for one in shared), *cells])
        for row in range(len(table.rows))
        for place in sorted(places)
        if any(cells := [columns[place].cells[row] for columns in series.values()])
    )
    return rewritten(table, headers, games)


def _hold_results(columns: dict[int, Column]) -> bool:
    together = Column("", 0, [cell for one in columns.values() for cell in one.cells])
    legend = meanings(together, {}, labelled=True) if len(together.counts) < _LONGEST_RUN else {}
    read = mostly(lambda cell: legend.get(cell) or scoreline(cell), 0.7)
    return read(together) or mostly(_MARK_AND_NAME.fullmatch, 0.3)(together)


def _has_results(table: Table) -> bool:
    mapping = ColumnMap(table, Options())
    try:
        league = find_league(mapping)
        return bool((league_outcomes(mapping, league) if league else own_outcomes(mapping)).count)
    except ShoritsuError:
        return False


def _part(column: Column, part: int) -> Column:
    """The marks or the names. A name with no mark is a fixture."""
    found = zip(column.cells, map(_MARK_AND_NAME.fullmatch, column.cells), strict=True)
    return replace(column, cells=[one[part] if one else cell * (part - 1) for cell, one in found])


def runs_of_games(table: Table) -> Table | None:
    """A column of results such as `WWL` or `○○●`, if no other gives each row one result."""
    headed = ColumnMap(table, Options()).headed(f"{RESULT_HEADER}|games")
    if len(headed) != 1 or not mostly(_run)(runs := headed[0]):
        return None
    games = {cell: _run(cell) or [cell] for cell in {*runs.cells}}
    if 5 * sum(runs.counts[cell] for cell in games if len(games[cell]) > 1) < runs.counts.total():
        return None  # a doubled letter here and there is a slip
    rows = (
        (row, [game if one is runs else one.cells[row] for one in table.columns])
        for row, cell in enumerate(runs.cells)
        for game in games[cell]
    )
    return rewritten(
        table, ["Result" if one is runs else one.header for one in table.columns], rows
    )


def _run(cell: str) -> list[str] | None:
    with suppress(ShoritsuError):
        if len(cell) <= _LONGEST_RUN and not re.search(r"\d", cell):
            return [*parse_results(cell).sequence] or None
    return None
