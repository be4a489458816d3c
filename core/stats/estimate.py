"""What a tally says about the true win rate."""

import math
from dataclasses import dataclass, field

from core.models import DrawRule, Tally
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
    draw_rule: DrawRule
    form: Beta | None = None  # the win rate now, if a saved record shows that it has changed
    unsaved: Tally = field(default_factory=Tally)  # a series' games that `tally` lacks

    @property
    def next_game(self) -> Beta:
        """What is believed of the chance of winning the next game, or of its expected score."""
        return (self.form or self.posterior).after(self.unsaved, self.draw_rule)

    @property
    def counted(self) -> tuple[float, float]:
        """The wins and the losses that the estimate rests on."""
        return self.tally.counted(self.draw_rule)

    @property
    def mean(self) -> float:
        """The win rate over all of the games."""
        return self.posterior.mean

    @property
    def mle(self) -> float | None:
        wins, losses = self.counted
        return wins / (wins + losses) if wins + losses else None

    @property
    def map(self) -> float | None:
        return self.posterior.mode

    @property
    def p_above_half(self) -> float:
        return self.posterior.chance_above(0.5)

    @property
    def log_evidence(self) -> float:
        """ln P(D), where P(D) = C(w+l, w) · B(a, b) / B(prior)."""
        wins, losses = self.counted
        log_ways = -math.log(wins + losses + 1) - Beta(wins + 1, losses + 1).log_normaliser
        return log_ways + self.posterior.log_normaliser - self.prior.distribution.log_normaliser


def estimate(
    tally: Tally,
    prior: Prior,
    mass: float = 0.95,
    kind: IntervalKind = "central",
    draw_rule: DrawRule = DrawRule.IGNORE,
) -> Estimate:
    """The Beta posterior that a tally gives, with its credible region."""
    posterior = prior.distribution.after(tally, draw_rule)
    region = credible_region(posterior, mass, kind)
    return Estimate(tally, prior, posterior, mass, kind, region, draw_rule)
