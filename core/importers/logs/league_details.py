"""What only a league keeps from its table: both sides, the scores, and neutral ground."""

from core.games.details import SCORES, SIDES, Field, number_text
from core.importers.logs.choosing import Log
from core.importers.logs.options import Role
from core.importers.logs.outcomes import each_cell
from core.importers.logs.sides import DECIDED, SCORE
from core.importers.logs.values import LOSS, WIN, compare, is_chess_notation, meanings, scores_in
from core.importers.tables import Column
from core.parsing.numbers import number

_NEUTRAL_HEADER = "(?:is)?neutral(?:site|venue|ground|field|court)?|中立地?"
_SCORE_ROLES = Role.FIRST_SCORE, Role.SECOND_SCORE
_NEARLY_ALL = 0.9

_Scores = tuple[float | None, float | None]


def league_details(log: Log) -> tuple[dict[str, list[str]], list[Column]]:
    """Each detail's value for every row, and the columns that they came from."""
    cast, league, results = log.cast, log.league, log.outcomes.results
    scores, used = _scores(log)
    # A score that goes against its result is a retirement or a forfeit.
    agree = [compare(*pair) in (result, None) for pair, result in zip(scores, results, strict=True)]
    details: dict[str, list[str]] = {}
    if league and league.seats is DECIDED and sum(agree) < _NEARLY_ALL * len(agree):
        used = []  # they are ranking points
    else:
        kept = [pair if ok else (None, None) for pair, ok in zip(scores, agree, strict=True)]
        details |= {
            name: [number_text(pair[at]) for pair in kept] for at, name in enumerate(SCORES)
        }

    neutral = next(iter(cast.headed(_NEUTRAL_HEADER)), None)
    flags = [False] * len(results)
    if neutral:
        legend = meanings(neutral, {}, labelled=True)
        flags = [legend.get(cell) is WIN for cell in neutral.cells]
        details[Field.NEUTRAL] = ["yes" * flag for flag in flags]
        used.append(neutral)
    if league:
        sides = league.sides
        # Being listed first may matter too, unless it is only how the winner is shown.
        if not any(sides) and league.seats is not DECIDED and LOSS in results:
            sides = ("home", "away") if neutral else ("first", "second")
        for name, side in zip(SIDES, sides, strict=True):
            details[name] = ["" if flag else side or "" for flag in flags]
    return details, used


def _scores(log: Log) -> tuple[list[_Scores], list[Column]]:
    cast = log.cast
    for roles in (_SCORE_ROLES, (Role.SCORE, Role.OPPONENT_SCORE)):
        columns = [cast.roles[role] for role in roles if role in cast.roles]
        if log.league and not columns and roles is _SCORE_ROLES:
            columns = list(log.league.pair(cast, _SCORE_ROLES, SCORE).values())
        if len(columns) == 2:
            return list(
                zip(*(each_cell(number, one.cells) for one in columns), strict=True)
            ), columns
    for column in (*log.outcomes.columns.values(), *cast.headed(f"(?:final)?(?:{SCORE})")):
        if any(map(scores_in, column.counts)) and not is_chess_notation(column):
            return [pair or (None, None) for pair in each_cell(scores_in, column.cells)], []
    return [(None, None)] * len(cast.table.rows), []
