"""A Gibbs sampler for the Bradley–Terry model, in which i beats j with chance λᵢ / (λᵢ + λⱼ).

Each λ is Gamma(a, rate a) beforehand, so the shape a sets how alike the players are. With a
latent Zᵢⱼ ~ Gamma(games, rate λᵢ + λⱼ) for each pair that met, λᵢ given the rest is
Gamma(a + wins, rate a + Σⱼ Zᵢⱼ). The construction is Caron and Doucet's (2012).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from core.ratings.results import Indexes
from core.stats.arrays import Floats

_SHAPES = np.geomspace(0.4, 200, 40)
# ln a is normal. At a = 3, the better of two players wins about two games in three.
_USUAL_SHAPE, _LOG_SHAPE_SPREAD = 3, 1.2


@dataclass(frozen=True)
class Meetings:
    """Who played whom, with a row for each pair. A draw may be half a win for each side."""

    players: int
    first: Indexes
    second: Indexes
    first_wins: Floats
    second_wins: Floats

    def total(self, for_first: Floats, for_second: Floats) -> Floats:
        """Each player's sum, over the pairs that they are in."""
        sums = np.bincount(self.first, for_first, self.players)
        return np.asarray(sums + np.bincount(self.second, for_second, self.players), np.float64)

    @cached_property
    def games(self) -> Floats:
        return self.first_wins + self.second_wins

    @cached_property
    def groups(self) -> Indexes:
        """A number from 0 for each player, shared by all whom some chain of games links."""
        leaders = list(range(self.players))

        def leader(player: int) -> int:
            while leaders[player] != player:
                leaders[player] = leaders[leaders[player]]
                player = leaders[player]
            return player

        for one, other in zip(self.first.tolist(), self.second.tolist(), strict=True):
            leaders[leader(one)] = leader(other)
        return np.unique(list(map(leader, range(self.players))), return_inverse=True)[1]


class Chains:
    """Independent Gibbs chains, laid end to end so that one array operation advances them all."""

    def __init__(
        self, meetings: Meetings, count: int, seed: int, shape: float | None = None
    ) -> None:
        """Start `count` chains. With no `shape`, it is learned from the games."""
        self._random, self._count = np.random.default_rng(seed), count
        starts = np.arange(count)[:, None] * meetings.players
        self._all = Meetings(
            count * meetings.players,
            (meetings.first + starts).ravel(),
            (meetings.second + starts).ravel(),
            np.tile(meetings.first_wins, count),
            np.tile(meetings.second_wins, count),
        )
        group_count = meetings.groups.max() + 1
        self._groups = (meetings.groups + np.arange(count)[:, None] * group_count).ravel()
        self._group_sizes = np.bincount(meetings.groups)
        self._wins = meetings.total(meetings.first_wins, meetings.second_wins)

        self._shapes = _SHAPES if shape is None else np.array([shape])
        self._wins_after = self._shapes[:, None] + self._wins
        self._shape_terms = (
            special.gammaln(self._wins_after).sum(axis=1)
            + meetings.players * (special.xlogy(self._shapes, self._shapes))
            - meetings.players * special.gammaln(self._shapes)
            - (np.log(self._shapes / _USUAL_SHAPE) / _LOG_SHAPE_SPREAD) ** 2 / 2
        )
        # The chains start far apart, so that their agreeing later means something.
        self._strengths = self._random.lognormal(0, 1.5, self._all.players)
        self.gamma_draws = 0  # the work done so far

    def run(self, kept: int, stride: int = 1) -> tuple[Floats, Floats]:
        """Keep every `stride`th sweep's λ (sweep, chain, player) and a (sweep, chain)."""
        strengths = np.empty((kept, self._count, len(self._wins)))
        shapes = np.empty((kept, self._count))
        for sweep in range(kept * stride):
            shapes[sweep // stride] = self._sweep()
            strengths[sweep // stride] = self._strengths.reshape(self._count, -1)
        return strengths, shapes

    def _sweep(self) -> Floats:
        pairs, gamma = self._all, self._random.standard_gamma
        latent = gamma(pairs.games)
        latent /= self._strengths.take(pairs.first) + self._strengths.take(pairs.second)
        exposure = pairs.total(latent, latent).reshape(self._count, -1)

        shapes = self._draw_shapes(exposure)
        a = shapes[:, None]
        strengths = (gamma(a + self._wins) / (a + exposure)).ravel()

        # Games say nothing of a linked group's total, which would drift slowly if left alone.
        totals = (gamma(a * self._group_sizes) / a).ravel()
        self._strengths = strengths * (totals / np.bincount(self._groups, strengths))[self._groups]
        self.gamma_draws += latent.size + strengths.size + totals.size
        return shapes

    def _draw_shapes(self, exposure: Floats) -> Floats:
        """Draw a given Z alone. With λ integrated out, it does not wait for λ's spread to move."""
        if len(self._shapes) == 1:
            return self._shapes.repeat(self._count)
        log_rates = np.log(self._shapes[:, None] + exposure[:, None, :])
        log_chances = self._shape_terms - np.einsum("csp,sp->cs", log_rates, self._wins_after)
        # Adding Gumbel noise and taking the largest is a draw from those chances.
        noisy = log_chances + self._random.gumbel(size=log_chances.shape)
        return np.asarray(self._shapes[noisy.argmax(axis=1)])


def split_r_hat(draws: Floats) -> Floats:
    """Gelman and Rubin's (1992) R̂ of draws by (sweep, chain, quantity), each chain cut in two."""
    length = len(draws) // 2
    halves = draws[:length], draws[length : 2 * length]
    within = np.concatenate([half.var(axis=0, ddof=1) for half in halves]).mean(axis=0)
    between = np.concatenate([half.mean(axis=0) for half in halves]).var(axis=0, ddof=1)
    return np.asarray(np.sqrt((length - 1) / length + between / np.maximum(within, 1e-300)))
