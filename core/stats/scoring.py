"""Judges forecasts by what happened.

A forecast is a chance, or an expected score. An outcome is 1 or 0, or a half for a draw.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from numpy.typing import NDArray
from scipy import special

from core.stats.arrays import Floats
from core.stats.beta import Beta
from core.stats.intervals import Interval, central_interval

_SUREST = 1e-9  # so that one wrong certainty costs much, but not everything
_MOST_BINS, _SMALLEST_BIN = 8, 25
_FEWEST_FOR_A_VERDICT = 30  # differences in loss are skewed, so a few of them mislead a t-test
_REPLAYS = 10_000
_ROUNDING = 1e-9


class Verdict(StrEnum):
    BETTER = auto()
    WORSE = auto()
    CANT_TELL = auto()


@dataclass(frozen=True)
class Score:
    """The Brier (1950) score and the log loss of some forecasts.

    Lower is better. Always saying 50% scores 0.25 and ln 2, if there are no draws.
    """

    brier: float
    log_loss: float


@dataclass(frozen=True)
class Edge:
    gain: float  # the rival's Brier score less one's own
    interval: Interval
    verdict: Verdict


@dataclass(frozen=True)
class Bin:
    count: int
    forecast: float  # the mean
    observed: float
    interval: Interval  # for the rate behind `observed`


def score(forecasts: Floats, outcomes: Floats) -> Score:
    brier = np.mean((forecasts - outcomes) ** 2)
    return Score(float(brier), float(log_losses(forecasts, outcomes).mean()))


def log_losses(forecasts: Floats, outcomes: Floats) -> Floats:
    """Each forecast's log loss, −s ln p − (1−s) ln(1−p)."""
    chances = forecasts.clip(_SUREST, 1 - _SUREST)
    return np.asarray(-outcomes * np.log(chances) - (1 - outcomes) * np.log1p(-chances))


def edge_over(forecasts: Floats, rival: Floats, outcomes: Floats, mass: float = 0.95) -> Edge:
    """Whether some forecasts beat a rival's, by a paired t-test on squared errors."""
    gains = (rival - outcomes) ** 2 - (forecasts - outcomes) ** 2
    count, gain = len(gains), float(gains.mean())
    if count < _FEWEST_FOR_A_VERDICT:
        return Edge(gain, Interval(-1.0, 1.0), Verdict.CANT_TELL)
    error = float(gains.std(ddof=1)) / math.sqrt(count)
    reach = error * float(special.stdtrit(count - 1, (1 + mass) / 2))
    clear = Verdict.BETTER if gain > 0 else Verdict.WORSE
    verdict = clear if abs(gain) > reach else Verdict.CANT_TELL
    return Edge(gain, Interval(gain - reach, gain + reach), verdict)


def chance_of_such_a_lead(forecasts: Floats, rival: Floats, outcomes: Floats) -> float:
    """How often luck alone would beat a rival's Brier score by as much.

    Two forecasts expect the same score only if the true chance is midway between them, so the
    outcomes are replayed at those chances. Unlike `edge_over`, this holds for a handful.
    """
    random, surplus = np.random.default_rng(0), np.zeros(_REPLAYS)
    for own, other, outcome in zip(forecasts, rival, outcomes, strict=True):
        surplus += (own - other) * ((random.random(_REPLAYS) < (own + other) / 2) - outcome)
    return (int(np.count_nonzero(surplus > -_ROUNDING)) + 1) / (_REPLAYS + 1)


def calibration(forecasts: Floats, outcomes: Floats, mass: float = 0.95) -> tuple[Bin, ...]:
    """Forecasts against outcomes, in bins of about equal count, with Jeffreys intervals.

    The lowest come first, and equal forecasts stay together.
    """
    count = min(max(len(forecasts) // _SMALLEST_BIN, 1), _MOST_BINS)
    ordered = np.sort(forecasts)
    below, up_to = ordered.searchsorted(forecasts), ordered.searchsorted(forecasts, "right")
    return binned(forecasts, outcomes, (below + up_to) * count // (2 * len(forecasts)), mass)


def binned(
    forecasts: Floats, outcomes: Floats, places: NDArray[np.intp], mass: float = 0.95
) -> tuple[Bin, ...]:
    """The same, in the bins that `places` numbers."""

    def summary(place: int) -> Bin:
        seen = outcomes[places == place]
        belief = Beta(float(seen.sum()) + 0.5, float((1 - seen).sum()) + 0.5)
        forecast = float(forecasts[places == place].mean())
        return Bin(len(seen), forecast, float(seen.mean()), central_interval(belief, mass))

    return tuple(map(summary, np.unique(places).tolist()))


def chance_of_such_a_miss(one: Bin) -> float:
    """How often a bin of right forecasts would be as far out: twice the smaller binomial tail."""
    times = round(one.observed * one.count)
    below = special.bdtr(times, one.count, one.forecast)
    above = special.bdtr(one.count - times, one.count, 1 - one.forecast)
    return min(2 * float(min(below, above)), 1)


def unavoidable(bins: Sequence[Bin]) -> float:
    """The Brier score left if each bin's forecast were its true rate θ: the mean of θ(1−θ).

    This is Murphy's (1973) uncertainty less resolution, with Ferro and Fricker's (2012) factor
    n/(n−1) against the bias of small bins. A bin of one is taken at its word.
    """

    def variance(one: Bin) -> float:
        if one.count == 1:
            return one.forecast * (1 - one.forecast)
        return one.observed * (1 - one.observed) * one.count / (one.count - 1)

    return sum(one.count * variance(one) for one in bins) / sum(one.count for one in bins)
