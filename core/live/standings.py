"""Ranks guessers, beside the rules that they would have to beat."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.models import DrawRule, Result, Tally
from core.stats.beta import Prior

# Guessers differ less than players do. At the usual β = 2, 1 of 1 would lead 6 of 10.
GUESSER_PRIOR = Prior(beta=5)


@dataclass(frozen=True)
class Hits:
    right: float = 0  # a rule that could not choose gets a half
    tries: int = 0

    @property
    def share(self) -> float:
        return self.right / self.tries


@dataclass(frozen=True)
class Guesser:
    user_id: int
    name: str
    right: int
    tries: int

    @property
    def accuracy(self) -> float:
        tally = Tally(self.right, self.tries - self.right)
        return GUESSER_PRIOR.distribution.after(tally, DrawRule.IGNORE).mean


@dataclass(frozen=True)
class SettledGame:
    result: Result  # never a draw
    favourite: Result | None  # going by what was known before it
    split: Tally


@dataclass(frozen=True)
class Standings:
    guessers: list[tuple[int, Guesser]]  # best first, each with a rank that equals share
    majority: Hits  # over the games that anyone guessed
    favourite: Hits
    everyone: Hits


def standings(guessers: Iterable[Guesser], games: Sequence[SettledGame]) -> Standings:
    ordered = sorted(guessers, key=lambda one: (-one.accuracy, -one.tries, one.name, one.user_id))
    ranks: dict[float, int] = {}
    guessed = [game for game in games if game.split.games]
    return Standings(
        [(ranks.setdefault(one.accuracy, place), one) for place, one in enumerate(ordered, 1)],
        majority=_hits([(_majority(game.split), game.result) for game in guessed]),
        favourite=_hits([(game.favourite, game.result) for game in games]),
        everyone=Hits(sum(one.right for one in ordered), sum(one.tries for one in ordered)),
    )


def _majority(split: Tally) -> Result | None:
    if split.wins == split.losses:
        return None
    return Result.WIN if split.wins > split.losses else Result.LOSS


def _hits(picks: Sequence[tuple[Result | None, Result]]) -> Hits:
    return Hits(sum(0.5 if pick is None else pick == result for pick, result in picks), len(picks))
