"""Where a series stands, and which of its games a record or a league already holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from core.games.details import Field
from core.games.model import Games
from core.models import Result, Tally

_LONGEST_BREAK_DAYS = 35  # between a series' games, as in a title match in shogi


@dataclass(frozen=True)
class Series:
    first_to: int
    score: Tally

    @property
    def is_over(self) -> bool:
        return self.first_to in (self.score.wins, self.score.losses)


def unsaved_part(score: Tally, results: str, days_ago: Sequence[float], *, met: bool) -> Tally:
    """The games of a score that are not among these saved ones, and so are new evidence.

    All are taken to be saved if the latest wins and losses add up to the score. If the games are
    known to be ones in which the two `met`, those of the last day may also be just a part of it.
    A game with no date is NaN days ago.
    """
    held, part, later = Tally(), Tally(), 0.0
    for result, ago in zip(reversed(results), reversed(days_ago), strict=True):
        held += Tally.of(result.replace(Result.DRAW, ""))
        if ago - later > _LONGEST_BREAK_DAYS or held.without(score).games:
            break
        if held.decided == score.decided:
            return Tally()
        part, later = held if met and ago <= 1 else part, ago
    return score.without(part)


def unsaved_in(games: Games, score: Tally, today: date, opponent: str = "") -> Tally:
    """`unsaved_part`, for one player's own record. Games against anyone else are passed over."""
    if not score.games:
        return score
    keys, wanted = games.column(Field.OPPONENT).map(games.who), games.who(opponent)
    latest = games.take(np.flatnonzero([not wanted or key in ("", wanted) for key in keys]))
    ago = [
        (today - date.fromisoformat(day)).days if day else math.nan
        for day in latest.column(Field.DATE)
    ]
    met = bool(wanted) and all(list(latest.column(Field.OPPONENT))[-score.games :])
    return unsaved_part(score, latest.results, ago, met=met)
