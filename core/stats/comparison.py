"""Which of two true win rates is higher, and what it would take to know."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scipy import special

from core.stats.beta import Beta
from core.stats.difference import chance_higher, difference_interval
from core.stats.intervals import Interval
from core.stats.roots import find_root

PRACTICAL_MARGIN = 0.02  # a difference in win rate too small to care about

_SMALLEST_GAP = 0.005  # between rates that are worth projecting
_ROUND_GAPS = (0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0001)
_MOST_GAMES = 1_000_000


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
