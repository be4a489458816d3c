"""The games ahead: how many will be won, and who will take a series.

Chances are worked out as logarithms, and each tail is summed by itself rather than taken from 1.
A base-10 logarithm here is −∞ only for what is truly impossible.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from core.stats.arrays import Floats
from core.stats.beta import Beta

Counts = NDArray[np.int64] | int

_ROUNDING = 1e-9  # chances that differ by less than this share are taken to be equal


@dataclass(frozen=True)
class WinsForecast:
    chances: tuple[float, ...]  # of 0 wins, 1 win and so on
    mean: float
    most_likely: tuple[int, ...]  # several if they tie
    fewest: int  # the ends of the central range
    most: int
    range_chance: float  # at least the mass asked for, since wins are whole
    log10_more_wins_than_losses: float


@dataclass(frozen=True)
class FinalScore:
    wins: int
    losses: int
    chance: float

    @property
    def won(self) -> bool:
        return self.wins > self.losses


@dataclass(frozen=True)
class SeriesForecast:
    log10_win: float
    log10_loss: float
    finals: tuple[FinalScore, ...]  # from the heaviest defeat to the widest win

    @property
    def win(self) -> float:
        return math.pow(10, self.log10_win)


def forecast_wins(rate: float | Beta, games: int, mass: float = 0.95) -> WinsForecast:
    """The number of wins in these games: binomial at a known rate, else beta-binomial."""
    if games < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    wins = np.arange(games + 1)
    logs = _normalised(_log_orders(wins, games - wins) + _log_order(rate, wins, games - wins))
    chances = np.exp(logs)
    tail = (1 - mass) / 2 * (1 + _ROUNDING)
    fewest = int(np.searchsorted(np.cumsum(chances), tail))
    most = games - int(np.searchsorted(np.cumsum(chances[::-1]), tail))
    return WinsForecast(
        chances=tuple(chances.tolist()),
        mean=games * (rate.mean if isinstance(rate, Beta) else rate),
        most_likely=tuple(np.flatnonzero(logs >= logs.max() - _ROUNDING).tolist()),
        fewest=fewest,
        most=most,
        range_chance=min(float(chances[fewest : most + 1].sum()), 1.0),
        log10_more_wins_than_losses=_log10_total(logs[2 * wins > games]),
    )


def forecast_series(
    rate: float | Beta, first_to: int, wins: int = 0, losses: int = 0
) -> SeriesForecast:
    """Who takes a series from `wins`–`losses`. That score is not counted as evidence on `rate`.

    Taking it with r more wins while losing j more has chance C(r−1+j, j) · E[θ^r (1−θ)^j],
    since the last game must be a win.
    """
    to_win, to_lose = first_to - wins, first_to - losses
    if min(wins, losses, to_win, to_lose) < 0 or to_win == to_lose == 0:
        raise ValueError(f"a series to {first_to} cannot stand at {wins}–{losses}")
    if to_win == 0 or to_lose == 0:
        log10s = (0.0, -math.inf) if to_win == 0 else (-math.inf, 0.0)
        return SeriesForecast(*log10s, finals=(FinalScore(wins, losses, 1.0),))

    taken, dropped = np.arange(to_win), np.arange(to_lose)[::-1]
    defeats = _log_orders(taken, to_lose - 1) + _log_order(rate, taken, to_lose)
    victories = _log_orders(to_win - 1, dropped) + _log_order(rate, to_win, dropped)
    logs = _normalised(np.r_[defeats, victories])
    scores = [(wins + more, first_to) for more in taken.tolist()]
    scores += [(first_to, losses + more) for more in dropped.tolist()]
    return SeriesForecast(
        log10_win=_log10_total(logs[to_win:]),
        log10_loss=_log10_total(logs[:to_win]),
        finals=tuple(
            FinalScore(*score, math.exp(log)) for score, log in zip(scores, logs, strict=True)
        ),
    )


def _log_orders(wins: Counts, losses: Counts) -> Floats:
    """ln C(w+l, w), the number of orders that these results can come in."""
    ways = special.gammaln(wins + losses + 1) - special.gammaln(wins + 1)
    return np.asarray(ways - special.gammaln(losses + 1))


def _log_order(rate: float | Beta, wins: Counts, losses: Counts) -> Floats:
    """ln E[θ^w (1−θ)^l], the chance of any one of those orders."""
    if not isinstance(rate, Beta):
        return np.asarray(special.xlogy(wins, rate) + special.xlog1py(losses, -rate))
    ways = _log_rising(rate.a, wins) + _log_rising(rate.b, losses)
    return ways - _log_rising(rate.a + rate.b, wins + losses)


def _log_rising(start: float, lengths: Counts) -> Floats:
    """ln x(x+1)…(x+k−1). A difference of log-gammas would lose half its digits at large x."""
    factors = np.log(start + np.arange(np.max(lengths)))
    return np.asarray(np.r_[0, np.cumsum(factors)][lengths])


def _normalised(logs: Floats) -> Floats:
    return np.asarray(logs - special.logsumexp(logs))


def _log10_total(logs: Floats) -> float:
    return min(float(special.logsumexp(logs)) / math.log(10), 0.0)
