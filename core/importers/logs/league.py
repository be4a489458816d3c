"""Finds the two sides and the results in a table that takes neither side's view."""

from collections import Counter
from dataclasses import dataclass, replace

from core.importers.logs.asking import no_results, unreadable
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
from core.importers.logs.personal import OPPONENT_HEADER, SIDE_HEADER
from core.importers.logs.roles import Cast, holds_numbers, holds_scores, mostly
from core.importers.logs.sides import DECIDED, NAME, NUMBERED, RATING, REPEATED, SCORE, SIDES, Seats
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

_NAMES = (Role.FIRST, Role.SECOND)
_SCORES = (Role.FIRST_SCORE, Role.SECOND_SCORE)
_RATINGS = (Role.FIRST_RATING, Role.SECOND_RATING)
_VERDICT = "results?|outcome|wins?|won|is|勝敗|結果|勝ち|勝利"
_WINNER = (
    f"(?:game|match)?(?:winner|winning|won(?:by)?|victor|勝者|勝利|勝ち)(?:{NAME}|id|colou?r)*"
)
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class League:
    names: dict[Role, Column]  # the first side's, then the second's
    seats: Seats

    @property
    def first(self) -> Column:
        return next(iter(self.names.values()))

    @property
    def second(self) -> Column:
        return next(reversed(self.names.values()))

    @property
    def sides(self) -> tuple[str | None, str | None]:
        return self.seats.names(self.first.name, self.second.name)

    def pair(self, cast: Cast, roles: tuple[Role, Role], subject: str) -> dict[Role, Column]:
        """The columns that hold a number for each side."""
        # Headers that name no side go with the sides in the order that these stand.
        step = 1 if self.first.index < self.second.index or self.seats is NUMBERED else -1
        patterns = [self.seats.headers(subject)]
        for seats in (NUMBERED, REPEATED):
            left, right = (f"(?=.*(?:{subject})){one}" for one in seats.headers(subject))
            patterns.append((left, right) if step == 1 else (right, left))
        if subject == RATING:
            patterns[0] = (f"(?=.*(?:{RATING})){patterns[0][0]}", patterns[0][1])
        found = cast.find_pair(roles, patterns, holds_scores)
        if not found:
            cast.require_both(*roles)
        return found


def find_league(cast: Cast) -> League | None:
    """The two columns that name the sides, if there are such."""
    chose_loser = cast.chose(Role.LOSER)
    winners = {name for column in cast.headed("winner|勝者") for name in column.counts}
    for seats in [DECIDED] if chose_loser else [*SIDES, NUMBERED, DECIDED, REPEATED]:
        roles = (Role.WINNER, Role.LOSER) if seats is DECIDED else _NAMES
        if seats is DECIDED and (cast.chose(*_NAMES) or (_has_opponents(cast) and not chose_loser)):
            continue  # beside an opponent, "Win" and "Lose" name the pitchers
        subject = f"(?=.*(?:{NAME}))" if seats in (NUMBERED, REPEATED) else ""
        first, second = (subject + pattern for pattern in seats.headers(NAME))
        names = cast.find_pair(roles, [(first, second)], holds_names)
        if not names:  # some tables have only numbers for names
            first, second = (f"(?=.*id){pattern}" for pattern in seats.headers("id"))
            names = cast.find_pair(roles, [(first, second)], bool)
        if not names and winners and seats is not REPEATED:
            check = bool if seats is DECIDED else lambda one: not winners.isdisjoint(one.counts)
            names = cast.find_pair(roles, [seats.headers(NAME)], check)
        if names and cast.chose(*roles) and seats is not DECIDED:
            return League(names, _seats_of(cast, names))
        if names and not (seats is NUMBERED and cast.candidates(Role.TAG, f"(?:{NAME})+3")):
            return League(names, seats)
    cast.require_both(*_NAMES)
    if chose_loser:
        cast.require_both(Role.WINNER, Role.LOSER)
    return None


def league_outcomes(cast: Cast, league: League) -> Outcomes:
    """Each row's result for the first side."""
    cast.roles |= league.names
    cast.roles |= league.pair(cast, _RATINGS, RATING)
    scores = league.pair(cast, _SCORES, SCORE)
    by_score = replace(by_scores(scores), whose=league.first.header) if scores else None
    if league.seats is DECIDED:
        return _decided(cast, league, by_score)
    if by_score and cast.chose(*_SCORES):
        return by_score

    first, second = (f"(?=.*(?:{_VERDICT})){one}" for one in league.seats.headers(_VERDICT))
    headers = {
        Role.WINNER: _WINNER,
        Role.FIRST_RESULT: first,
        Role.SECOND_RESULT: second,
        Role.RESULT: RESULT_HEADER if by_score else f"{RESULT_HEADER}|(?:final)?(?:{SCORE})",
    }
    chosen = [role for role in headers if cast.chose(role)]
    sources = [
        (role, one) for role in chosen or headers for one in cast.candidates(role, headers[role])
    ]
    readings = [_read(cast, league, role, column) for role, column in sources]
    for outcomes in (one for one in readings if makes_sense(cast, one)):
        if not outcomes.remark:
            return _with_level_scores(outcomes, by_score)
        if by_score and not chosen:
            break  # the scores say whose they are
        return _for_first_side(cast, league, outcomes)
    if by_score and not chosen:
        return by_score
    if not sources and (marked := _by_adjoining_marks(cast, league)):
        return marked
    raise unreadable(cast, readings[0]) if readings else no_results(cast)


def _has_opponents(cast: Cast) -> bool:
    return cast.find(Role.OPPONENT, OPPONENT_HEADER) is not None


def holds_names(column: Column) -> bool:
    marks = len(column.counts) <= 3 and len(meanings(column, {}, labelled=True)) == len(
        column.counts
    )
    return not (marks or holds_numbers(column) or mostly(scoreline)(column))


def _seats_of(cast: Cast, names: dict[Role, Column]) -> Seats:
    for seats in SIDES:
        if all(map(cast.is_headed, names.values(), seats.headers(NAME))):
            return seats
    return NUMBERED


def _decided(cast: Cast, league: League, by_score: Outcomes | None) -> Outcomes:
    """The winner won, unless the scores or a column of results make it a draw."""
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


def _for_first_side(cast: Cast, league: League, outcomes: Outcomes) -> Outcomes:
    """A bare "win" may be for the first side, or for a keeper of the log who changes sides."""
    [column], seconds = outcomes.columns.values(), league.second.counts
    [(keeper, games)] = (Counter(league.first.counts) + seconds).most_common(1)
    has_keeper = games >= _NEARLY_ALL * seconds.total() and keeper in seconds
    if has_keeper and (
        cast.chose(Role.RESULT)
        or fold(keeper) in ("me", "自分", "私")
        or cast.is_headed(column, "(?:my|our|自分).*")
        or cast.find(Role.SIDE, SIDE_HEADER)
        or _has_opponents(cast)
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


def _by_adjoining_marks(cast: Cast, league: League) -> Outcomes | None:
    """Shogi and sumo put ○ or ● beside each name, under no header."""
    marked = sorted(filter(mostly(result_word), cast.spare), key=lambda column: column.index)
    if len(marked) != 2:
        return None
    own, other = marked if league.first.index < league.second.index else marked[::-1]
    if abs(own.index - league.first.index) != 1 or abs(other.index - league.second.index) != 1:
        return None
    return by_legend(Role.FIRST_RESULT, own, meanings(own, cast.options.words, labelled=False))


def _with_level_scores(outcomes: Outcomes, by_score: Outcomes | None) -> Outcomes:
    """A draw has no winner to write down, so only its scores show it."""
    if by_score is None or Role.WINNER not in outcomes.columns:
        return outcomes
    unplayed = each_cell(is_unplayed, outcomes.columns[Role.WINNER].cells)
    rows = zip(outcomes.results, by_score.results, unplayed, strict=True)
    results = [DRAW if blank and scored is DRAW else result for result, scored, blank in rows]
    return replace(outcomes, results=results)
