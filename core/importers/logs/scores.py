"""Tells a game's scores from other numbers that a league's table gives for each side."""

from dataclasses import replace
from itertools import islice

from core.importers.logs.layouts import Pairing
from core.importers.logs.mapping import ColumnMap, mostly
from core.importers.logs.outcomes import Outcomes
from core.importers.logs.values import DECIDED, LOSS, SCORE, SIDE_HEADER, WIN, scoreline
from core.importers.options import Role
from core.importers.questions import Offer, Question
from core.importers.reading import Remark
from core.importers.tables.model import Column
from core.parsing.numbers import number

SCORE_ROLES = Role.FIRST_SCORE, Role.SECOND_SCORE
_POINTS_HEADER = ".*(?:points?|pts|punkte|点).*"

_MANY_CLASHES = 0.2
_ROWS_WEIGHED, _MOST_ROUNDS, _MOST_FOR_A_WIN, _TELLING_RISES = 300, 15, 3, 4


def game_scores(mapping: ColumnMap, league: Pairing) -> dict[Role, Column]:
    scores = league.pair(mapping, SCORE_ROLES, SCORE)
    guessed = scores and not mapping.chose(*SCORE_ROLES)
    return {} if guessed and _are_standings(league, *scores.values()) else scores


def _are_standings(league: Pairing, own: Column, other: Column) -> bool:
    """Whether they are points so far: halves with no usual total, or numbers that only rise."""
    rows = zip(league.first.cells, own.cells, league.second.cells, other.cells, strict=True)
    latest, steps, pairs = dict[str, float](), list[float](), list[tuple[float, float]]()
    for first, firsts, second, seconds in islice(rows, _ROWS_WEIGHED):
        one, two = number(firsts.replace("½", ".5")), number(seconds.replace("½", ".5"))
        if one is not None and two is not None:
            pairs.append((one, two))
            now = {first: one, second: two}
            steps += [points - latest[name] for name, points in now.items() if name in latest]
            latest |= now
    figures, sums = {one for pair in pairs for one in pair}, [*map(sum, pairs)]
    halves = {one % 1 for one in figures} - {0} == {0.5} and max(figures) <= _MOST_ROUNDS
    uneven = 2 * max(map(sums.count, sums), default=0) <= len(sums) and any(one % 1 for one in sums)
    rising = all(0 <= one <= _MOST_FOR_A_WIN for one in steps) and len(figures) > 2
    return (halves and uneven) or (rising and sum(map(bool, steps)) >= _TELLING_RISES)


def checked(
    mapping: ColumnMap,
    league: Pairing,
    outcomes: Outcomes,
    stated: Outcomes | None,
    by_score: Outcomes | None,
) -> Outcomes:
    """Set a column's results against the scores. A few clashes are retirements, many a doubt."""
    stated = outcomes if league.words is DECIDED else stated
    if not (stated and by_score) or mapping.chose(*SCORE_ROLES, *stated.columns):
        return outcomes
    column = next(iter(stated.columns.values()))
    points = mapping.is_headed(by_score.columns[Role.FIRST_SCORE], _POINTS_HEADER)
    if (points and league.words is DECIDED) or mostly(scoreline)(column):
        return outcomes  # the numbers are a ranking's, or the column has the game's own score
    rows = enumerate(zip(stated.results, by_score.results, strict=True))
    decided = {
        row: said is scored for row, (said, scored) in rows if said and scored in (WIN, LOSS)
    }
    clashes = [row for row, agrees in decided.items() if not agrees]
    if not clashes or (stated.remark and _speaks_for_one(mapping, league, decided)):
        return outcomes
    few = len(clashes) < max(2, _MANY_CLASHES * len(decided))
    if few or len(clashes) == len(decided) or league.words is DECIDED:  # in golf, fewer is better
        return outcomes if stated.remark else replace(outcomes, remark=Remark.WINNER_OUTSCORED)
    raise Question(
        "{one} and {other} both look like results, and they disagree in row {row:,}.",
        "Which should I believe?",
        choices=[
            Offer({role: one.header for role, one in by_score.columns.items()}),
            Offer({role: one.header for role, one in stated.columns.items()}),
        ],
        one=stated.header,
        other=by_score.header,
        row=mapping.table.rows[clashes[0]],
    )


def _speaks_for_one(mapping: ColumnMap, league: Pairing, decided: dict[int, bool]) -> bool:
    """Whether a bare "win" is a log's keeper's, who changes sides, so that clashes are no fault."""
    sides = league.first.cells, league.second.cells
    meant = [sides[not agrees][row] for row, agrees in decided.items()]
    return len({*meant}) == 1 or any(
        meant == [one.cells[row] for row in decided] or mapping.is_headed(one, SIDE_HEADER)
        for one in mapping.spare
    )
