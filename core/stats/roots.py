"""Root finding, without the start-up cost of importing `scipy.optimize`."""

import math
from collections.abc import Callable


def find_root(rising: Callable[[float], float], low: float, high: float, tolerance: float) -> float:
    """Where a rising function crosses zero, or the nearer end if it does not.

    Ridders' (1979) method at least halves the bracket in each round, so a near-vertical step cannot
    stall it, and a smooth function takes only a few rounds.
    """
    at_low, at_high = rising(low), rising(high)
    if at_low >= 0:
        return low
    if at_high <= 0:
        return high

    def narrow(point: float) -> float:
        nonlocal low, at_low, high, at_high
        value = rising(point)
        if value < 0:
            low, at_low = point, value
        else:
            high, at_high = point, value
        return value

    while high - low > tolerance and low < (middle := (low + high) / 2) < high:
        reach, spread = middle - low, math.sqrt(-at_low) * math.sqrt(at_high)
        at_middle = narrow(middle)
        if at_middle == 0:
            return middle
        guess = middle - reach * at_middle / math.hypot(at_middle, spread)
        # Guesses tend to land on one side. Stepping just past the root closes the other.
        narrow(min(max(guess, low + tolerance / 2), high - tolerance / 2))
    return (low + high) / 2
