"""Columns that are worked out from when games were played, to show tilt or tiredness.

Each is settled before its game's result, so stopping after a loss biases none of them.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from core.errors import N_
from core.games.details import Field
from core.games.model import Games, from_iso
from core.games.sittings import sitting_numbers
from core.models import Result
from core.parsing.cells import Cells, Flags

PREVIOUS, HOUR, WEEKDAY, GAME_OF_SESSION = "previous", "hour", "weekday", "game of session"

_AFTER: dict[str, str] = {Result.WIN: N_("After a win"), Result.LOSS: N_("After a loss")}
_HOURS = [f"{hour}:00" for hour in range(24)]
_DAWN = 5  # hours are listed from here, so that the night follows its evening
_WEEKDAYS = [N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday"), N_("Friday")]
_WEEKDAYS += [N_("Saturday"), N_("Sunday")]
_STAGES = {  # by the number of games that came before the first of each
    0: N_("Game 1"),
    1: N_("Games 2–3"),
    3: N_("Games 4–6"),
    6: N_("Games 7–10"),
    10: N_("Game 11 on"),
}
HABITS = {  # the values of each, in order
    PREVIOUS: [*_AFTER.values()],
    HOUR: _HOURS[_DAWN:] + _HOURS[:_DAWN],
    WEEKDAY: _WEEKDAYS,
    GAME_OF_SESSION: [*_STAGES.values()],
}


def with_habits(games: Games, names: Collection[str]) -> Games:
    """Give it all of a player's games, with `Field.DATE`, and choose among them afterwards."""
    return replace(games, details={**games.details, **{one: _column(games, one) for one in names}})


def loosely_timed(games: Games) -> Flags:
    """The games that have only a date, or that share a time, as when many are saved at once."""
    _, places, counts = np.unique(
        games.instants(), return_inverse=True, return_counts=True, equal_nan=False
    )
    only_dated = [isinstance(one, str) and "T" not in one for one in games.played]
    return np.asarray((counts[places] > 1) | np.array(only_dated, np.bool_))


def _column(games: Games, name: str) -> Cells:
    if name == WEEKDAY:
        return games.column(Field.DATE).map(lambda day: day and _WEEKDAYS[from_iso(day).weekday()])
    instants, values = games.instants(), [""] * len(games)
    if name == HOUR:
        for row in np.flatnonzero(np.isfinite(instants) & ~loosely_timed(games)).tolist():
            values[row] = _HOURS[games.clock.local(int(instants[row])).hour]
        return Cells.of(values)
    in_time = np.argsort(instants, kind="stable")[: np.isfinite(instants).sum()]
    sittings = sitting_numbers(games)[in_time]
    earlier = np.arange(len(in_time)) - np.searchsorted(sittings, sittings)
    for row, last, count in np.c_[in_time, np.roll(in_time, 1), earlier].tolist():
        if name == GAME_OF_SESSION:
            values[row] = _STAGES[max(first for first in _STAGES if first <= count)]
        elif count:
            values[row] = _AFTER.get(games.results[last], "")
    return Cells.of(values)
