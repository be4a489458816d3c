"""Finds the results in a table that names both sides, and takes neither's view."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from core.importers.logs.asking import no_results, unreadable
from core.importers.logs.layouts import Layout, League, first_fit
from core.importers.logs.options import Role
from core.importers.logs.outcomes import (
    RESULT_HEADER,
    Outcomes,
    by_legend,
    by_scores,
    each_cell,
    fullest,
    makes_sense,
)
from core.importers.logs.roles import Cast, mostly
from core.importers.logs.sides import (
    DECIDED,
    NAME,
    NUMBERED,
    OPPONENT_HEADER,
    RATING,
    SCORE,
    SIDE_HEADER,
)
from core.importers.logs.values import (
    DRAW,
    LOSS,
    WIN,
    is_chess_notation,
    is_unplayed,
    meanings,
    result_word,
    scoreline,
    scorelines,
)
from core.importers.questions import NONE, Choice, Question
from core.importers.reading import Remark
from core.importers.tables import Column
from core.models import OPPOSITE, Result
from core.parsing.names import name_key
from core.parsing.text import fold

_SCORES = (Role.FIRST_SCORE, Role.SECOND_SCORE)
_RATINGS = (Role.FIRST_RATING, Role.SECOND_RATING)
_RESULT_ROLES = Role.WINNER, Role.FIRST_RESULT, Role.SECOND_RESULT, Role.RESULT
_SCORE_HEADER = f"(?:final)?(?:{SCORE})"
_VERDICT = "results?|outcome|wins?|won|is|勝敗|結果|勝ち|勝利"
_WINNER = (
    f"(?:game|match)?(?:winner|winning|won(?:by)?|victor|勝者|勝利|勝ち)(?:{NAME}|id|colou?r)*"
)
_NEARLY_ALL = 0.9


def league_outcomes(cast: Cast, league: League) -> Outcomes:
    """Each row's result for the first side, from the first of `OF_RESULTS` that fits."""
    cast.roles |= league.partners | league.names
    cast.roles |= league.pair(cast, _RATINGS, RATING)
    scores = league.pair(cast, _SCORES, SCORE)
    by_score = replace(by_scores(scores), whose=league.first.header) if scores else None
    table = _Evidence(cast, league, by_score)
    if outcomes := first_fit(OF_RESULTS, table):
        return outcomes
    raise unreadable(cast, table.readings[0]) if table.readings else no_results(cast)


@dataclass
class _Evidence:
    """What a table with two sides has that may tell who won."""

    cast: Cast
    league: League
    by_score: Outcomes | None

    def user_named_a_column(self) -> bool:
        return self.cast.chose(*_RESULT_ROLES)

    def has_a_column(self) -> bool:
        return bool(self.readings)

    @cached_property
    def readings(self) -> list[Outcomes]:
        """A reading of each column that the user named, or else that is headed as a result."""
        cast, league = self.cast, self.league
        sided = (f"(?=.*(?:{_VERDICT})){one}" for one in league.seats.headers(_VERDICT))
        bare = RESULT_HEADER if self.by_score else f"{RESULT_HEADER}|{_SCORE_HEADER}"
        return [
            _read(cast, league, role, column)
            for role, header in zip(_RESULT_ROLES, (_WINNER, *sided, bare), strict=True)
            if cast.chose(role) or not self.user_named_a_column()
            for column in cast.candidates(role, header)
        ]

    @cached_property
    def readable(self) -> Outcomes | None:
        return next((one for one in self.readings if makes_sense(self.cast, one)), None)


def _winner_first(table: _Evidence) -> Outcomes | None:
    """The winner won, unless the scores or a column of results make it a draw."""
    cast, league, by_score = table.cast, table.league, table.by_score
    if league.seats is not DECIDED:
        return None
    drawn = [False] * len(cast.table.rows)
    columns = dict(league.names)
    if column := cast.find(Role.RESULT, RESULT_HEADER):
        legend = meanings(column, cast.options.words, labelled=False)
        drawn = each_cell(lambda cell: (legend.get(cell) or scoreline(cell)) is DRAW, column.cells)
    elif column := cast.find(Role.DRAWS, "(?:is)?(?:draw|tie)|引き?分け?"):
        legend = meanings(column, {}, labelled=True)
        drawn = [legend.get(cell) in (WIN, DRAW) for cell in column.cells]
        columns[Role.DRAWS] = column
    # Numbers in which a loser is ever ahead are ranking points, or the score at a retirement.
    if (
        by_score
        and LOSS not in by_score.results
        and not cast.is_headed(by_score.columns[Role.FIRST_SCORE], ".*sets.*")
    ):
        drawn = [said or level is DRAW for said, level in zip(drawn, by_score.results, strict=True)]
        columns |= by_score.columns
    rows = zip(league.first.cells, league.second.cells, drawn, strict=True)
    results = [(DRAW if draw else WIN) if won and lost else None for won, lost, draw in rows]
    if by_score and cast.is_headed(league.first, ".*tie"):  # such a column also lists fixtures
        results = [scored and one for scored, one in zip(by_score.results, results, strict=True)]
    return Outcomes(columns, results)


def _read(cast: Cast, league: League, role: Role, column: Column) -> Outcomes:
    legend, lines = meanings(column, cast.options.words, labelled=True), scorelines(column)
    if role is Role.FIRST_RESULT:
        readings = [by_legend(role, column, lines | legend)]
    elif role is Role.SECOND_RESULT:
        turned = {value: OPPOSITE[result] for value, result in (lines | legend).items()}
        readings = [by_legend(role, column, turned)]
    else:
        readings = [_by_winner(cast, league, role, column)]
        if role is Role.RESULT:
            # A score follows the order of the sides, and chess notation always starts with White.
            in_order = league.first.index < league.second.index or is_chess_notation(column)
            readings += [by_legend(role, column, lines)] if in_order else []
            readings.append(by_legend(role, column, lines | legend, Remark.FIRST_SIDE_ASSUMED))
    side = league.second if role is Role.SECOND_RESULT else league.first
    return replace(fullest(*readings), whose=side.header)


def _by_winner(cast: Cast, league: League, role: Role, column: Column) -> Outcomes:
    """Reads a column that names the winner, or the winner's side."""
    # With only 0 and 1 to go by, there is no telling which side is which.
    numbered = "2" in column.counts or "0" not in column.counts

    def by_side(cell: str) -> Result | None:
        word = fold(cell)
        if DRAW in (cast.options.words.get(word), result_word(cell)) or word == "x":
            return DRAW
        if word == "0":
            return DRAW if numbered else None
        if word == "1" and not numbered:
            return None
        return league.seats.result_for_first(cell) or NUMBERED.result_for_first(cell)

    winners, firsts, seconds = (
        each_cell(
            lambda cell: name_key(cast.options.aliases(fold(cell).partition(" won")[0])), one.cells
        )
        for one in (column, league.first, league.second)
    )
    rows = zip(winners, firsts, seconds, each_cell(by_side, column.cells), strict=True)
    results = [
        (WIN if winner == first else LOSS if winner == second else side) if winner else None
        for winner, first, second, side in rows
    ]
    return Outcomes({role: column}, results)


def _bare_results(table: _Evidence) -> Outcomes | None:
    """A bare "win" may be for the first side, or for a keeper of the log who changes sides."""
    cast, league, outcomes = table.cast, table.league, table.readable
    if outcomes is None:
        return None
    [column], seconds = outcomes.columns.values(), league.second.counts
    [(keeper, games)] = (Counter(league.first.counts) + seconds).most_common(1)
    has_keeper = games >= _NEARLY_ALL * seconds.total() and keeper in seconds
    if has_keeper and (
        cast.chose(Role.RESULT)
        or fold(keeper) in ("me", "自分", "私")
        or cast.is_headed(column, "(?:my|our|自分).*")
        or cast.find(Role.SIDE, SIDE_HEADER)
        or cast.find(Role.OPPONENT, OPPONENT_HEADER)
    ):
        rows = zip(outcomes.results, league.second.cells, strict=True)
        results = [OPPOSITE[one] if one and second == keeper else one for one, second in rows]
        return replace(outcomes, results=results, remark=None, whose=keeper)
    if has_keeper or league.second.index < league.first.index:
        sides = {Role.FIRST_RESULT: league.first, Role.SECOND_RESULT: league.second}
        undone = {Role.RESULT.value: NONE} if cast.chose(Role.RESULT) else {}
        choices = [
            Choice({role: column.header, **undone}, one.header) for role, one in sides.items()
        ]
        raise Question(
            "I can't tell whether the column {header} speaks for {first} or for {second}.",
            "Whose results are they?",
            choices=[Choice({Role.RESULT: column.header}, keeper)] * has_keeper + choices,
            header=column.header,
            first=league.first.header,
            second=league.second.header,
        )
    return outcomes


def _adjoining_marks(table: _Evidence) -> Outcomes | None:
    """Shogi and sumo put ○ or ● beside each name, under no header."""
    cast, league = table.cast, table.league
    marked = sorted(filter(mostly(result_word), cast.spare), key=lambda column: column.index)
    if len(marked) != 2:
        return None
    own, other = marked if league.first.index < league.second.index else marked[::-1]
    if abs(own.index - league.first.index) != 1 or abs(other.index - league.second.index) != 1:
        return None
    return by_legend(Role.FIRST_RESULT, own, meanings(own, cast.options.words, labelled=False))


def _sided_results(table: _Evidence) -> Outcomes | None:
    """A column that says which side won. A draw has no winner, so only its scores may show it."""
    outcomes, by_score = table.readable, table.by_score
    if outcomes is None or outcomes.remark:
        return None
    if by_score is None or Role.WINNER not in outcomes.columns:
        return outcomes
    unplayed = each_cell(is_unplayed, outcomes.columns[Role.WINNER].cells)
    rows = zip(outcomes.results, by_score.results, unplayed, strict=True)
    results = [DRAW if blank and scored is DRAW else result for result, scored, blank in rows]
    return replace(outcomes, results=results)


def _named_scores(table: _Evidence) -> Outcomes | None:
    return table.by_score if table.cast.chose(*_SCORES) else None


OF_RESULTS: dict[str, Layout[_Evidence, Outcomes]] = {
    "the winner is listed first": Layout(_winner_first),
    "the user's two scores": Layout(_named_scores),
    "a column says which side won": Layout(_sided_results),
    "two scores": Layout(attrgetter("by_score"), unless=[_Evidence.user_named_a_column]),
    "a bare win or loss": Layout(_bare_results),
    "a mark beside each name": Layout(_adjoining_marks, unless=[_Evidence.has_a_column]),
}
