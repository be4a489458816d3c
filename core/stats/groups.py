"""Which rows of a table of counts differ from the rest by more than luck would explain."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from core.stats.arrays import Floats

FALSE_ALARM_RATE = 0.05
_PRIOR_WEIGHTS = (1, 10, 100)  # in rows: for levels that differ greatly, somewhat and slightly
_REACH = 30  # in log-odds, which is about as near to 1 as a float can tell
_QUANTILES = np.linspace(0, 1, 65)
_REFINEMENTS = 4
_TINY = 1e-300
_MOST_SPELLS, _SHORTEST_SPELL = 10, 10
_WELL_MIXED = 0.75  # of the information about a group, which comparing within spells keeps
_SURE_Z = 1.96


def find_standouts(counts: ArrayLike, false_alarm_rate: float) -> NDArray[np.int64]:
    """+1 where a group (row) has too much of an outcome (column), −1 where too little, else 0.

    If all groups are alike, the chance of any mark at all is about `false_alarm_rate` or less.
    Each cell is tested against the other rows, and that rate is shared among the tests. Cells
    too small to pass even with the most lopsided result take no share (Tarone, 1990), so a
    thousand opponents met once do not hide the one met often.
    """
    table = np.asarray(counts, dtype=np.float64)
    sizes, totals = table.sum(axis=1, keepdims=True), table.sum(axis=0, keepdims=True)
    grand = float(table.sum())
    groups, outcomes = np.count_nonzero(sizes), np.count_nonzero(totals)
    if groups < 2 or outcomes < 2:
        return np.zeros(table.shape, dtype=np.int64)

    extremes = np.minimum(sizes, totals), np.maximum(sizes + totals - grand, 0)
    least_possible = np.minimum(*(_p_values(cells, sizes, totals, grand) for cells in extremes))
    # Of two groups or two outcomes, the second only repeats the test of the first.
    repeats = (2 if groups == 2 else 1) * (2 if outcomes == 2 else 1)
    threshold = _shared_threshold(np.sort(least_possible, axis=None)[::repeats], false_alarm_rate)
    unlikely = _p_values(table, sizes, totals, grand) <= threshold
    return np.asarray(np.sign(table - sizes * totals / grand) * unlikely, dtype=np.int64)


def clearest_first(counted: Floats) -> list[int]:
    """Order the rows by how many standard errors each one's win rate lies from the others'."""
    wins, sizes = counted[:, 0], counted.sum(axis=1)
    total = max(float(sizes.sum()), 1)
    excess = wins - sizes * wins.sum() / total
    distances = np.abs(excess) / np.sqrt(np.maximum(sizes * (total - sizes), 1))
    return [int(place) for place in np.argsort(-distances, kind="stable")]


def _shared_threshold(least_possible: Floats, rate: float) -> float:
    """Tarone's threshold: rate / k, for the least k at which at most k sorted tests could pass."""
    shares = np.arange(1, len(least_possible) + 1)
    could_pass = np.searchsorted(least_possible, rate / shares, side="right")
    return rate / int(shares[np.argmax(could_pass <= shares)])


def _p_values(cells: Floats, sizes: Floats, totals: Floats, grand: float) -> Floats:
    """Each cell's two-sided p-value, from G = 2 Σ O ln(O/E) over its 2×2 table.

    Moving O half a count towards E brings it close to Fisher's exact test, which unlike this
    cannot take half wins.
    """
    expected = sizes * totals / grand
    excess = np.sign(cells - expected) * np.maximum(np.abs(cells - expected) - 0.5, 0)
    corners = (
        (expected, excess),
        (sizes - expected, -excess),
        (totals - expected, -excess),
        (grand - sizes - totals + expected, excess),
    )
    half_g = sum(special.rel_entr(np.maximum(e + d, 0), np.maximum(e, 0)) for e, d in corners)
    return np.asarray(special.erfc(np.sqrt(np.maximum(half_g, 0))))


def levels_differ(table: NDArray[np.int64] | Floats, false_alarm_rate: float) -> bool:
    """Whether the levels (rows) together show that each has its own mix of classes (columns).

    This finds a column of many small levels, none telling enough alone. It weighs a Dirichlet
    mix for each level, centred on P(y), against P(y) for all. By Markov's inequality such a
    Bayes factor reaches 1/α by chance at most α of the time, however sparse the table is.
    """
    shares, sizes = table.sum(axis=0) / table.sum(), table.sum(axis=1)
    levels, classes = np.nonzero(table)
    counts, expected = table[levels, classes], shares[classes]
    log_mixes = [
        np.sum(special.gammaln(weight * expected + counts) - special.gammaln(weight * expected))
        - np.sum(special.gammaln(weight + sizes) - special.gammaln(weight))
        for weight in _PRIOR_WEIGHTS
    ]
    log_factor = special.logsumexp(log_mixes, b=1 / len(log_mixes)) - counts @ np.log(expected)
    return bool(log_factor > -math.log(false_alarm_rate))


def chances_of_highest(beliefs: Floats) -> Floats:
    """The chance that each of many independent win rates is the highest, by quadrature.

    From a row of Beta parameters for each. The work grows with the number of distinct rows.

    The highest has the distribution G = ∏ F, and rate i is it with chance ∫ G d(ln Fᵢ). The cells
    are cut again and again at G's quantiles, so that none holds much of G however narrow it is.
    """
    kinds, places, counts = np.unique(beliefs, axis=0, return_inverse=True, return_counts=True)

    def log_chances_below(log_odds: Floats) -> Floats:
        below = special.betainc(kinds[:, :1], kinds[:, 1:], special.expit(log_odds))
        return np.asarray(np.log(below + _TINY))

    edges = _REACH * (2 * _QUANTILES - 1)
    logs = log_chances_below(edges)
    for _ in range(_REFINEMENTS):
        cuts = np.interp(_QUANTILES[1:-1], np.exp(counts @ logs), edges)
        edges, order = np.unique(np.r_[edges, cuts], return_index=True)
        logs = np.c_[logs, log_chances_below(cuts)][:, order]

    logs = np.c_[np.full(len(kinds), 2 * np.log(_TINY)), logs, np.zeros(len(kinds))]
    rises = np.diff(logs).clip(min=0)
    chances = rises @ (np.diff(np.exp(counts @ logs)) / (counts @ rises + _TINY))
    return np.asarray(chances[places.ravel()].clip(0, 1))


@dataclass(frozen=True)
class TimeStrata:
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
