"""Generated players whose true chance is known, and forecasts that go by their latest games."""

from random import Random

import numpy as np

from core.models import Result
from core.stats.arrays import Floats

IMPROVING = np.repeat([0.45, 0.7], [500, 100])
STEADY = np.full(200, 0.55)
WANDERING = 0.5 + 0.25 * np.sin(np.linspace(0, 4 * np.pi, 2_000))

_SEED = 1


def play(chances: Floats) -> Floats:
    """1 for each win, and 0 for each loss."""
    random = Random(_SEED)  # unlike NumPy's, this stream is promised to outlast upgrades
    return np.array([random.random() < chance for chance in chances], np.float64)


def as_results(outcomes: Floats) -> str:
    return "".join(Result.WIN if won else Result.LOSS for won in outcomes)


def forecasts_from_latest(outcomes: Floats, memory: int) -> Floats:
    """Before each game, the win rate in the latest ones, with a win and a loss added."""
    wins_before = np.concatenate([[0], outcomes.cumsum()])
    now = np.arange(len(outcomes))
    start = np.maximum(now - memory, 0)
    return np.asarray((wins_before[now] - wins_before[start] + 1) / (now - start + 2))
