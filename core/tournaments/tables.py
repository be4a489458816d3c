"""Makes a tournament of a table's rows, in which those with no result are still to play."""

from collections.abc import Sequence
from dataclasses import replace

from core.errors import ShoritsuError
from core.games.details import SCORES
from core.games.model import Game
from core.importers.forfeits import WHY_UNPLAYED
from core.limits import MAX_ENTRANTS
from core.models import Result
from core.tournaments.model import NOBODY, Ending, Played, Tournament
from core.tournaments.schedule import Schedule

Row = tuple[int, int, int, Game]  # two entrants, and the first one's side


def with_rows(tournament: Tournament, rows: Sequence[Row]) -> Tournament:
    """Rows come in the order of play. A knockout that has no bracket takes it from them."""
    if tournament.is_knockout:
        return _knockout(tournament, rows)
    # A postponed game must not take the result of the return match.
    listed = tuple(row[:3] for row in sorted(rows, key=lambda row: row[3].result is None))
    results = (
        _forfeit(a, b, game) or Played(a, b, game.result, Ending.WHOLE)
        for a, b, _side, game in rows
        if game.result
    )
    return replace(tournament, listed=listed).plus(*results)


def _forfeit(first: int, second: int, game: Game) -> Played | None:
    result = None if game.result is Result.DRAW else game.result
    return Played(first, second, result, Ending.FORFEIT) if game[WHY_UNPLAYED] else None


def _knockout(tournament: Tournament, rows: Sequence[Row]) -> Tournament:
    last = {entrant: at for at, row in enumerate(rows) for entrant in row[:2]}
    last_met = {frozenset(row[:2]): at for at, row in enumerate(rows)}
    results = []
    for at, (first, second, _side, game) in enumerate(rows):
        result = game.result
        is_not_replayed = result is Result.DRAW and last_met[frozenset((first, second))] == at
        if is_not_replayed and last[first] != last[second]:  # a shoot-out sent one of them on
            result = Result.WIN if last[first] > last[second] else Result.LOSS
        if result:
            is_a_series = str(tournament.first_to) in (game[name] for name in SCORES)
            ending = Ending.WHOLE if is_a_series else Ending.GAME
            results.append(_forfeit(first, second, game) or Played(first, second, result, ending))
    bracket = tournament.bracket or _bracket(len(tournament.entrants), rows)
    tournament = replace(tournament, bracket=bracket).plus(*results)
    if len(Schedule(tournament).unused) > 1:  # one may be the game for third place
        raise _no_bracket()
    return tournament


def _bracket(count: int, rows: Sequence[Row]) -> tuple[int, ...]:
    """Each row joins two parts of the bracket. Those that are left meet as they are listed."""
    parts = [[entrant] for entrant in range(count)]

    def join(one: int, other: int) -> None:
        size = max(len(parts[one]), len(parts[other]))
        if size > MAX_ENTRANTS:
            raise _no_bracket()
        parts[one] = _with_byes(parts[one], size) + _with_byes(parts[other], size)
        del parts[other]

    for row in rows:
        places = [at for at, part in enumerate(parts) if row[0] in part or row[1] in part]
        if len(places) == 2:
            join(*places)
    while len(parts) > 1:
        at = min(range(len(parts) - 1), key=lambda at: max(map(len, parts[at : at + 2])))
        join(at, at + 1)
    return tuple(parts[0])


def _with_byes(part: list[int], size: int) -> list[int]:
    return [one for entrant in part for one in (entrant, *[NOBODY] * (size // len(part) - 1))]


def _no_bracket() -> ShoritsuError:
    return ShoritsuError(
        "Those games don't make a knockout's bracket.",
        "Pick only the knockout's rows with {option[period]}, or leave {option[format]} out.",
        "If each round is a series, give {option[first_to]}.",
    )
