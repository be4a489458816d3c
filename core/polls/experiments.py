"""A coin that a group tosses together, and what each member should then believe of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import SystemRandom

from core.models import Tally
from core.polls.model import Ballot, Poll
from core.stats.beta import Beta, Prior
from core.stats.intervals import Interval, central_interval

_RANDOM = SystemRandom()
_BIASED: list[float] = [heads / 100 for heads in (*range(15, 41), *range(60, 86))]


@dataclass(frozen=True)
class Belief:
    name: str
    prior: Beta
    tosses: Tally

    @property
    def posterior(self) -> Beta:
        return self.prior.after(self.tosses)

    @cached_property
    def interval(self) -> Interval:
        return central_interval(self.posterior, 0.95)

    def holds(self, truth: float) -> bool:
        return self.interval.low <= truth <= self.interval.high


def hidden_coin() -> float:
    return _RANDOM.choice(_BIASED)


def tossed(chance: float, times: int) -> Tally:
    """Heads are wins."""
    heads = sum(_RANDOM.random() < chance for _ in range(times))
    return Tally(heads, times - heads)


def batches_of(poll: Poll) -> list[list[int]]:
    """The heads and tails of each addition, oldest first."""
    return list(poll.details.get("tosses", []))


def tosses_of(poll: Poll) -> Tally:
    return Tally(*map(sum, zip(*batches_of(poll), strict=True)))


def beliefs(ballots: Sequence[Ballot], tosses: Tally) -> list[Belief]:
    """From the lowest prior to the highest."""
    ordered = sorted(ballots, key=lambda one: (one.chance, one.beta, one.name))
    return [Belief(one.name, Prior(one.beta, one.chance).distribution, tosses) for one in ordered]
