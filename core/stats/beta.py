"""The Beta distribution, as prior and posterior of a win rate θ."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from core.models import DrawRule, Record, Tally


@dataclass(frozen=True)
class Beta:
    """The density θ^(a−1) (1−θ)^(b−1) / B(a, b)."""

    a: float
    b: float

    def __post_init__(self) -> None:
        if not (self.a > 0 and self.b > 0):
            raise ValueError(f"a and b must be positive, not {self.a} and {self.b}")

    @classmethod
    def matching(cls, mean: float, variance: float) -> Self:
        """The one with these moments."""
        weight = mean * (1 - mean) / variance - 1
        return cls(mean * weight, (1 - mean) * weight)

    def after(self, tally: Tally, draw_rule: DrawRule = DrawRule.IGNORE) -> Self:
        """The posterior once these games are seen."""
        wins, losses = tally.counted(draw_rule)
        return type(self)(self.a + wins, self.b + losses)

    def mirrored(self) -> Self:
        """The distribution of the loss rate, 1 − θ."""
        return type(self)(self.b, self.a)

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def is_flat(self) -> bool:
        return self.a == self.b == 1

    @property
    def is_u_shaped(self) -> bool:
        return self.a < 1 and self.b < 1

    @property
    def is_peaked(self) -> bool:
        """Whether the density is highest strictly between 0 and 1."""
        return self.a > 1 and self.b > 1

    @property
    def turning_point(self) -> float:
        """The peak of a peaked density, or the trough of a U-shaped one."""
        return (self.a - 1) / (self.a + self.b - 2)

    @property
    def mode(self) -> float | None:
        """Where the density is highest, or None if no single point is."""
        if self.is_flat or self.is_u_shaped:
            return None
        if self.is_peaked:
            return self.turning_point
        return 1.0 if self.a > self.b else 0.0

    @property
    def log_normaliser(self) -> float:
        """ln B(a, b)."""
        return float(special.betaln(self.a, self.b))

    def log_density(self, theta: ArrayLike) -> NDArray[np.float64]:
        points = np.asarray(theta, dtype=np.float64)
        log_kernel = special.xlogy(self.a - 1, points) + special.xlog1py(self.b - 1, -points)
        return np.asarray(log_kernel - self.log_normaliser)

    def density(self, theta: ArrayLike) -> NDArray[np.float64]:
        return np.exp(self.log_density(theta))

    def chance_below(self, theta: float) -> float:
        return float(special.betainc(self.a, self.b, theta))

    def chance_above(self, theta: float) -> float:
        return self.mirrored().chance_below(1 - theta)

    def quantile(self, mass: float) -> float:
        return float(special.betaincinv(self.a, self.b, mass))


@dataclass(frozen=True)
class Prior:
    """A prior as users state it: the weight of β wins and β losses, centred on `mean`."""

    beta: float = 2
    mean: float = 0.5

    @classmethod
    def of(cls, record: Record | None, beta: float | None = None, mean: float = 0.5) -> Self:
        """With no `beta`, a saved record's own or else the usual one."""
        return cls(beta or (record and record.beta) or cls.beta, mean)

    @property
    def distribution(self) -> Beta:
        """Beta(2βm, 2β(1−m))."""
        weight = 2 * self.beta
        # The shape changes at exactly 1, and 10 × (1 − 0.9) falls just short of it in floats.
        return Beta(round(weight * self.mean, 12), round(weight * (1 - self.mean), 12))
