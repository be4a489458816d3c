"""How firm a lead is, once the prior's pull and repeated looking are allowed for."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from scipy import special

from core.stats.beta import Prior
from core.stats.comparison import chance_higher
from core.stats.estimate import Estimate, estimate
from core.stats.groups import FALSE_ALARM_RATE

SURE = 1 - FALSE_ALARM_RATE / 2

_LEANING = 0.8  # a chance that a reader would act on, though it is no verdict
_MISLEADING = 0.1  # a chance that the prior's centre moves further is no longer fit to show
_EDGE = 0.001  # the nearest that a prior's centre comes to 0 or 1


class Certainty(StrEnum):
    CANT_TELL = auto()
    PROBABLY = auto()  # wrong at most one time in twenty, for someone who looks once
    CLEARLY = auto()  # the same, however often they look


@dataclass(frozen=True)
class Evidence:
    """How firmly two win rates differ, once the prior and repeated looking are allowed for."""

    chance: float  # that a is the higher
    pooled_chance: float  # the same, with both priors centred on the rate of all the games
    lasts: bool
    plain_gap: float  # a's plain rate less b's, which no prior has touched

    @property
    def lead(self) -> float:
        """The more cautious of the two chances, or a half unless both follow the plain gap."""
        low, high = sorted((self.chance, self.pooled_chance))
        if self.plain_gap > 0:
            return max(low, 0.5)
        return min(high, 0.5) if self.plain_gap < 0 else 0.5

    @property
    def leans(self) -> bool:
        return max(self.lead, 1 - self.lead) > _LEANING

    @property
    def prior_misleads(self) -> bool:
        """Whether estimates from the priors as they are would belie the `lead`."""
        return self.prior_decides or abs(self.chance - self.lead) > _MISLEADING

    @property
    def prior_decides(self) -> bool:
        """Whether moving the prior's centre undoes a verdict, or turns a leaning round."""
        own, other = self.chance, self.pooled_chance
        if own < 0.5:
            own, other = 1 - own, 1 - other
        return own > SURE >= other or (own > _LEANING and other < 0.5)

    @property
    def certainty(self) -> Certainty:
        if max(self.lead, 1 - self.lead) <= SURE:
            return Certainty.CANT_TELL
        return Certainty.CLEARLY if self.lasts else Certainty.PROBABLY


def weigh(a: Estimate, b: Estimate) -> Evidence:
    return Evidence(
        chance_higher(a.posterior, b.posterior),
        chance_higher(*(side.posterior for side in pooled(a, b))),
        counts_differ_for_good(a.counted, b.counted),
        0 if a.mle is None or b.mle is None else a.mle - b.mle,
    )


def pooled(a: Estimate, b: Estimate) -> tuple[Estimate, Estimate]:
    """Both again, with their priors centred on the rate of all the games."""
    wins, losses = (first + second for first, second in zip(a.counted, b.counted, strict=True))

    def recentred(side: Estimate) -> Estimate:
        prior = centred_on(side.prior, (wins + 0.5) / (wins + losses + 1))
        return estimate(side.tally, prior, draw_rule=side.draw_rule)

    return recentred(a), recentred(b)


def weigh_log_odds(gap: float, error: float) -> Evidence:
    """Weigh a gap with a normal error and no prior to speak of, as between performance ratings."""
    chance = float(special.ndtr(gap / error))
    return Evidence(chance, chance, _lasts((gap / error) ** 2, error**-2), gap)


def centred_on(prior: Prior, rate: float) -> Prior:
    return replace(prior, mean=min(max(round(rate, 3), _EDGE), 1 - _EDGE))


def counts_differ_for_good(a: tuple[float, float], b: tuple[float, float]) -> bool:
    """Whether two sides' wins and losses differ however often one looks, by the G statistic."""
    sizes, totals = (sum(a), sum(b)), (a[0] + b[0], a[1] + b[1])
    if not all((*sizes, *totals)):
        return False
    games = sum(sizes)
    g = 2 * sum(
        special.rel_entr(count, size * total / games)
        for side, size in zip((a, b), sizes, strict=True)
        for count, total in zip(side, totals, strict=True)
    )
    return _lasts(float(g), math.prod(sizes) * math.prod(totals) / games**3)


def _lasts(z_squared: float, information: float) -> bool:
    """Whether a gap survives repeated looks: Robbins's (1970) mixture test, over N(0, 1) gaps.

    With no true gap, this Bayes factor ever reaches 1/α with chance about α at most.
    """
    log_factor = (z_squared * information / (1 + information) - math.log1p(information)) / 2
    return bool(log_factor > -math.log(FALSE_ALARM_RATE))
