"""Simulated players, whose true chance in each game is known."""

import numpy as np

from core.games.model import Games

JUMP = np.repeat([0.4, 0.7], 100)


def results_at(chances, seed):
    return "".join(np.where(np.random.default_rng(seed).random(len(chances)) < chances, "W", "L"))


def played(chances, seed):
    return Games(results_at(chances, seed))
