"""The hierarchical beta-binomial: θᵢ ~ Beta(κm, κ(1−m)), with m and κ learned from the group.

A few members come from a much wider Beta instead, so that a lone star is not taken for luck.
Only m and κ need integrating numerically, so a grid does it and no chain has to converge.

The model without them is that of Gelman et al., Bayesian Data Analysis, chapter 5.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from core.ratings.results import Indexes, Rates, summarise
from core.stats.arrays import Floats

# logit m is Cauchy, tapered by m(1−m). Wins and losses balance in most groups, which is what
# steadies a group of one or two, and the heavy tails give way at once to a group of batters.
_CENTRE_SCALE = 0.2
# ln κ is normal. A weight of 30 games spreads true rates by about 9 points.
_USUAL_WEIGHT, _LOG_WEIGHT_SPREAD = 30, 1.4
# The shares of ordinary and exceptional members, and the most games that the latter's prior weighs.
_SHARES, _EXCEPTIONAL_WEIGHT = np.array([0.9, 0.1]), 4

_WIDEST = (-5.3, 5.3), (-4.0, 18.0)  # of asinh(logit m / scale), and of ln κ
_POINTS, _MOST_ZOOMS = 32, 8
_NEGLIGIBLE = 12  # nats below the peak
_MOST_DRAWS, _MOST_CELLS = 100_000, 4_000_000
_BATCHES = 16  # of draws. All at once, their workings would take 170 MB


@dataclass(frozen=True)
class Pooled:
    rates: Rates
    group_mean: float  # m
    prior_weight: float  # κ, in games: the geometric mean of its posterior


@dataclass(frozen=True)
class _Grid:
    a: Floats  # with b, the prior's parameters, by (ordinary or exceptional, node)
    b: Floats
    chances: Floats  # of each node
    exceptional: Floats  # the chance of being so, by (node, tally)


def pool(wins: ArrayLike, losses: ArrayLike, seed: int = 0) -> Pooled:
    """Estimate each member's true win rate, pulled towards the group's.

    Means are exact to the grid. Intervals and chances come from independent draws.
    """
    tallies = np.column_stack([wins, losses]).astype(np.float64)
    distinct, kind, repeats = np.unique(tallies, axis=0, return_inverse=True, return_counts=True)
    kind, (won, lost) = kind.ravel(), distinct.T
    grid = _group_posterior(won, lost, repeats)
    a, b, exceptional = grid.a, grid.b, grid.exceptional
    ordinary_means, exceptional_means = (a[..., None] + won) / ((a + b)[..., None] + won + lost)
    means = grid.chances @ (ordinary_means + exceptional * (exceptional_means - ordinary_means))

    random, count = np.random.default_rng(seed), min(_MOST_DRAWS, _MOST_CELLS // len(kind))
    nodes = random.choice(len(grid.chances), (count, 1), p=grid.chances)
    [picks] = random.spawn(1)

    def draw(at: Indexes) -> Floats:
        shares = exceptional[at[:, 0]].repeat(repeats, axis=1)
        priors = (picks.random(shares.shape) < shares).astype(np.intp), at
        shapes = a[priors] + won.repeat(repeats), b[priors] + lost.repeat(repeats)
        return np.asarray(random.beta(*shapes))

    drawn = summarise(np.vstack([draw(some) for some in np.array_split(nodes, _BATCHES)]))

    def shared(figures: Floats) -> Floats:
        """Equal tallies must get equal figures, whatever their luck in the draws."""
        return (np.add.reduceat(figures, repeats.cumsum() - repeats) / repeats)[kind]

    intervals = np.column_stack([shared(ends) for ends in drawn.intervals.T])
    return Pooled(
        Rates(means[kind], intervals, shared(drawn.chances_best)),
        group_mean=float(grid.chances @ (a / (a + b))[0]),
        prior_weight=float(np.exp(grid.chances @ np.log(a + b)[0])),
    )


def _group_posterior(won: Floats, lost: Floats, repeats: ArrayLike) -> _Grid:
    """The posterior of m and κ, on a grid.

    The grid closes in on the mass, which a large group packs between any fixed grid's points.
    """
    windows = np.array(_WIDEST)
    for _ in range(_MOST_ZOOMS):
        axes = [np.linspace(low, high, _POINTS) for low, high in windows]
        centre, log_weight = (each.ravel() for each in np.meshgrid(*axes, indexing="ij"))
        log_odds, weight = _CENTRE_SCALE * np.sinh(centre), np.exp(log_weight)
        weights = np.array([weight, 1 / (1 / weight + 1 / _EXCEPTIONAL_WEIGHT)])
        a, b = weights * special.expit(log_odds), weights * special.expit(-log_odds)
        evidence = special.betaln(a[..., None] + won, b[..., None] + lost)
        evidence += (np.log(_SHARES)[:, None] - special.betaln(a, b))[..., None]
        log_chances = np.logaddexp(*evidence) @ np.asarray(repeats)
        log_chances += np.log(a[0] * b[0] / weight**2 / np.cosh(centre))
        log_chances -= ((log_weight - np.log(_USUAL_WEIGHT)) / _LOG_WEIGHT_SPREAD) ** 2 / 2

        held = np.argwhere(log_chances.reshape(_POINTS, -1) > log_chances.max() - _NEGLIGIBLE)
        firsts, lasts = np.clip([held.min(axis=0) - 1, held.max(axis=0) + 1], 0, _POINTS - 1)
        if (lasts - firsts).min() > 0.75 * _POINTS:
            break
        windows = np.array([axis[[i, j]] for axis, i, j in zip(axes, firsts, lasts, strict=True)])
    return _Grid(a, b, special.softmax(log_chances), special.expit(evidence[1] - evidence[0]))
