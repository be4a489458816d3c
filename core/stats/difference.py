"""The distribution of A − B for two independent Beta variables, by Gauss–Legendre quadrature.

The integrals run over log-odds, x = ln(θ / (1−θ)). There every Beta density is smooth, bounded
and single-peaked, and mass within rounding of 0 or 1 is spread out where floats can see it.
Panels follow both distributions, so neither can slip between the nodes.
"""

import math

import numpy as np
from scipy import special

from core.stats.arrays import Floats
from core.stats.beta import Beta
from core.stats.intervals import Interval
from core.stats.roots import find_root

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)
_PANEL_GROWTH = 0.25
_LOG_NEGLIGIBLE = -40.0  # of a density, against its peak
_LOG_TINY_RATE = -600.0  # a little above where floats underflow
_TOLERANCE = 1e-7  # of a quantile, as a share of the range that is searched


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
