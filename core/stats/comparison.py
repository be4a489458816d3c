"""Which of two true win rates is higher, and what it would take to know.

The distribution of A − B for two independent Beta variables is found by quadrature. The integrals
run over log-odds, x = ln(θ / (1−θ)). There every Beta density is smooth, bounded and
single-peaked, and mass within rounding of 0 or 1 is spread out where floats can see it. Panels
follow both distributions, so neither can slip between the nodes.
"""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from core.stats.arrays import Floats
from core.stats.beta import Beta, Prior
from core.stats.estimate import Estimate
from core.stats.groups import FALSE_ALARM_RATE
from core.stats.intervals import Interval
from core.stats.roots import find_root

PRACTICAL_MARGIN = 0.02  # a difference in win rate too small to care about
SURE = 1 - FALSE_ALARM_RATE / 2

_SMALLEST_GAP = 0.005  # between rates that are worth projecting
_ROUND_GAPS = (0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0001)
_MOST_GAMES = 1_000_000
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)
_PANEL_GROWTH = 0.25
_LOG_NEGLIGIBLE = -40.0  # of a density, against its peak
_LOG_TINY_RATE = -600.0  # a little above where floats underflow
_TOLERANCE = 1e-7  # of a quantile, as a share of the range that is searched
_LEANING = 0.8  # a chance that a reader would act on, though it is no verdict
_EDGE = 0.001  # the nearest that a prior's centre comes to 0 or 1


class MoreGames(NamedTuple):
    a: int
    b: int


@dataclass(frozen=True)
class Comparison:
    a: Beta
    b: Beta
    mass: float
    p_a_better: float
    interval: Interval  # for a's rate less b's
    leader: Literal["a", "b"] | None  # None while the interval includes zero
    games_to_settle: MoreGames | None  # None if settled, about equal or out of reach

    @property
    def difference(self) -> float:
        return self.a.mean - self.b.mean

    @property
    def practically_equal(self) -> bool:
        """Whether the whole interval is within `PRACTICAL_MARGIN`. There may still be a leader."""
        return max(-self.interval.low, self.interval.high) < PRACTICAL_MARGIN


def compare(a: Beta, b: Beta, mass: float = 0.95) -> Comparison:
    """Compare two independent posteriors, at a credible level of `mass`."""
    if not 0 < mass < 1:
        raise ValueError(f"mass must lie between 0 and 1, not {mass}")
    chance, sure = chance_higher(a, b), (1 + mass) / 2
    leader: Literal["a", "b"] | None = "a" if chance > sure else "b" if 1 - chance > sure else None
    more = None if leader else _games_to_settle(a, b, sure)
    return Comparison(a, b, mass, chance, difference_interval(a, b, mass), leader, more)


def next_visible_gap(comparison: Comparison) -> tuple[float, int]:
    """The widest round gap that could still be hiding, and the games each that would show it.

    For rates near p, the interval reaches z √(2p(1−p)/n) each way.
    """
    rate = (comparison.a.mean + comparison.b.mean) / 2
    spread = 2 * rate * (1 - rate) * float(special.ndtri((1 + comparison.mass) / 2)) ** 2
    played = min(_weight(comparison.a), _weight(comparison.b))
    gap = next((gap for gap in _ROUND_GAPS if spread / gap**2 > played), _ROUND_GAPS[-1])
    return gap, math.ceil(spread / gap**2)


def _games_to_settle(a: Beta, b: Beta, sure: float) -> MoreGames | None:
    """The further games that would settle it, were each side to score at its posterior mean.

    Both sides are topped up to the same number of games, since a game teaches most about the
    side that has fewer. A side that already has more than that needs none.
    """
    if abs(a.mean - b.mean) < _SMALLEST_GAP:
        return None
    ahead, behind = (a, b) if a.mean > b.mean else (b, a)

    def surplus(log_weight: float) -> float:
        weight = math.exp(log_weight)
        return chance_higher(_topped_up(ahead, weight), _topped_up(behind, weight)) - sure

    least = min(_weight(a), _weight(b))
    log_most = math.log(least + _MOST_GAMES)
    if surplus(log_most) < 0:
        return None
    enough = math.exp(find_root(surplus, math.log(least), log_most, tolerance=1e-6))
    return MoreGames(*(max(math.floor(enough - _weight(side)) + 1, 0) for side in (a, b)))


def _weight(belief: Beta) -> float:
    return belief.a + belief.b


def _topped_up(belief: Beta, weight: float) -> Beta:
    growth = max(weight / _weight(belief), 1)
    return Beta(belief.a * growth, belief.b * growth)


def chance_higher(first: Beta, second: Beta) -> float:
    """P(A > B) = ∫ f_A(x) F_B(x) dx."""
    if first == second:
        return 0.5
    log_odds, weights = _quadrature(first, _panel_edges(second))
    return min(float(weights @ _chance_below(second, log_odds)), 1.0)


def difference_interval(first: Beta, second: Beta, mass: float) -> Interval:
    """The interval for A − B that leaves out equal tails."""
    if first.mean + second.mean > 1:  # floats are finer near 0 than near 1
        first, second = second.mirrored(), first.mirrored()
    tail = (1 - mass) / 2
    return Interval(_quantile(first, second, tail), -_quantile(second, first, tail))


def _quantile(first: Beta, second: Beta, tail: float) -> float:
    """The d at which P(A − B ≤ d) = ∫ f_B(θ) F_A(θ + d) dθ equals `tail`."""
    landmarks = np.r_[0, special.expit(_panel_edges(first)), 1]

    def excess(gap: float) -> float:
        shifted = landmarks - gap
        log_odds, weights = _quadrature(second, special.logit(shifted[abs(shifted - 0.5) < 0.5]))
        rates = np.clip(special.expit(log_odds) + gap, 0, 1)
        return float(weights @ special.betainc(first.a, first.b, rates)) - tail

    # With both variables cut at their own tail t, P(A − B ≤ d) lies between t² and 2t.
    low, high = (first.quantile(t) - second.quantile(1 - t) for t in (tail / 2, math.sqrt(tail)))
    return find_root(excess, low, high, _TOLERANCE * (high - low))


def _quadrature(belief: Beta, breaks: Floats) -> tuple[Floats, Floats]:
    """Log-odds and weights that average a function which is smooth between `breaks`."""
    own = _panel_edges(belief)
    edges = np.union1d(own, np.clip(breaks, own[0], own[-1]))
    half_widths = np.diff(edges)[:, None] / 2
    log_odds = edges[:-1, None] + half_widths * (1 + _NODES)
    weights = half_widths * _WEIGHTS * np.exp(_log_height(belief, log_odds))
    return log_odds.ravel(), weights.ravel() / weights.sum()


def _panel_edges(belief: Beta) -> Floats:
    """Log-odds that are close together at the peak, and ever further apart in the tails."""
    width = min(math.sqrt(1 / belief.a + 1 / belief.b), 1)
    steps = np.arange(-60, 61)  # far enough for the long tail of a parameter as small as 1e-4
    edges = math.log(belief.a / belief.b) + width * np.sinh(_PANEL_GROWTH * steps)
    matters = np.flatnonzero(_log_height(belief, edges) > _LOG_NEGLIGIBLE)
    return np.asarray(edges[max(matters[0] - 1, 0) : matters[-1] + 2])


def _log_height(belief: Beta, log_odds: Floats) -> Floats:
    """ln of the density over log-odds, θ^a (1−θ)^b, as a share of its peak."""
    wins = special.log_expit(log_odds) + math.log1p(belief.b / belief.a)
    losses = special.log_expit(-log_odds) + math.log1p(belief.a / belief.b)
    return np.asarray(belief.a * wins + belief.b * losses)


def _chance_below(belief: Beta, log_odds: Floats) -> Floats:
    chances, left = np.empty_like(log_odds), log_odds < 0
    chances[left] = _left_tail(belief, log_odds[left])
    chances[~left] = 1 - _left_tail(belief.mirrored(), -log_odds[~left])
    return chances


def _left_tail(belief: Beta, log_odds: Floats) -> Floats:
    """F at negative log-odds. Where θ would underflow, F is proportional to θ^a."""
    within_reach = np.maximum(log_odds, _LOG_TINY_RATE)
    chances = special.betainc(belief.a, belief.b, special.expit(within_reach))
    return np.asarray(chances * np.exp(belief.a * (log_odds - within_reach)))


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


def weigh(a: Estimate, b: Estimate) -> Evidence:
    wins, losses = (first + second for first, second in zip(a.counted, b.counted, strict=True))

    def recentred(side: Estimate) -> Beta:
        prior = centred_on(side.prior, (wins + 0.5) / (wins + losses + 1))
        return prior.distribution.after(side.tally, side.draw_rule)

    return Evidence(
        chance_higher(a.posterior, b.posterior),
        chance_higher(recentred(a), recentred(b)),
        counts_differ_for_good(a.counted, b.counted),
    )


def weigh_log_odds(gap: float, error: float) -> Evidence:
    """Weigh a gap with a normal error and no prior to speak of, as between performance ratings."""
    chance = float(special.ndtr(gap / error))
    return Evidence(chance, chance, _lasts((gap / error) ** 2, error**-2))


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
