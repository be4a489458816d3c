"""One record split many ways, with a guard against the group that was merely lucky."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.stats.beta import Beta
from core.stats.intervals import Interval, central_interval
from core.stats.standouts import FALSE_ALARM_RATE, find_standouts

Standing = Literal["above", "below"]

_STANDINGS: dict[int, Standing] = {1: "above", -1: "below"}


@dataclass(frozen=True)
class Group:
    posterior: Beta
    interval: Interval  # for this group alone, with no allowance for there being many
    stands_out: Standing | None  # from all the other groups together, with that allowance


def compare_groups(posteriors: Sequence[Beta], prior: Beta, mass: float = 0.95) -> list[Group]:
    """A result for each posterior, in the same order. All must have grown from `prior`.

    The guard looks at the games alone. A prior pulls small groups towards its own centre, which
    would make them seem unlike the rest of a lopsided record.
    """
    parameters = np.array([(belief.a, belief.b) for belief in posteriors]).reshape(-1, 2)
    games = np.round(parameters - (prior.a, prior.b), 6)
    marks = find_standouts(games, FALSE_ALARM_RATE)[:, 0].tolist()
    return [
        Group(belief, central_interval(belief, mass), _STANDINGS.get(mark))
        for belief, mark in zip(posteriors, marks, strict=True)
    ]
