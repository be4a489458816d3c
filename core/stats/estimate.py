"""What a tally says about the true win rate."""

import math
from dataclasses import dataclass

from core.models import Tally
from core.stats.beta import Beta, Prior
from core.stats.intervals import Interval, IntervalKind, credible_region


@dataclass(frozen=True)
class Estimate:
    tally: Tally
    prior: Prior
    posterior: Beta
    mass: float
    kind: IntervalKind
    region: tuple[Interval, ...]

    @property
    def mean(self) -> float:
        """The chance of winning the next game."""
        return self.posterior.mean

    @property
    def mle(self) -> float | None:
        return self.tally.wins / self.tally.decided if self.tally.decided else None

    @property
    def map(self) -> float | None:
        return self.posterior.mode

    @property
    def p_above_half(self) -> float:
        return self.posterior.chance_above(0.5)

    @property
    def log_evidence(self) -> float:
        """ln P(D), where P(D) = C(w+l, w) · B(a, b) / B(prior)."""
        wins, losses = self.tally.wins, self.tally.losses
        log_ways = -math.log(wins + losses + 1) - Beta(wins + 1, losses + 1).log_normaliser
        return log_ways + self.posterior.log_normaliser - self.prior.distribution.log_normaliser


def estimate(
    tally: Tally, prior: Prior, mass: float = 0.95, kind: IntervalKind = "central"
) -> Estimate:
    posterior = prior.distribution.after(tally)
    return Estimate(tally, prior, posterior, mass, kind, credible_region(posterior, mass, kind))
