"""Small closed forms."""

from core.models import Tally
from core.stats.beta import Beta


def likelihood(tally: Tally, theta: float) -> float:
    """The chance of these results in one given order."""
    return theta**tally.wins * (1 - theta) ** tally.losses


def likelihood_shape(tally: Tally) -> Beta:
    """The density that is in proportion to the likelihood."""
    return Beta(1, 1).after(tally)


def mirrored_bayes_error(feature: Beta) -> float:
    """Of two equally common classes, if x follows `feature` in one and 1 − x does in the other."""
    return min(feature.chance_below(0.5), feature.chance_above(0.5))


def chance_seen_before(inputs: int, rows: int) -> float:
    """That a new case of even yes-or-no inputs matches at least one of the rows exactly."""
    return 1 - (1 - 0.5**inputs) ** rows
