"""The chances in a game or a series between two players, from what is known of their gap."""

from collections.abc import Callable, Sequence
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
_NORMALS: Floats = special.ndtri(np.block([[_FIRST, _SECOND], [_SECOND, _FIRST]]))
# In standard deviations: where a gap's quantiles are kept, and where it is weighed against games.
_KNOTS, _GRID = np.linspace(-3.5, 3.5, 71), np.linspace(-14, 14, 2_801)
_TERM = np.linspace(
    -5, 5, 201
)  # and where each of two is taken, to find the quantiles of their sum
_WIDEST_GAP = 30  # in log-odds. Beyond it, a chance would round to 1


@dataclass(frozen=True)
class Chances:
    win: float
    draw: float
    loss: float
    interval: Interval  # for the true chance of a win


@dataclass(frozen=True)
class Contest:
    """The first player's lead, in log-odds of expected score. A live card stores its fields."""

    gaps: Sequence[float]  # on level terms: quantiles, evenly from −3.5 to 3.5 standard deviations
    side_worth: Sequence[float] = (0, 0)  # the mean and spread of what their side adds, next game
    drawishness: float = 0  # P(draw) / (P(win) P(loss))

    @classmethod
    def of_normal(cls, mean: float, spread: float) -> Self:
        return cls((mean + spread * _KNOTS).tolist())

    @classmethod
    def of_quantiles(cls, quantiles: Callable[[Floats], Floats]) -> Self:
        return cls(quantiles(special.ndtr(_KNOTS)).tolist())

    @classmethod
    def of_ratings(cls, own: float, other: float) -> Self:
        return cls.of_normal((own - other) / RATING_PER_LOG_ODDS, 0)

    @classmethod
    def of_rate(cls, rate: Beta) -> Self:
        """From the two players' games against each other."""
        return cls(_log_odds(rate, _KNOTS).tolist())

    @classmethod
    def of_rates(cls, own: Beta, other: Beta) -> Self:
        """Bradley–Terry, if both rates were earned against the same opposition."""
        return cls(_of_a_sum(_log_odds(own, _TERM), -_log_odds(other, _TERM)))

    def shifted(self, mean: float, spread: float) -> Self:
        """By an independent normal amount."""
        return replace(self, gaps=_of_a_sum(self.gaps_at(_TERM), mean + spread * _TERM))

    def with_side(self, mean: float, spread: float) -> Self:
        return replace(self, side_worth=(mean, spread))

    def after(self, games: Tally) -> Self:
        """Given these further games, by Bayes' rule. Their sides alternated up to the next game.

        In a logistic model, their likelihood does not depend on which of them were won.
        """
        if not games.games:
            return self
        gaps, worth = self.gaps_at(_GRID), self.side_worth[0]
        fits = (games.wins + games.draws / 2) * gaps - _GRID**2 / 2
        for count, sign in ((games.games // 2, 1), (games.games - games.games // 2, -1)):
            fits += count * special.log_expit(-gaps - sign * worth)
        return replace(self, gaps=_quantiles(gaps, fits))

    def with_draws(self, drawishness: float) -> Self:
        return replace(self, drawishness=drawishness)

    def game(self) -> Chances:
        wins, draws, losses = self.outcomes(self._leads())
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
            self._wins_in(count, self._leads(sign))
            for count, sign in ((games - games // 2, 1), (games // 2, -1))
        )
        at_least = np.c_[swapped[:, ::-1].cumsum(axis=1)[:, ::-1], np.zeros(len(swapped))]
        needed = (to_win - np.arange(same.shape[1])).clip(0, swapped.shape[1])
        return min(float((same * at_least[:, needed]).sum(axis=1).mean()), 1.0)

    def ceiling(self) -> float:
        """How often the true favourite takes a game that is not drawn."""
        wins, _, losses = self.outcomes(self._leads())
        return float(np.mean(np.maximum(wins, losses) / (wins + losses)))

    def as_beta(self) -> Beta | None:
        """What is believed of the chance of a win, for drawing. None if it is taken as exact."""
        wins = self.outcomes(self._leads())[0]
        return Beta.matching(float(wins.mean()), float(wins.var())) if np.ptp(wins) > 1e-9 else None

    def _leads(self, side_sign: int = 1) -> Floats:
        """Equally likely values, with the side."""
        worth, spread = self.side_worth
        side: Floats = worth + spread * _NORMALS[1]
        return self.gaps_at(_NORMALS[0]) + side_sign * side

    def gaps_at(self, deviations: Floats) -> Floats:
        """The tails run on as a normal's would, so that a long run of games can reach them."""
        knots = np.linspace(_KNOTS[0], _KNOTS[-1], len(self.gaps))
        beyond = deviations - deviations.clip(knots[0], knots[-1])
        slope = (self.gaps[-1] - self.gaps[0]) / (knots[-1] - knots[0])
        return np.asarray(np.interp(deviations, knots, self.gaps) + slope * beyond)

    def outcomes(self, gaps: Floats) -> tuple[Floats, Floats, Floats]:
        """Solves draw = k · win · loss, where win + draw/2 is the expected score."""
        gaps, k = gaps.clip(-_WIDEST_GAP, _WIDEST_GAP), self.drawishness
        ahead, behind = special.expit(gaps), special.expit(-gaps)
        root = np.sqrt(1 + k + (k * (ahead - behind) / 2) ** 2)
        draws = 2 * k * ahead * behind / (1 + k / 2 + root)
        return ahead - draws / 2, draws, behind - draws / 2

    def _wins_in(self, games: int, gaps: Floats) -> Floats:
        """The binomial chances, by (gap, number of wins)."""
        won, _, lost = (chances[:, None] for chances in self.outcomes(gaps))
        wins = np.arange(games + 1)
        orders = -np.log1p(games) - special.betaln(wins + 1, games - wins + 1)
        logs = wins * np.log(won / (won + lost)) + (games - wins) * np.log(lost / (won + lost))
        return np.asarray(np.exp(orders + logs))


def drawishness_of(*tallies: Tally) -> float:
    """What would explain these records' draws."""
    expected = sum((one.wins + 1) * (one.losses + 1) / (one.games + 2) for one in tallies)
    return sum(one.draws for one in tallies) / expected


def _log_odds(rate: Beta, deviations: Floats) -> Floats:
    gaps = special.logit(special.betaincinv(rate.a, rate.b, special.ndtr(deviations)))
    return np.asarray(gaps.clip(-_WIDEST_GAP, _WIDEST_GAP))


def _of_a_sum(first: Floats, second: Floats) -> list[float]:
    sums = np.add.outer(first, second).ravel()
    order = sums.argsort()
    return _quantiles(sums[order], -np.add.outer(_TERM**2, _TERM**2).ravel()[order] / 2)


def _quantiles(rising: Floats, log_weights: Floats) -> list[float]:
    weights = special.softmax(log_weights)
    return list(np.interp(special.ndtr(_KNOTS), weights.cumsum() - weights / 2, rising).tolist())
