"""Picks, from all the tables in a file, the one that holds the games."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import ShoritsuError
from core.importers.errors import EmptyFileError, NoLayoutError
from core.importers.logs.asking import totals_only
from core.importers.logs.layouts import Pairing, find_league
from core.importers.logs.league import league_outcomes
from core.importers.logs.mapping import ColumnMap, holds_numbers, mostly
from core.importers.logs.non_games import without_non_games
from core.importers.logs.outcomes import Outcomes, as_told, none_yet, without_fixtures
from core.importers.logs.personal import map_parties, map_player, own_outcomes
from core.importers.logs.rewriting import game_by_game, with_groups_joined
from core.importers.logs.timeline import map_dates
from core.importers.logs.values import DAY_ZERO, result_word
from core.importers.options import Options, Role, on_sheet, sheets_of
from core.importers.questions import Question, WhichColumn
from core.importers.tables.layout import is_figure
from core.importers.tables.model import Column, Table
from core.parsing.names import find_name
from core.parsing.text import fold

_NO_LOG = WhichColumn, EmptyFileError, NoLayoutError
_HEADER_WORD = re.compile(
    r"date|results?|outcome|opp(?:onent)?|deck|name|player|side|colou?r|map|notes?|memo"
    r"|日付|日時|勝敗|結果|(?:対戦)?相手.{0,4}|.{0,2}デッキ|名前|手番|先後|メモ|備考"
)


@dataclass(frozen=True)
class Log:
    mapping: ColumnMap
    league: Pairing | None
    outcomes: Outcomes
    others: Sequence[Table] = ()  # the tables that also hold games
    all_tables: Sequence[Table] = ()


def choose_log(tables: Sequence[Table], options: Options, wants_players: bool) -> Log:
    logs, failures, typed = list[Log](), dict[Table, ShoritsuError](), list[Table]()
    offered = with_groups_joined(on_sheet(tables, options.sheet))
    for table in sorted(offered, key=lambda one: one.calculated):
        if table.calculated and any(_copies(table, one) for one in typed):
            continue
        try:
            logs.append(_log(table, options, wants_players))
        except ShoritsuError as failure:
            failures[table] = failure
        if not (table.calculated or isinstance(failures.get(table), _NO_LOG)):
            typed.append(table)
    faulty = [one for one, why in failures.items() if not isinstance(why, _NO_LOG)]
    best = max(
        logs, key=lambda log: (not log.mapping.table.hidden, log.outcomes.count), default=None
    )
    # A small table that can be read must not stand in for a larger log that cannot.
    if best and not (
        larger := [
            one
            for one in faulty
            if len(one.rows) > len(best.mapping.table.rows)
            and one.hidden <= best.mapping.table.hidden
        ]
    ):
        others = [log.mapping.table for log in logs if log is not best]
        return replace(best, others=others + faulty, all_tables=tables)
    askable = (one for one, why in failures.items() if isinstance(why, Question))
    table = larger[0] if best else [*faulty, *askable, *failures][0]
    if isinstance(why := failures[table], Question):
        why.choices += sheets_of(one for one in tables if one.sheet != table.sheet)
    raise why


def _copies(formulas: Table, typed: Table) -> bool:
    """Whether most of its columns hold only what was typed, and the zeros of blank rows."""
    known = {"0", *DAY_ZERO}.union(*(one.counts for one in typed.columns))
    return 2 * sum(one.counts.keys() <= known for one in formulas.columns) >= len(formulas.columns)


def _log(table: Table, options: Options, wants_players: bool) -> Log:
    table = game_by_game(rightly_headed(table), options)
    if not table.rows:
        raise EmptyFileError
    mapping = ColumnMap(table, options)
    map_dates(mapping)
    mapping.fill(Role.TAG, "tags?|label|タグ")
    mapping.fill(Role.SEASON, "season|シーズン名?|年度")
    if league := find_league(mapping):
        outcomes = league_outcomes(mapping, league)
    else:
        map_parties(mapping)
        are_pairings = wants_players and Role.OPPONENT in mapping.roles
        unplayed = none_yet(mapping) if are_pairings and not mapping.chose(Role.RESULT) else None
        outcomes = unplayed or own_outcomes(mapping)
    mapping.roles |= outcomes.columns
    outcomes = without_non_games(mapping, league, without_fixtures(mapping, outcomes))
    outcomes = as_told(mapping, outcomes)
    if not league:
        map_player(mapping, outcomes, wants_players)
    if not mapping.chose(Role.RESULT) and _is_tally(mapping, outcomes):
        raise totals_only(mapping, mapping.spare)
    return Log(mapping, league, outcomes)


def _is_tally(mapping: ColumnMap, outcomes: Outcomes) -> bool:
    """Whether the table only says how many there were of each result: `Win 12`, `Loss 5`."""
    results = [result for result in outcomes.results if result]
    labels_rows = (
        mapping.roles.get(Role.RESULT) is mapping.table.columns[0] and len(mapping.roles) == 1
    )
    counted = bool(mapping.spare) and all(map(holds_numbers, mapping.spare[:1]))
    return labels_rows and counted and 1 < len(results) == len(set(results))


def rightly_headed(table: Table, wanted: str | None = None) -> Table:
    """The table with its top row as a header or as data, whichever its words show it to be.

    `wanted` is a header that the user expects. A row of numbers passes for data until then.
    """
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
