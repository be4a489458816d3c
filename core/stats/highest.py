"""The chance that each of many independent win rates is the highest, by quadrature."""

import numpy as np
from scipy import special

from core.stats.arrays import Floats

_REACH = 30  # in log-odds, which is about as near to 1 as a float can tell
_LEVELS = np.linspace(0, 1, 65)
_REFINEMENTS = 4
_TINY = 1e-300


def chances_of_highest(beliefs: Floats) -> Floats:
    """Each rate's chance of being the highest, from a row of Beta parameters for each.

    The highest has the distribution G = ∏ F, and rate i is it with chance ∫ G d(ln Fᵢ). The cells
    are cut again and again at G's quantiles, so that none holds much of G however narrow it is.
    """
    kinds, places, counts = np.unique(beliefs, axis=0, return_inverse=True, return_counts=True)

    def log_chances_below(log_odds: Floats) -> Floats:
        below = special.betainc(kinds[:, :1], kinds[:, 1:], special.expit(log_odds))
        return np.asarray(np.log(below + _TINY))

    edges = _REACH * (2 * _LEVELS - 1)
    logs = log_chances_below(edges)
    for _ in range(_REFINEMENTS):
        cuts = np.interp(_LEVELS[1:-1], np.exp(counts @ logs), edges)
        edges, order = np.unique(np.r_[edges, cuts], return_index=True)
        logs = np.c_[logs, log_chances_below(cuts)][:, order]

    logs = np.c_[np.full(len(kinds), 2 * np.log(_TINY)), logs, np.zeros(len(kinds))]
    rises = np.diff(logs).clip(min=0)
    chances = rises @ (np.diff(np.exp(counts @ logs)) / (counts @ rises + _TINY))
    return np.asarray(chances[places.ravel()].clip(0, 1))
