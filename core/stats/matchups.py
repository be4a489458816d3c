"""Win rates in a table of matchups, each pulled towards its row and its column.

    logit θ[r, c] = overall + row[r] + column[c] + cell[r, c]

Each kind of effect is normal about 0, and how far it spreads is learnt from the games. For every
combination of spreads on a grid, Laplace's method gives a normal posterior and its evidence. The
answer is their mixture, as seeded draws.

Where several pilots' games are pooled, each cell also has the strength of those who played it.
That is fitted along with the rest, and left out of the draws.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import special

from core.stats.arrays import Floats
from core.stats.intervals import Interval

MASS = 0.95

_DRAWS = 4_000
_SPREADS = 0.05 * 2.0 ** np.arange(6)  # in log odds. Near 50%, 0.4 is 10 points of win rate
_USUAL_SPREAD = 0.5  # the mean of its exponential prior
_NO_SPREAD = 1e-3
_CONTRAST_SPREAD = 5
_PILOT_SPREAD = 1  # wider than a deck's, so a lead that could be either's goes to the pilot
_PILOT_CONTRASTS = 24  # the most telling, which is more than a table has rows
_TINY = 1e-12
_MOST_STEPS, _LONGEST_STEP, _SETTLED = 60, 2, 1e-4


@dataclass(frozen=True)
class Rate:
    mean: float
    interval: Interval

    @classmethod
    def of(cls, draws: Floats) -> "Rate":
        ends = np.quantile(draws, [(1 - MASS) / 2, (1 + MASS) / 2])
        return cls(float(draws.mean()), Interval(*ends.tolist()))


def draw_rates(wins: Floats, losses: Floats, beta: float) -> Floats:
    """Posterior draws of every cell's win rate, by draw, row and column.

    Counts by pilot, row and column give the rates of the average pilot. The overall log odds has
    the variance that it would have under Beta(β, β).
    """
    rows, columns = wins.shape[-2:]
    wins, losses = (counts.reshape(-1, rows, columns) for counts in (wins, losses))
    edge, doubts = _pilots(wins, losses)
    spreads, log_prior = _grid(rows, columns)
    variance = 2 * float(special.polygamma(1, beta))
    fits = _fit(wins.sum(axis=0), losses.sum(axis=0), edge, doubts, spreads, variance)
    random = np.random.default_rng(0)
    pairs = random.multinomial(_DRAWS // 2, special.softmax(log_prior + fits.log_evidence))
    draws = []
    for at in np.flatnonzero(pairs):
        noise = random.standard_normal((len(fits.root[at]), pairs[at]))
        shared, of_pilots = _cell_sums(np.linalg.solve(fits.root[at].T, noise).T, doubts)
        own = random.standard_normal(shared.shape) * spreads[at, 2]
        offsets = fits.pull[at] * shared + np.sqrt(fits.pull[at]) * own - of_pilots
        # Mirrored pairs take most of the noise out of the means.
        draws += [fits.log_odds[at] + offsets, fits.log_odds[at] - offsets]
    return special.expit(np.concatenate(draws))


def against_field(rates: Floats, met: Floats) -> Floats:
    """Draws of each row's win rate against columns that turn up about as often as they were met.

    The shares are uncertain too, and are drawn from Dirichlet(met).
    """
    shares = np.random.default_rng(1).gamma(met, size=(len(rates), len(met)))
    return np.asarray(np.einsum("drc,dc->dr", rates, shares / shares.sum(axis=1, keepdims=True)))


def chance_highest(draws: Floats) -> Floats:
    """Each column's chance of being the highest. Half a draw is added, as none is ruled out."""
    firsts = np.bincount(draws.argmax(axis=1), minlength=draws.shape[1]) + 0.5
    return np.asarray(firsts / firsts.sum())


@dataclass(frozen=True)
class _Fits:
    """A normal posterior for each point of the grid."""

    log_odds: Floats  # of each cell at the mode, for the average pilot
    pull: Floats  # how far each cell follows its row and column, from 0 to 1
    root: Floats  # the Cholesky factor of the precision of the effects that cells share
    log_evidence: Floats


def _grid(rows: int, columns: int) -> tuple[Floats, Floats]:
    """Spreads of rows, columns and cells, with their log prior. A lone row has none to learn."""
    edges = np.r_[0, np.sqrt(_SPREADS[:-1] * _SPREADS[1:]), np.inf]
    learnt = list(zip(_SPREADS, -np.diff(np.exp(-edges / _USUAL_SPREAD)), strict=True))
    sizes = rows, columns, min(rows, columns)
    points = np.array([*product(*(learnt if size > 1 else [(_NO_SPREAD, 1)] for size in sizes))])
    return points[..., 0], np.log(points[..., 1]).sum(axis=1)


def _pilots(wins: Floats, losses: Floats) -> tuple[Floats, Floats]:
    """How far each cell's pilots are above the average, and independent doubts about that.

    Pilots are compared only within cells, by Peto's one-step method. That is independent of the
    cells' totals, and so can serve as a prior for them.
    """
    shape = wins.shape[1:]
    wins, games = wins.reshape(len(wins), -1), (wins + losses).reshape(len(wins), -1)
    sizes = games.sum(axis=0)
    shares, rates = games / np.maximum(sizes, _TINY), wins.sum(axis=0) / np.maximum(sizes, _TINY)
    weights = games * rates * (1 - rates) * sizes / np.maximum(sizes - 1, 1)
    precision = np.diag(weights.sum(axis=1) + _PILOT_SPREAD**-2) - weights @ shares.T
    mixes = shares - games.sum(axis=1, keepdims=True) / max(sizes.sum(), _TINY)
    edge = np.linalg.solve(precision, (wins - games * rates).sum(axis=1)) @ mixes
    doubts = np.linalg.solve(np.linalg.cholesky(precision), mixes)
    telling = np.linalg.svd(doubts * np.sqrt(sizes), full_matrices=False).U
    doubts = doubts.T @ telling[:, : min(len(wins) - 1, _PILOT_CONTRASTS)]
    return edge.reshape(shape), doubts.reshape(*shape, doubts.shape[1])


def _fit(
    wins: Floats,
    losses: Floats,
    edge: Floats,
    doubts: Floats,
    spreads: Floats,
    overall_variance: float,
) -> _Fits:
    """Find the posterior's mode and its evidence at each point of the grid.

    Newton's method, with the cells' own effects eliminated so that the system stays small.
    """
    rows, games = len(wins), wins + losses
    kinds = np.repeat(range(3), doubts.shape)  # of effect: a row's, a column's or a doubt's
    is_row, of_columns = kinds == 0, slice(rows, sum(wins.shape))
    variances = np.c_[spreads[:, :2], np.ones(len(spreads))][:, kinds] ** 2
    # The overall effect is carried by the rows, as a part that they all share.
    covariance = _diagonal(variances) + overall_variance * np.outer(is_row, is_row)
    covariance[:, of_columns, of_columns] += _uneven_fields(games)
    prior = np.linalg.inv(covariance)
    cell_variance = spreads[:, 2, None, None] ** 2

    log_odds = np.tile(np.log((wins + 1) / (losses + 1)), (len(spreads), 1, 1))
    for _ in range(_MOST_STEPS):
        rates = special.expit(log_odds)
        weight = games * rates * (1 - rates)
        target = weight * (log_odds - edge) + wins - games * rates
        pull = 1 / (1 + weight * cell_variance)
        precision = prior + _information(weight * pull, doubts)
        solved = np.linalg.solve(precision, _margins(target * pull, doubts)[..., None])
        effects = np.asarray(solved[..., 0], np.float64)
        shared, of_pilots = _cell_sums(effects, doubts)
        own = cell_variance * pull * (target - weight * shared)
        step = edge + shared + own - log_odds
        log_odds += np.clip(step, -_LONGEST_STEP, _LONGEST_STEP)
        if np.abs(step).max() < _SETTLED:
            break

    root = np.asarray(np.linalg.cholesky(precision), np.float64)
    likelihood = wins * special.log_expit(log_odds) + losses * special.log_expit(-log_odds)
    of_cells = likelihood + (np.log(pull) - own**2 / cell_variance) / 2
    of_effects = (
        np.linalg.slogdet(prior).logabsdet
        - np.linalg.slogdet(precision).logabsdet
        - np.einsum("gi,gij,gj->g", effects, prior, effects)
    )
    return _Fits(
        log_odds - edge - of_pilots, pull, root, of_cells.sum(axis=(1, 2)) + of_effects / 2
    )


def _uneven_fields(games: Floats) -> Floats:
    """More prior covariance for the columns, wherever rows met different mixes of them.

    Shrinking the columns would otherwise credit a row with the ease of its opponents. So the
    contrast between each row's mix and the whole is left almost free, as far as the mixes differ
    by more than chance would make them.
    """
    if not games.any():
        return np.zeros(1)
    sizes, met = games.sum(axis=1), games.sum(axis=0) / games.sum()
    excess = games - np.outer(sizes, met)
    chi_squared = np.sum(excess**2 / np.maximum(np.outer(sizes, met), _TINY))
    freedom = (np.count_nonzero(sizes) - 1) * (np.count_nonzero(met) - 1)
    by_chance = freedom + 2 * np.sqrt(2 * freedom)  # two deviations above its mean
    real = max(1 - by_chance / max(chi_squared, _TINY), 0)
    contrasts = excess / np.sqrt(np.maximum(sizes, _TINY) * games.sum())[:, None] / (met @ met)
    return np.asarray((_CONTRAST_SPREAD * real) ** 2 * contrasts.T @ contrasts)


def _cell_sums(effects: Floats, doubts: Floats) -> tuple[Floats, Floats]:
    """All that each cell shares with others, and the part of that which is its pilots'."""
    of_rows, of_columns, of_doubts = np.split(effects, np.cumsum(doubts.shape[:2]), axis=1)
    of_pilots = np.tensordot(of_doubts, doubts, (1, 2))
    return of_rows[:, :, None] + of_columns[:, None] + of_pilots, of_pilots


def _margins(tables: Floats, doubts: Floats) -> Floats:
    of_doubts = np.tensordot(tables, doubts, ((1, 2), (0, 1)))
    return np.concatenate([tables.sum(axis=2), tables.sum(axis=1), of_doubts], axis=1)


def _information(weights: Floats, doubts: Floats) -> Floats:
    """What cells of these weights tell about the effects that they share."""
    rows, both = weights.shape[1], sum(weights.shape[1:])
    information = _diagonal(_margins(weights, doubts))
    information[:, :rows, rows:both] = weights
    information[:, rows:both, :rows] = weights.mT
    for at, doubt in enumerate(np.moveaxis(doubts, 2, 0), both):
        information[:, at] = information[:, :, at] = _margins(weights * doubt, doubts)
    return information


def _diagonal(vectors: Floats) -> Floats:
    return vectors[..., None] * np.eye(vectors.shape[-1])
