"""Which of two true win rates is higher, and what it would take to know.

The distribution of A − B for two independent Beta variables is found by quadrature. The integrals
run over log-odds, x = ln(θ / (1−θ)). There every Beta density is smooth, bounded and
single-peaked, and mass within rounding of 0 or 1 is spread out where floats can see it. Panels
follow both distributions, so neither can slip between the nodes.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from core.stats.arrays import Floats
from core.stats.beta import Beta
from core.stats.intervals import Interval
from core.stats.power import errors_apart
from core.stats.roots import find_root

_MARGIN, _RELATIVE_MARGIN = 0.02, 0.05  # a difference too small to care about is within both
_SMALLEST_GAP = 0.25  # of that margin, between rates that are worth projecting
_ROUND_GAPS = [digit / 10**place for place in range(1, 10) for digit in (5, 2, 1)][2:]
_MOST_GAMES = 10_000_000
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)
_PANEL_GROWTH = 0.25
_LOG_NEGLIGIBLE = -40.0  # of a density, against its peak
_LOG_TINY_RATE = -600.0  # a little above where floats underflow
_TOLERANCE = 1e-7  # of a quantile, as a share of the range that is searched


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
        """Whether the whole interval is within the margin. There may still be a leader."""
        return max(-self.interval.low, self.interval.high) < practical_margin(self.a, self.b)


def practical_margin(a: Beta, b: Beta) -> float:
    """A difference too small to care about: two points, and less between rare rates."""
    return min(_MARGIN, _RELATIVE_MARGIN * _rarer_share(a, b))


def _rarer_share(a: Beta, b: Beta) -> float:
    return 0.5 - abs(a.mean + b.mean - 1) / 2


def compare(a: Beta, b: Beta, mass: float = 0.95) -> Comparison:
    """Compare two independent posteriors, at a credible level of `mass`."""
    if not 0 < mass < 1:
        raise ValueError(f"mass must lie between 0 and 1, not {mass}")
    chance, sure = chance_higher(a, b), (1 + mass) / 2
    leader: Literal["a", "b"] | None = "a" if chance > sure else "b" if 1 - chance > sure else None
    more = None if leader else _games_to_settle(a, b, mass)
    return Comparison(a, b, mass, chance, difference_interval(a, b, mass), leader, more)


def next_visible_gap(comparison: Comparison) -> tuple[float, int]:
    """The widest round gap that could still be hiding, and the games each that would show it.

    For rates near p, the gap's standard error is √(2p(1−p)/n).
    """
    rate = _rarer_share(comparison.a, comparison.b)
    spread = 2 * rate * (1 - rate) * errors_apart(comparison.mass) ** 2
    played = min(_weight(comparison.a), _weight(comparison.b))
    hiding = (gap for gap in _ROUND_GAPS if gap < rate and spread / gap**2 > played)
    gap = next(hiding, _ROUND_GAPS[-1])
    return gap, math.ceil(spread / gap**2)


def _games_to_settle(a: Beta, b: Beta, mass: float) -> MoreGames | None:
    """The further games for an 80% chance of a verdict, were the posterior means true.

    Both sides are topped up to the same number of games, since a game teaches most about the
    side that has fewer. A side that already has more than that needs none.
    """
    if abs(a.mean - b.mean) < _SMALLEST_GAP * practical_margin(a, b):
        return None
    # Games that would only just settle it if they went as expected would do so half the time.
    sure = float(special.ndtr(errors_apart(mass)))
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


def lift_interval(base: Beta, other: Beta, mass: float) -> Interval:
    """The interval for B / A − 1 that leaves out equal tails, from ∫ f_A(θ) F_B(rθ) dθ."""
    tail, landmarks = (1 - mass) / 2, np.r_[special.expit(_panel_edges(other)), 1]

    def log_ratio_at(share: float) -> float:
        def excess(log_ratio: float) -> float:
            scaled = landmarks / math.exp(log_ratio)
            log_odds, weights = _quadrature(base, special.logit(scaled[scaled < 1]))
            rates = np.minimum(special.expit(log_odds) * math.exp(log_ratio), 1)
            return float(weights @ special.betainc(other.a, other.b, rates)) - share

        low, high = (
            math.log(other.quantile(t) / base.quantile(1 - t)) for t in (tail / 2, 1 - tail / 2)
        )
        return find_root(excess, low, high, _TOLERANCE * (high - low))

    return Interval(math.expm1(log_ratio_at(tail)), math.expm1(log_ratio_at(1 - tail)))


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
