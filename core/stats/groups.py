"""Which rows of a table of counts differ from the rest by more than luck would explain."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from core.stats.arrays import Floats

FALSE_ALARM_RATE = 0.05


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
