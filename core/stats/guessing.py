"""What to guess about the next game, and how often any guess can be right."""

from dataclasses import dataclass
from typing import Literal

from core.stats.beta import Beta


@dataclass(frozen=True)
class Guess:
    chance: float  # of a win
    bayes_error: float

    @property
    def pick(self) -> Literal["win", "loss", "either"]:
        if self.chance == 0.5:
            return "either"
        return "win" if self.chance > 0.5 else "loss"

    @property
    def accuracy(self) -> float:
        return max(self.chance, 1 - self.chance)


@dataclass(frozen=True)
class MixedGuess:
    """Guessing a win with chance `q`, when a win has chance `chance`."""

    chance: float
    q: float

    def cell(self, *, wins: bool, guesses_win: bool) -> float:
        """One of the four cells of outcome against guess, which are independent."""
        return (self.chance if wins else 1 - self.chance) * (self.q if guesses_win else 1 - self.q)

    @property
    def accuracy(self) -> float:
        """pq + (1−p)(1−q), which is linear in q."""
        return self.cell(wins=True, guesses_win=True) + self.cell(wins=False, guesses_win=False)

    @property
    def cost(self) -> float:
        """The accuracy given up by not always backing the likelier side."""
        return abs(2 * self.chance - 1) * (1 - self.q if self.chance > 0.5 else self.q)


def best_guess(rate: float | Beta) -> Guess:
    """The guess at a known or an uncertain rate.

    The Bayes error is min(θ, 1−θ). Its mean over Beta(a, b), whose own mean is m, is
    m · I(½; a+1, b) + (1−m) · I(½; b+1, a). That is less than 1 − accuracy, because it is the
    error of someone who knows which side of ½ θ is on.
    """
    if not isinstance(rate, Beta):
        return Guess(rate, min(rate, 1 - rate))
    error = sum(
        side.mean * Beta(side.a + 1, side.b).chance_below(0.5) for side in (rate, rate.mirrored())
    )
    return Guess(rate.mean, error)
