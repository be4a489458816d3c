"""How firmly two win rates differ, once the prior and repeated looking are allowed for."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from scipy import special

from core.stats.beta import Beta, Prior
from core.stats.difference import chance_higher
from core.stats.estimate import Estimate
from core.stats.groups import FALSE_ALARM_RATE

SURE = 1 - FALSE_ALARM_RATE / 2

_LEANING = 0.8  # a chance that a reader would act on, though it is no verdict
_EDGE = 0.001  # the nearest that a prior's centre comes to 0 or 1


class Certainty(StrEnum):
    CANT_TELL = auto()
    PROBABLY = auto()  # wrong at most one time in twenty, for someone who looks once
    CLEARLY = auto()  # the same, however often they look


@dataclass(frozen=True)
class Weighed:
    chance: float  # that a is the higher
    pooled_chance: float  # the same, with both priors centred on the rate of all the games
    lasts: bool

    @property
    def prior_decides(self) -> bool:
        """Whether moving the prior's centre undoes a verdict, or turns a leaning round."""
        own, pooled = self.chance, self.pooled_chance
        if own < 0.5:
            own, pooled = 1 - own, 1 - pooled
        return own > SURE >= pooled or (own > _LEANING and pooled < 0.5)

    @property
    def certainty(self) -> Certainty:
        if self.prior_decides or max(self.chance, 1 - self.chance) <= SURE:
            return Certainty.CANT_TELL
        return Certainty.CLEARLY if self.lasts else Certainty.PROBABLY


def weigh(a: Estimate, b: Estimate) -> Weighed:
    """Weigh the evidence that one true win rate is higher than another."""
    wins, losses = (first + second for first, second in zip(a.counted, b.counted, strict=True))

    def recentred(side: Estimate) -> Beta:
        prior = centred_on(side.prior, (wins + 0.5) / (wins + losses + 1))
        return prior.distribution.after(side.tally, side.draw_rule)

    return Weighed(
        chance_higher(a.posterior, b.posterior),
        chance_higher(recentred(a), recentred(b)),
        counts_differ_for_good(a.counted, b.counted),
    )


def weigh_log_odds(gap: float, error: float) -> Weighed:
    """Weigh a gap with a normal error and no prior to speak of, as between performance ratings."""
    chance = float(special.ndtr(gap / error))
    return Weighed(chance, chance, _lasts((gap / error) ** 2, error**-2))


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
