"""The chances in a game or a series between two players, from what is known of their gap."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import special

from core.models import Tally
from core.ratings.results import MASS, RATING_PER_LOG_ODDS
from core.stats.arrays import Floats
from core.stats.beta import Beta
from core.stats.intervals import Interval

# A Fibonacci lattice: pairs of quantiles that fill the square evenly, and are their own mirror
# image, so that naming the players the other way round gives exactly the opposite chances.
_POINTS, _STRIDE, _OFFSET = 987, 610, 798
_FIRST = (np.arange(_POINTS) + 0.5) / _POINTS
_SECOND = _FIRST[(np.arange(_POINTS) * _STRIDE + _OFFSET) % _POINTS]
_QUANTILES: Floats = np.block([[_FIRST, _SECOND], [_SECOND, _FIRST]])
_NORMALS: Floats = special.ndtri(_QUANTILES)
_WIDEST_GAP = 30  # in log-odds. Beyond it, a chance would round to 1


@dataclass(frozen=True)
class Chances:
    win: float
    draw: float
    loss: float
    interval: Interval  # for the true chance of a win


@dataclass(frozen=True)
class Contest:
    """The first player's lead in log-odds of expected score, as equally likely values."""

    gaps: Floats  # on level terms
    sides: Floats | float = 0  # what the first player's side adds in the next game
    drawishness: float = 0  # P(draw) / (P(win) P(loss))

    @classmethod
    def of_normal(cls, mean: float, spread: float) -> Self:
        return cls(mean + spread * _NORMALS[0])

    @classmethod
    def of_quantiles(cls, quantiles: Callable[[Floats], Floats]) -> Self:
        return cls(quantiles(_QUANTILES[0]))

    @classmethod
    def of_ratings(cls, own: float, other: float) -> Self:
        return cls(np.array([(own - other) / RATING_PER_LOG_ODDS]))

    @classmethod
    def of_rates(cls, own: Beta, other: Beta) -> Self:
        """Bradley–Terry, if both rates were earned against the same opposition."""
        first, second = (
            special.logit(special.betaincinv(belief.a, belief.b, at)).clip(
                -_WIDEST_GAP, _WIDEST_GAP
            )
            for belief, at in zip((own, other), _QUANTILES, strict=True)
        )
        return cls(np.asarray(first - second))

    def shifted(self, mean: float, spread: float) -> Self:
        """By an independent normal amount."""
        return replace(self, gaps=self.gaps + mean + spread * _NORMALS[1])

    def with_side(self, mean: float, spread: float) -> Self:
        return replace(self, sides=mean + spread * _NORMALS[1])

    def with_draws(self, drawishness: float) -> Self:
        return replace(self, drawishness=drawishness)

    def game(self) -> Chances:
        wins, draws, losses = self._outcomes(self.gaps + self.sides)
        interval = np.quantile(wins, [(1 - MASS) / 2, (1 + MASS) / 2]).tolist()
        win, draw, loss = (float(each.mean()) for each in (wins, draws, losses))
        return Chances(win, draw, loss, Interval(*interval))

    def series(self, first_to: int, score: Tally) -> float:
        """The sides alternate, and a drawn game is played again.

        Whoever takes the series would also win most of its games if all were played out.
        """
        to_win, to_lose = first_to - score.wins, first_to - score.losses
        if not (to_win and to_lose):
            return float(to_lose > 0)
        games = to_win + to_lose - 1
        same, swapped = (
            self._wins_in(count, self.gaps + sign * self.sides)
            for count, sign in ((games - games // 2, 1), (games // 2, -1))
        )
        at_least = np.c_[swapped[:, ::-1].cumsum(axis=1)[:, ::-1], np.zeros(len(swapped))]
        needed = (to_win - np.arange(same.shape[1])).clip(0, swapped.shape[1])
        return min(float((same * at_least[:, needed]).sum(axis=1).mean()), 1.0)

    def ceiling(self) -> float:
        """How often the true favourite takes a game that is not drawn."""
        wins, _, losses = self._outcomes(self.gaps + self.sides)
        return float(np.mean(np.maximum(wins, losses) / (wins + losses)))

    def _outcomes(self, gaps: Floats) -> tuple[Floats, Floats, Floats]:
        """Solves draw = k · win · loss, where win + draw/2 is the expected score."""
        gaps, k = gaps.clip(-_WIDEST_GAP, _WIDEST_GAP), self.drawishness
        ahead, behind = special.expit(gaps), special.expit(-gaps)
        root = np.sqrt(1 + k + (k * (ahead - behind) / 2) ** 2)
        draws = 2 * k * ahead * behind / (1 + k / 2 + root)
        return ahead - draws / 2, draws, behind - draws / 2

    def _wins_in(self, games: int, gaps: Floats) -> Floats:
        """The binomial chances, by (gap, number of wins)."""
        won, _, lost = (chances[:, None] for chances in self._outcomes(gaps))
        wins = np.arange(games + 1)
        orders = -np.log1p(games) - special.betaln(wins + 1, games - wins + 1)
        logs = wins * np.log(won / (won + lost)) + (games - wins) * np.log(lost / (won + lost))
        return np.asarray(np.exp(orders + logs))


def drawishness_of(*tallies: Tally) -> float:
    """What would explain these records' draws."""
    expected = sum((one.wins + 1) * (one.losses + 1) / (one.games + 2) for one in tallies)
    return sum(one.draws for one in tallies) / expected
