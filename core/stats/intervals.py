"""Credible intervals of a Beta distribution."""

from bisect import bisect_left
from typing import Literal, NamedTuple

from core.stats.beta import Beta

IntervalKind = Literal["central", "hdi"]

_SEARCH_STEPS = 2**50


class Interval(NamedTuple):
    low: float
    high: float


def credible_region(belief: Beta, mass: float, kind: IntervalKind) -> tuple[Interval, ...]:
    """The rates that hold `mass`: one interval, or two for a U shape's highest-density region."""
    if not 0 < mass < 1:
        raise ValueError(f"mass must lie between 0 and 1, not {mass}")
    return (central_interval(belief, mass),) if kind == "central" else _hdi(belief, mass)


def central_interval(belief: Beta, mass: float) -> Interval:
    """The interval that leaves out equal tails."""
    return _starting_at(belief, (1 - mass) / 2, mass)


def _starting_at(belief: Beta, lower_tail: float, mass: float) -> Interval:
    return Interval(belief.quantile(lower_tail), belief.quantile(min(lower_tail + mass, 1)))


def _hdi(belief: Beta, mass: float) -> tuple[Interval, ...]:
    if belief.is_flat:  # every interval of this width qualifies
        return (central_interval(belief, mass),)
    if belief.is_peaked:
        return (_level_ended(belief, mass),)
    if belief.is_u_shaped:
        trough = _level_ended(belief, 1 - mass)
        return Interval(0.0, trough.low), Interval(trough.high, 1.0)
    if belief.mode == 1:
        return (Interval(belief.quantile(1 - mass), 1.0),)
    return (Interval(0.0, belief.quantile(mass)),)


def _level_ended(belief: Beta, mass: float) -> Interval:
    """The interval around the turning point whose two ends are equally dense."""
    below_turn = belief.chance_below(belief.turning_point)
    first, last = max(below_turn - mass, 0), min(below_turn, 1 - mass)

    def candidate(step: int) -> Interval:
        return _starting_at(belief, first + (last - first) * step / _SEARCH_STEPS, mass)

    def too_far_right(step: int) -> bool:
        at_low, at_high = belief.log_density(candidate(step))
        return bool(at_low > at_high) == belief.is_peaked

    # Bisection copes with the infinite log densities at 0 and 1, which secant methods do not.
    return candidate(bisect_left(range(_SEARCH_STEPS), True, key=too_far_right))
