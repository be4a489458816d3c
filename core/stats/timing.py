"""Whether a group's lead may come from when its games were played, rather than from the group."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.stats.arrays import Floats

_MOST_SPELLS, _SHORTEST_SPELL = 10, 10
_WELL_MIXED = 0.75  # of the information about a group, which comparing within spells keeps
_SURE_Z = 1.96


@dataclass(frozen=True)
class Timeline:
    """Games in order, cut into spells that are short enough for form to be nearly steady."""

    scores: Floats
    spells: NDArray[np.int64]
    sizes: Floats
    totals: Floats

    @classmethod
    def of(cls, scores: Floats) -> Self:
        count = min(max(len(scores) // _SHORTEST_SPELL, 1), _MOST_SPELLS)
        spells = np.arange(len(scores)) * count // max(len(scores), 1)
        sizes = np.bincount(spells).astype(np.float64)
        return cls(scores, spells, sizes, np.bincount(spells, scores).astype(np.float64))

    def may_explain(self, places: ArrayLike) -> bool:
        """Whether the timing of these games could explain how they differ from the rest.

        It could if they bunch in time, and do not differ likewise from others of the same spells by
        the Cochran–Mantel–Haenszel test (Mantel and Haenszel, 1959).
        """
        own = np.asarray(places, np.int64)
        games, sizes = len(self.scores), self.sizes
        if len(sizes) < 2:
            return False
        counts = np.bincount(self.spells[own], minlength=len(sizes))
        information = counts * (sizes - counts) / (sizes - 1)
        if information.sum() >= _WELL_MIXED * len(own) * (games - len(own)) / (games - 1):
            return False
        rates, score = self.totals / sizes, self.scores[own].sum()
        lead = (score - counts @ rates) * np.sign(score - len(own) * self.scores.mean())
        return bool(lead <= _SURE_Z * math.sqrt(information @ (rates * (1 - rates))))
