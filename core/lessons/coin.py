"""A biased coin, and the two rules that a person's guesses are set against."""

from dataclasses import dataclass
from random import Random

HEADS, TAILS = "H", "T"
CHANCE_OF_HEADS = 0.7
ROUNDS = 10  # in a game


@dataclass(frozen=True)
class Flips:
    outcomes: str
    matching_guesses: str  # heads as often as the coin gives them, but independently of it

    def right(self, guesses: str) -> int:
        return sum(guess == outcome for guess, outcome in zip(guesses, self.outcomes, strict=True))

    @property
    def favourite_right(self) -> int:
        return self.outcomes.count(HEADS)

    @property
    def matching_right(self) -> int:
        return self.right(self.matching_guesses)


def flip(seed: int, rounds: int) -> Flips:
    """More rounds with one seed only add to the end, so a game's whole state is its guesses."""
    random = Random(seed)  # unlike NumPy's, this stream is promised to outlast upgrades
    sides = "".join(
        HEADS if random.random() < CHANCE_OF_HEADS else TAILS for _ in range(2 * rounds)
    )
    return Flips(sides[::2], sides[1::2])
