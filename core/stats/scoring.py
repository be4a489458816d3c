"""Judges forecasts by what happened.

A forecast is a chance, or an expected score. An outcome is 1 or 0, or a half for a draw.
"""

import math
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from scipy import special

from core.stats.arrays import Floats
from core.stats.beta import Beta
from core.stats.intervals import Interval, central_interval

_SUREST = 1e-9  # so that one wrong certainty costs much, but not everything
_MOST_BINS, _SMALLEST_BIN = 8, 25
_FEWEST_FOR_A_VERDICT = 30  # differences in loss are skewed, so a few of them mislead a t-test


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


def calibration(forecasts: Floats, outcomes: Floats, mass: float = 0.95) -> tuple[Bin, ...]:
    """Forecasts against outcomes, in bins of about equal count, with Jeffreys intervals.

    The lowest come first, and equal forecasts stay together.
    """
    count = min(max(len(forecasts) // _SMALLEST_BIN, 1), _MOST_BINS)
    ordered = np.sort(forecasts)
    below, up_to = ordered.searchsorted(forecasts), ordered.searchsorted(forecasts, "right")
    places = (below + up_to) * count // (2 * len(forecasts))

    def summary(place: int) -> Bin:
        seen = outcomes[places == place]
        belief = Beta(float(seen.sum()) + 0.5, float((1 - seen).sum()) + 0.5)
        forecast = float(forecasts[places == place].mean())
        return Bin(len(seen), forecast, float(seen.mean()), central_interval(belief, mass))

    return tuple(map(summary, np.unique(places).tolist()))
