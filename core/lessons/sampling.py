"""Runs the leaderboard's sampler on a case whose answer is known, to show its error."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special

from core.models import Tally
from core.ratings.gibbs import Chains, Meetings
from core.stats.arrays import Floats
from core.stats.beta import Beta, Prior

_WARM_UP = 20


@dataclass(frozen=True)
class Approximation:
    draws: Floats
    error: float  # the most by which it misstates the chance that θ is below any value
    gamma_draws: int  # the work, with the warm-up


@cache
def approximate(
    tally: Tally, beta: float, sizes: tuple[int, ...], seed: int = 0
) -> list[Approximation]:
    """One chain, as it stands after each of the rising `sizes`.

    Of two Gamma(β) strengths, λ₁ / (λ₁ + λ₂) is Beta(β, β), so its posterior is the exact one.
    """
    wins, losses = np.array([[tally.wins], [tally.losses]], dtype=np.float64)
    chain = Chains(Meetings(2, np.array([0]), np.array([1]), wins, losses), 1, seed, shape=beta)
    chain.run(1, _WARM_UP)
    exact, draws, found = Prior(beta).distribution.after(tally), np.empty(0), []
    for size in sizes:
        own, other = chain.run(size - len(draws))[0][:, 0].T
        draws = np.r_[draws, own / (own + other)]
        found.append(Approximation(draws, _largest_gap(draws, exact), chain.gamma_draws))
    return found


def _largest_gap(draws: Floats, exact: Beta) -> float:
    """The Kolmogorov–Smirnov distance."""
    below = special.betainc(exact.a, exact.b, np.sort(draws))
    steps = np.linspace(0, 1, len(draws) + 1)
    return float(max((below - steps[:-1]).max(), (steps[1:] - below).max()))
