"""A sitting is a run of games with no long break between them. Users call it a session.

A game with only a date counts as played when that day starts, so such a day is one sitting. A game
with no date is in none.
"""

from collections.abc import Iterable

import numpy as np

from core.games.model import Games
from core.limits import SESSION_BREAK_HOURS
from core.parsing.cells import Codes

BREAK_SECONDS = SESSION_BREAK_HOURS * 3_600


def sitting_numbers(games: Games) -> Codes:
    """Each game's sitting, from 0 in order of time, or −1. Load them with `Field.DATE`."""
    instants = games.instants()
    in_time = np.argsort(instants, kind="stable")[: np.isfinite(instants).sum()]
    times, numbers = instants[in_time], np.full(len(games), -1)
    numbers[in_time] = np.cumsum(np.diff(times, prepend=times[:1]) > BREAK_SECONDS)
    return numbers


def sitting_start(newest_first: Iterable[int]) -> int | None:
    """When the sitting of the first of these Unix times began. It reads no further than that."""
    began = None
    for instant in newest_first:
        if began is not None and began - instant > BREAK_SECONDS:
            break
        began = instant
    return began
