"""The chance of a run of wins. Chances are base-10 logarithms, since long runs underflow."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh_tridiagonal

from core.stats.beta import Beta
from core.stats.streaks import Streak


@dataclass(frozen=True)
class StreakChances:
    streak: Streak
    log10_at_rates: Mapping[float, float]  # of the streak itself, at each supposed win rate
    more: int
    log10_more_wins: float
    log10_more_losses: float
    games: int
    theta: float | None  # None when `log10_within` is averaged over the posterior
    log10_within: float


def streak_chances(
    streak: Streak,
    posterior: Beta,
    theta: float | None,
    supposed_rates: Iterable[float],
    more: int,
    games: int,
) -> StreakChances:
    """How likely a streak was, and how likely it is to go on or to come again.

    A losing streak is a winning one from the opponents' side, so its rates are mirrored.
    """

    def facing(rate: float | Beta) -> float | Beta:
        if streak.winning:
            return rate
        return rate.mirrored() if isinstance(rate, Beta) else 1 - rate

    return StreakChances(
        streak=streak,
        log10_at_rates={rate: log10_run(facing(rate), streak.length) for rate in supposed_rates},
        more=more,
        log10_more_wins=log10_run(posterior, more),
        log10_more_losses=log10_run(posterior.mirrored(), more),
        games=games,
        theta=theta,
        log10_within=log10_run_within(
            facing(posterior if theta is None else theta), streak.length, games
        ),
    )


def log10_run(rate: float | Beta, length: int) -> float:
    """The chance of winning the next `length` games, at a known or an uncertain rate.

    For an uncertain rate that is E[θ^k] = ∏ (a+i) / (a+b+i) over i < k.
    """
    if isinstance(rate, Beta):
        return -float(np.log1p(rate.b / (rate.a + np.arange(length))).sum()) / math.log(10)
    return length * math.log10(rate)


def log10_run_within(rate: float | Beta, length: int, games: int) -> float:
    """The chance of `length` or more wins in a row somewhere in `games` games.

    It is θ^k · R(θ), where R lies between 1 and `games`. Multiplying Beta(a, b) by θ^k gives
    Beta(a+k, b), so the average is E[θ^k] times the mean of R under that distribution. The
    quadrature therefore never meets a tiny number.
    """
    if length < 1:
        raise ValueError(f"length must be at least 1, not {length}")
    if games < length:
        return -math.inf
    if isinstance(rate, Beta):
        # R's sharpest feature is like θ^games, whose Chebyshev series dies out by 6√games.
        count = 3 * math.isqrt(games) + 20
        thetas, weights = _gauss_jacobi(Beta(rate.a + length, rate.b), count)
    else:
        thetas, weights = np.array([rate]), np.ones(1)
    mean_ratio = float(weights @ _run_ratio(thetas, length, games))
    return min(log10_run(rate, length) + math.log10(mean_ratio), 0.0)


def _run_ratio(thetas: NDArray[np.float64], length: int, games: int) -> NDArray[np.float64]:
    """R, the chance of a run within `games` divided by θ^k, for each θ.

    A first run ends at game n when k wins follow a loss with no run before it, so
    R(n) = R(n−1) + (1−θ)(1 − θ^k R(n−k−1)). That looks k+1 games back, which lets one
    cumulative sum advance k+1 games.
    """
    run_chance = thetas**length
    block = np.zeros((length + 1, len(thetas)))  # R(0) to R(k)
    block[-1] = 1
    blocks, offset = divmod(games, length + 1)
    for _ in range(blocks):
        block = block[-1] + np.cumsum((1 - thetas) * (1 - run_chance * block), axis=0)
    return np.asarray(block[offset])


def _gauss_jacobi(belief: Beta, count: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Nodes and weights that average a polynomial over `belief` (Golub and Welsch, 1969).

    `scipy.special.roots_jacobi` overflows for large records. The Jacobi matrix is built from
    the distribution's continued fraction, which has only positive terms.
    """
    a, b, n = belief.a, belief.b, np.arange(1, count)
    total = a + b + 2 * n
    even = np.r_[0, n * (b + n - 1) / ((total - 2) * (total - 1))]
    odd = np.r_[belief.mean, (a + n) * (a + b + n - 1) / ((total - 1) * total)]
    nodes, vectors = eigh_tridiagonal(even + odd, np.sqrt(odd[:-1] * even[1:]))
    return np.clip(nodes, 0, 1), vectors[0] ** 2
