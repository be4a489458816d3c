"""Fits Bradley and Terry's (1952) strengths, and states each as a win rate against the field."""

from dataclasses import dataclass

import numpy as np

from core.ratings.gibbs import Chains, Meetings, split_r_hat
from core.ratings.results import Rates, summarise
from core.stats.arrays import Floats
from core.stats.intervals import Interval

CHAINS = 4
CONVERGED_R_HAT = 1.05

_GOOD_R_HAT = 1.01
_FEWEST_KEPT, _MOST_KEPT = 500, 2_000  # in each chain
# Work is counted in pairs visited, not in seconds, so that every machine gives the same answer.
_SWEEP_OVERHEAD, _WORK_PER_PLAYER = 500, 8
_FIRST_WORK, _POLISHING_WORK, _MOST_WORK = 2e6, 8e6, 4e7
_MOST_TIERS = 32
_DRAWS_AT_ONCE = 50


@dataclass(frozen=True)
class Convergence:
    r_hat: float  # the worst, over every ranked player and the prior's spread
    sweeps: int  # of each chain, with the warm-up

    @property
    def converged(self) -> bool:
        return self.r_hat <= CONVERGED_R_HAT


@dataclass(frozen=True)
class Strengths:
    rates: Rates  # if each player met every other equally often
    schedules: Floats  # the mean of that rate over the opponents whom each did meet
    convergence: Convergence
    shape: float  # the geometric mean of a's posterior
    draws: Floats  # of λ, by (draw, player)

    def chance_to_beat(self, player: int, opponent: int) -> tuple[float, Interval]:
        own, other = self.draws[:, player], self.draws[:, opponent]
        chance = summarise((own / (own + other))[:, None])
        return float(chance.means[0]), Interval(*chance.intervals[0].tolist())


def fit_strengths(meetings: Meetings, ranked: int | None = None, seed: int = 0) -> Strengths:
    """Sample everyone's strength until the chains agree, or the work allowed is spent.

    Players after the first `ranked` count as opponents, but get no rate of their own.
    """
    chains = Chains(meetings, CHAINS, seed)
    cost = _SWEEP_OVERHEAD + len(meetings.games) + _WORK_PER_PLAYER * meetings.players
    kept = int(np.clip(_FIRST_WORK / cost, _FEWEST_KEPT, _MOST_KEPT))
    sweeps, stride = kept // 5, 1
    chains.run(1, sweeps)
    while True:  # each round is twice as long as the last, which becomes more warm-up
        strengths, shapes = chains.run(kept, stride)
        sweeps, stride = sweeps + kept * stride, 2 * stride
        draws = strengths.reshape(-1, meetings.players)
        rates = field_rates(draws)
        watched = np.dstack([rates.reshape(strengths.shape)[:, :, :ranked], np.log(shapes)])
        convergence = Convergence(float(split_r_hat(watched).max()), sweeps)
        allowed = _POLISHING_WORK if convergence.converged else _MOST_WORK
        if convergence.r_hat <= _GOOD_R_HAT or (sweeps + kept * stride) * cost > allowed:
            break

    means, games = rates.mean(axis=0), meetings.games
    faced = meetings.total(games * means[meetings.second], games * means[meetings.first])
    return Strengths(
        summarise(rates[:, :ranked]),
        (faced / meetings.total(games, games))[:ranked],
        convergence,
        float(np.exp(np.log(shapes).mean())),
        draws,
    )


def field_rates(strengths: Floats) -> Floats:
    """For each row of λ, every player's mean chance against all of the others.

    A large field is gathered into tiers of like strength, so the cost is not quadratic.
    """
    players = strengths.shape[1]
    tier_of_place = np.arange(players) * min(players, _MOST_TIERS) // players
    sizes = np.bincount(tier_of_place)
    rates = np.empty_like(strengths)
    for start in range(0, len(strengths), _DRAWS_AT_ONCE):
        rows = slice(start, start + _DRAWS_AT_ONCE)
        order = strengths[rows].argsort(axis=1)
        own = np.take_along_axis(strengths[rows], order, axis=1)
        tiers = np.exp(np.add.reduceat(np.log(own), sizes.cumsum() - sizes, axis=1) / sizes)
        wins = own * (np.reciprocal(own[:, :, None] + tiers[:, None, :]) @ sizes.astype(float))
        against_self = own / (own + tiers[:, tier_of_place])
        np.put_along_axis(rates[rows], order, (wins - against_self) / (players - 1), axis=1)
    return rates
