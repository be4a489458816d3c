"""Finds the results in a table that names both sides, and takes neither's view."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from core.games.details import SCORES, SIDES, Field, number_text
from core.importers.logs.asking import no_results, unreadable
from core.importers.logs.layouts import Layout, Pairing, first_fit
from core.importers.logs.mapping import ColumnMap, mostly
from core.importers.logs.non_games import byes
from core.importers.logs.outcomes import (
    RESULT_HEADER,
    Outcomes,
    by_legend,
    by_scores,
    each_cell,
    fullest,
    makes_sense,
    none_yet,
)
from core.importers.logs.scores import SCORE_ROLES, checked, game_scores
from core.importers.logs.values import (
    COLOURS,
    DECIDED,
    DRAW,
    LOSS,
    NAME,
    NUMBERED,
    OPPONENT_HEADER,
    RATING,
    SCORE,
    SIDE_HEADER,
    WIN,
    compare,
    is_chess_notation,
    is_unplayed,
    meanings,
    result_word,
    scoreline,
    scorelines,
    scores_in,
)
from core.importers.options import Role
from core.importers.questions import NONE, Offer, Question
from core.importers.reading import Remark
from core.importers.tables.model import Column
from core.models import OPPOSITE, Result
from core.parsing.names import name_key
from core.parsing.numbers import number
from core.parsing.text import fold

_RATINGS = (Role.FIRST_RATING, Role.SECOND_RATING)
_RESULT_ROLES = Role.WINNER, Role.FIRST_RESULT, Role.SECOND_RESULT, Role.RESULT
_SCORE_HEADER = f"(?:final)?(?:{SCORE})"
_VERDICT = "results?|outcome|wins?|won|is|勝敗|結果|勝ち|勝利"
_WINNER = (
    f"(?:game|match)?(?:winner|winning|won(?:by)?|victor|勝者|勝利|勝ち)(?:{NAME}|id|colou?r)*"
)
_NEUTRAL_HEADER = "(?:is)?neutral(?:site|venue|ground|field|court)?|中立地?"
_GAMES_WON = "(?:games?|maps?|sets?)?(?:wins|won)|maps|rounds|frames|legs|勝ち?数|本数"
_NEARLY_ALL = 0.9

_Scores = tuple[float | None, float | None]


def league_outcomes(mapping: ColumnMap, league: Pairing) -> Outcomes:
    """Each row's result for the first side, from the first of `OF_RESULTS` that fits."""
    mapping.roles |= league.partners | league.names
    mapping.roles |= league.pair(mapping, _RATINGS, RATING)
    scores = game_scores(mapping, league)
    by_score = replace(by_scores(scores), whose=league.first.header) if scores else None
    table = _Clues(mapping, league, by_score)
    if outcomes := first_fit(OF_RESULTS, table):
        return checked(mapping, league, outcomes, table.readable, by_score)
    raise unreadable(mapping, table.readings[0]) if table.readings else no_results(mapping)


@dataclass
class _Clues:
    """What a table with two sides has that may tell who won."""

    mapping: ColumnMap
    league: Pairing
    by_score: Outcomes | None

    def user_named_a_column(self) -> bool:
        return self.mapping.chose(*_RESULT_ROLES)

    def has_a_column(self) -> bool:
        return bool(self.readings)

    @cached_property
    def readings(self) -> list[Outcomes]:
        """A reading of each column that the user named, or else that is headed as a result."""
        mapping, league = self.mapping, self.league
        sided = (f"(?=.*(?:{_VERDICT})){one}" for one in league.words.headers(_VERDICT))
        numbered = league.pair(mapping, SCORE_ROLES, SCORE)  # scores, or points so far
        bare = RESULT_HEADER if numbered else f"{RESULT_HEADER}|{_SCORE_HEADER}"
        placed = [league.result] if league.result and not self.user_named_a_column() else []
        return [_read(mapping, league, Role.RESULT, column) for column in placed] or [
            _read(mapping, league, role, column)
            for role, header in zip(_RESULT_ROLES, (_WINNER, *sided, bare), strict=True)
            if mapping.chose(role) or not self.user_named_a_column()
            for column in mapping.candidates(role, header)
        ]

    @cached_property
    def readable(self) -> Outcomes | None:
        return next((one for one in self.readings if makes_sense(self.mapping, one)), None)


def _winner_first(table: _Clues) -> Outcomes | None:
    """Wins for the first side, except where the scores or a column of results show a draw."""
    mapping, league, by_score = table.mapping, table.league, table.by_score
    if league.words is not DECIDED:
        return None
    drawn = [False] * len(mapping.table.rows)
    columns = dict(league.names)
    if column := mapping.find(Role.RESULT, RESULT_HEADER):
        legend = meanings(column, mapping.options.words, labelled=False)
        drawn = each_cell(lambda cell: (legend.get(cell) or scoreline(cell)) is DRAW, column.cells)
    elif column := mapping.find(Role.DRAWS, "(?:is)?(?:draw|tie)|引き?分け?"):
        legend = meanings(column, {}, labelled=True)
        drawn = [legend.get(cell) in (WIN, DRAW) for cell in column.cells]
        columns[Role.DRAWS] = column
    # Numbers in which a loser is ever ahead are ranking points, or the score at a retirement.
    if (
        by_score
        and LOSS not in by_score.results
        and not mapping.is_headed(by_score.columns[Role.FIRST_SCORE], ".*sets.*")
    ):
        drawn = [said or level is DRAW for said, level in zip(drawn, by_score.results, strict=True)]
        columns |= by_score.columns
    rows = zip(league.first.cells, league.second.cells, drawn, strict=True)
    results = [(DRAW if draw else WIN) if won and lost else None for won, lost, draw in rows]
    if by_score and mapping.is_headed(league.first, ".*tie"):  # such a column also lists fixtures
        results = [scored and one for scored, one in zip(by_score.results, results, strict=True)]
    return Outcomes(columns, results)


def _read(mapping: ColumnMap, league: Pairing, role: Role, column: Column) -> Outcomes:
    legend, lines = meanings(column, mapping.options.words, labelled=True), scorelines(column)
    if role is Role.FIRST_RESULT:
        readings = [by_legend(role, column, lines | legend)]
    elif role is Role.SECOND_RESULT:
        turned = {value: OPPOSITE[result] for value, result in (lines | legend).items()}
        readings = [by_legend(role, column, turned)]
    else:
        readings = [_by_winner(mapping, league, role, column)]
        if role is Role.RESULT:
            # A score follows the order of the sides, and chess notation always starts with White.
            in_order = league.first.index < league.second.index or is_chess_notation(
                column, by_colour=league.words is COLOURS
            )
            readings += [by_legend(role, column, lines)] if in_order else []
            readings.append(by_legend(role, column, lines | legend, Remark.FIRST_SIDE_ASSUMED))
    side = league.second if role is Role.SECOND_RESULT else league.first
    unpaired = byes(mapping, league)  # whose points are written in any way
    return replace(fullest(*(one.without(unpaired) for one in readings)), whose=side.header)


def _by_winner(mapping: ColumnMap, league: Pairing, role: Role, column: Column) -> Outcomes:
    """Reads a column that names the winner, or the winner's side."""
    # With only 0 and 1 to go by, there is no telling which side is which.
    numbered = "2" in column.counts or "0" not in column.counts

    def by_side(cell: str) -> Result | None:
        word = fold(cell)
        if DRAW in (mapping.options.words.get(word), result_word(cell)) or word == "x":
            return DRAW
        if word == "0":
            return DRAW if numbered else None
        if word == "1" and not numbered:
            return None
        return league.words.result_for_first(cell) or NUMBERED.result_for_first(cell)

    winners, firsts, seconds = (
        each_cell(
            lambda cell: name_key(mapping.options.aliases(fold(cell).partition(" won")[0])),
            one.cells,
        )
        for one in (column, league.first, league.second)
    )
    rows = zip(winners, firsts, seconds, each_cell(by_side, column.cells), strict=True)
    results = [
        (WIN if winner == first else LOSS if winner == second else side) if winner else None
        for winner, first, second, side in rows
    ]
    return Outcomes({role: column}, results)


def _bare_results(table: _Clues) -> Outcomes | None:
    """Results such as "win", for the first side or for a log's keeper who changes sides."""
    mapping, league, outcomes = table.mapping, table.league, table.readable
    if outcomes is None:
        return None
    [column], seconds = outcomes.columns.values(), league.second.counts
    [(keeper, games)] = (Counter(league.first.counts) + seconds).most_common(1)
    has_keeper = games >= _NEARLY_ALL * seconds.total() and keeper in seconds
    if has_keeper and (
        mapping.chose(Role.RESULT)
        or fold(keeper) in ("me", "自分", "私")
        or mapping.is_headed(column, "(?:my|our|自分).*")
        or mapping.find(Role.SIDE, SIDE_HEADER)
        or mapping.find(Role.OPPONENT, OPPONENT_HEADER)
    ):
        rows = zip(outcomes.results, league.second.cells, strict=True)
        results = [OPPOSITE[one] if one and second == keeper else one for one, second in rows]
        return replace(outcomes, results=results, remark=None, whose=keeper)
    if league.result and league.first.index < column.index < league.second.index:
        return outcomes  # it reads as a sentence
    if has_keeper or league.second.index < league.first.index:
        sides = {Role.FIRST_RESULT: league.first, Role.SECOND_RESULT: league.second}
        undone = {Role.RESULT.value: NONE} if mapping.chose(Role.RESULT) else {}
        choices = [
            Offer({role: column.header, **undone}, one.header) for role, one in sides.items()
        ]
        raise Question(
            "I can't tell whether the column {header} speaks for {first} or for {second}.",
            "Whose results are they?",
            choices=[Offer({Role.RESULT: column.header}, keeper)] * has_keeper + choices,
            header=column.header,
            first=league.first.header,
            second=league.second.header,
        )
    return outcomes


def _adjoining_marks(table: _Clues) -> Outcomes | None:
    """Results from the ○ or ● that shogi and sumo put beside each name, under no header."""
    mapping, league = table.mapping, table.league
    marked = sorted(filter(mostly(result_word), mapping.spare), key=lambda column: column.index)
    if len(marked) != 2:
        return None
    own, other = marked if league.first.index < league.second.index else marked[::-1]
    if abs(own.index - league.first.index) != 1 or abs(other.index - league.second.index) != 1:
        return None
    return by_legend(Role.FIRST_RESULT, own, meanings(own, mapping.options.words, labelled=False))


def _sided_results(table: _Clues) -> Outcomes | None:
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


def _named_scores(table: _Clues) -> Outcomes | None:
    return table.by_score if table.mapping.chose(*SCORE_ROLES) else None


def _games_won(table: _Clues) -> Outcomes | None:
    won = table.league.pair(table.mapping, SCORE_ROLES, _GAMES_WON)
    return replace(by_scores(won), whose=table.league.first.header) if won else None


OF_RESULTS: dict[str, Layout[_Clues, Outcomes]] = {
    "the winner is listed first": Layout(_winner_first),
    "the user's two scores": Layout(_named_scores),
    "a column says which side won": Layout(_sided_results),
    "two scores": Layout(attrgetter("by_score"), unless=[_Clues.user_named_a_column]),
    "a bare win or loss": Layout(_bare_results),
    "the games that each side won": Layout(_games_won, unless=[_Clues.user_named_a_column]),
    "a mark beside each name": Layout(_adjoining_marks, unless=[_Clues.has_a_column]),
    "no results yet": Layout(lambda table: none_yet(table.mapping)),
}


def league_details(
    mapping: ColumnMap, league: Pairing | None, outcomes: Outcomes
) -> tuple[dict[str, list[str]], list[Column]]:
    """What only a league keeps of each row: sides, scores and neutral ground. Then the columns."""
    results = outcomes.results
    scores, used = _scores(mapping, league, outcomes)
    # A score that goes against its result is a retirement or a forfeit.
    agree = [compare(*pair) in (result, None) for pair, result in zip(scores, results, strict=True)]
    details: dict[str, list[str]] = {}
    if league and league.words is DECIDED and sum(agree) < _NEARLY_ALL * len(agree):
        used = []  # they are ranking points
    else:
        kept = [pair if ok else (None, None) for pair, ok in zip(scores, agree, strict=True)]
        details |= {
            name: [number_text(pair[at]) for pair in kept] for at, name in enumerate(SCORES)
        }

    neutral = next(iter(mapping.headed(_NEUTRAL_HEADER)), None)
    flags = [False] * len(results)
    if neutral:
        legend = meanings(neutral, {}, labelled=True)
        flags = [legend.get(cell) is WIN for cell in neutral.cells]
        details[Field.NEUTRAL] = ["yes" * flag for flag in flags]
        used.append(neutral)
    if league:
        sides = league.sides
        # Being listed first may matter too, unless it is only how the winner is shown,
        # or a grid's order of rank.
        listed = league.words is not DECIDED and not mapping.table.shares_rows
        if not any(sides) and listed and LOSS in results:
            sides = ("home", "away") if neutral else ("first", "second")
        for name, side in zip(SIDES, sides, strict=True):
            details[name] = ["" if flag else side or "" for flag in flags]
    return details, used


def _scores(
    mapping: ColumnMap, league: Pairing | None, outcomes: Outcomes
) -> tuple[list[_Scores], list[Column]]:
    for roles in (SCORE_ROLES, (Role.SCORE, Role.OPPONENT_SCORE)):
        columns = [mapping.roles[role] for role in roles if role in mapping.roles]
        if league and not columns and roles is SCORE_ROLES:
            columns = list(game_scores(mapping, league).values())
        if len(columns) == 2:
            return list(
                zip(*(each_cell(number, one.cells) for one in columns), strict=True)
            ), columns
    for column in (*outcomes.columns.values(), *mapping.headed(_SCORE_HEADER)):
        if any(map(scores_in, column.counts)) and not is_chess_notation(column):
            return [pair or (None, None) for pair in each_cell(scores_in, column.cells)], []
    return [(None, None)] * len(mapping.table.rows), []
