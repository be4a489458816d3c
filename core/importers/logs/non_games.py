"""Finds the rows of a table that were settled without a game: byes, forfeits and the like."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from core.importers.forfeits import is_bye, why_unplayed
from core.importers.logs.layouts import Pairing
from core.importers.logs.mapping import ColumnMap
from core.importers.logs.outcomes import RESULT_HEADER, STATUS_HEADER, Outcomes, each_cell
from core.importers.logs.values import (
    COLOURS,
    SCORE,
    WIN,
    are_chess_scores,
    meanings,
    result_word,
    scores_in,
)
from core.importers.options import Role
from core.importers.reading import SkipReason
from core.importers.tables.model import Column
from core.parsing.numbers import number
from core.parsing.text import fold

_Rows = dict[int, SkipReason]

_NOTES_HEADER = "comments?|notes?|remarks?|備考|決まり手|kimarite"
_FLAG_HEADERS = {
    SkipReason.BYE: "(?:is)?bye",
    SkipReason.FORFEIT: "(?:is|was)?(?:forfeit(?:ed)?|walkover|dq|disqualified|不戦)",
}
_LONGEST_LABEL, _MOST_LABELS = 12, 2_000
_SQUARES = {"□", "■"}  # in sumo and shogi, beside ○ and ● for games that were played


def byes(mapping: ColumnMap, league: Pairing | None) -> _Rows:
    """The rows whose opponent is a bye, or in a pairing list nobody."""
    seats = league.names.values() if league else filter(None, [mapping.roles.get(Role.OPPONENT)])
    found: _Rows = {}
    for seat in seats:
        names = {name for name in seat.counts if is_bye(mapping.options.aliases(name))}
        found |= _rows(seat, dict.fromkeys(names, SkipReason.BYE))
    if league and mapping.headed("round|rd|board|bo|table|ラウンド|回戦"):
        rows = enumerate(zip(league.first.cells, league.second.cells, strict=True))
        found |= {row: SkipReason.BYE for row, (one, other) in rows if bool(one) != bool(other)}
    return found


def without_non_games(mapping: ColumnMap, league: Pairing | None, outcomes: Outcomes) -> Outcomes:
    """Leave them out, each with its reason. A result that the user has explained stands."""
    found = dict.fromkeys(_by_scores(mapping, league, outcomes), SkipReason.FORFEIT)
    for rows in (*_by_words(mapping, league, outcomes), byes(mapping, league)):
        found |= rows
    words = mapping.options.words
    found = {row: why for row, why in found.items() if not words.get(fold(outcomes.text(row)))}
    legend = {
        value: result
        for value, result in outcomes.legend.items()
        if fold(value) in words or not why_unplayed(value, surely=True)
    }
    if not found:
        return outcomes
    awards = {row: result for row in found if (result := outcomes.results[row])}
    return replace(outcomes.without(found), reasons=found, awards=awards, legend=legend)


def _by_words(mapping: ColumnMap, league: Pairing | None, outcomes: Outcomes) -> Iterator[_Rows]:
    def in_a_result(value: str) -> SkipReason | None:
        # Whoever wrote "Win (forfeit)" in their own log counted it, perhaps as a resignation.
        return why_unplayed(value, surely=not league and result_word(value) is not None)

    def in_a_status(value: str) -> SkipReason | None:
        return why_unplayed(value, surely=not league)

    def in_a_note(value: str) -> SkipReason | None:
        return in_a_status(value) if len(value) <= _LONGEST_LABEL and " " not in value else None

    seats = {*league.names.values()} if league else set()
    for column in (one for one in outcomes.columns.values() if one not in seats):
        yield _where(column, in_a_result)
        if not column.counts.keys().isdisjoint("○〇◯●"):
            yield _rows(column, dict.fromkeys(_SQUARES & column.counts.keys(), SkipReason.FORFEIT))
    for column in mapping.headed(STATUS_HEADER, "termination", RESULT_HEADER, f".*(?:{SCORE})s?.?"):
        yield _where(column, in_a_status)
    for column in mapping.headed(_NOTES_HEADER):
        yield _where(column, in_a_note)
    for reason, header in _FLAG_HEADERS.items():
        for column in mapping.headed(header) if league else []:
            flags = meanings(column, {}, labelled=True)
            yield _rows(column, {value: reason for value in flags if flags[value] is WIN})


def _by_scores(mapping: ColumnMap, league: Pairing | None, outcomes: Outcomes) -> Iterable[int]:
    """Bracket sites give a disqualified player -1, and chess gives a double forfeit 0-0."""
    columns = [*outcomes.columns.values()]
    sided = [mapping.roles[one] for one in Role if "score" in one and one in mapping.roles]
    scores: list[tuple[float | None, float | None] | None]
    if len(sided) == 2:
        scores = [*zip(*(each_cell(number, one.cells) for one in sided), strict=True)]
    elif len(columns) == 1 and any(map(_signed_scores, columns[0].counts)):
        scores = [*each_cell(_signed_scores, columns[0].cells)]
    else:
        return []
    seen = {(one, other) for one, other in filter(None, {*scores}) if None not in (one, other)}
    negatives = {pair for pair in seen if any(one and one < 0 for one in pair)}
    void = set()
    # With any other negative, or with nothing but 1 against -1, they are real scores.
    if {one for pair in negatives for one in pair if one and one < 0} == {-1}:
        void = negatives if seen - negatives - {(0, 0)} else set()
    by_colour = league.words is COLOURS if league else len(columns) == 1 and not outcomes.legend
    if are_chess_scores(seen, by_colour=by_colour):
        void.add((0, 0))
    return [row for row, pair in enumerate(scores) if pair in void] if void & seen else []


def _signed_scores(text: str) -> tuple[float, float] | None:
    """As `scores_in`, and Challonge's `0--1` and `-1-0`."""
    return scores_in(text) or ((-1, 0) if "--1" in f"-{text}".replace(" ", "") else None)


def _where(column: Column, why: Callable[[str], SkipReason | None]) -> _Rows:
    values = [value for value, _ in column.counts.most_common(_MOST_LABELS)]
    return _rows(column, {value: reason for value in values if (reason := why(value))})


def _rows(column: Column, reasons: dict[str, SkipReason]) -> _Rows:
    cells = enumerate(column.cells if reasons else ())
    return {row: reasons[cell] for row, cell in cells if cell in reasons}
