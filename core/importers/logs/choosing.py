"""Picks, from all the tables in a file, the one that holds the games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import ShoritsuError
from core.importers.choices import on_sheet, sheets_of
from core.importers.errors import EmptyFileError
from core.importers.logs.asking import totals_only
from core.importers.logs.layouts import OF_CELLS, League, find_league, first_fit
from core.importers.logs.league import league_outcomes
from core.importers.logs.options import Options, Role
from core.importers.logs.outcomes import Outcomes, as_told, without_fixtures
from core.importers.logs.personal import cast_parties, cast_player, own_outcomes
from core.importers.logs.roles import Cast, holds_numbers
from core.importers.logs.timeline import cast_dates
from core.importers.logs.top_row import rightly_headed
from core.importers.questions import Question, WhichColumn
from core.importers.tables import Table


@dataclass(frozen=True)
class Log:
    cast: Cast
    league: League | None
    outcomes: Outcomes
    others: Sequence[Table] = ()  # the tables that also hold games
    all_tables: Sequence[Table] = ()


def choose_log(tables: Sequence[Table], options: Options, wants_players: bool) -> Log:
    logs, failures = [], {}
    for table in on_sheet(tables, options.sheet):
        try:
            logs.append(_log(table, options, wants_players))
        except ShoritsuError as failure:
            failures[table] = failure
    faulty = [
        one for one, why in failures.items() if not isinstance(why, WhichColumn | EmptyFileError)
    ]
    best = max(logs, key=lambda log: (not log.cast.table.hidden, log.outcomes.count), default=None)
    # A small table that can be read must not stand in for a larger log that cannot.
    if best and not (
        larger := [
            one
            for one in faulty
            if len(one.rows) > len(best.cast.table.rows) and one.hidden <= best.cast.table.hidden
        ]
    ):
        others = [log.cast.table for log in logs if log is not best]
        return replace(best, others=others + faulty, all_tables=tables)
    table = larger[0] if best else [*faulty, *failures][0]
    if isinstance(why := failures[table], Question):
        why.choices += sheets_of(one for one in tables if one.sheet != table.sheet)
    raise why


def _log(table: Table, options: Options, wants_players: bool) -> Log:
    table = rightly_headed(table)
    table = first_fit(OF_CELLS, table) or table
    if not table.rows:
        raise EmptyFileError
    cast = Cast(table, options)
    cast_dates(cast)
    cast.fill(Role.TAG, "tags?|label|タグ")
    cast.fill(Role.SEASON, "season|シーズン名?|年度")
    if league := find_league(cast):
        outcomes = league_outcomes(cast, league)
    else:
        cast_parties(cast)
        outcomes = own_outcomes(cast)
    cast.roles |= outcomes.columns
    outcomes = as_told(cast, without_fixtures(cast, outcomes))
    if not league:
        cast_player(cast, outcomes, wants_players)
    if not cast.chose(Role.RESULT) and _is_tally(cast, outcomes):
        raise totals_only(cast, cast.spare)
    return Log(cast, league, outcomes)


def _is_tally(cast: Cast, outcomes: Outcomes) -> bool:
    """Whether the table only says how many there were of each result: `Win 12`, `Loss 5`."""
    results = [result for result in outcomes.results if result]
    labels_rows = cast.roles.get(Role.RESULT) is cast.table.columns[0] and len(cast.roles) == 1
    counted = bool(cast.spare) and all(map(holds_numbers, cast.spare[:1]))
    return labels_rows and counted and 1 < len(results) == len(set(results))
