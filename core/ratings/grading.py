"""Grades the filter's forecasts of a league's games, beside those of simpler methods."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from scipy import special

from core.parsing.cells import Flags
from core.ratings.drift import Filter
from core.ratings.fixtures import Fixtures, League
from core.ratings.results import RATING_PER_LOG_ODDS
from core.stats.arrays import Floats
from core.stats.scoring import Bin, Edge, Score, calibration, edge_over, score

Baseline = Literal["coin", "side", "elo"]

_ELO_STEPS = np.array([5, 10, 15, 20, 30, 40, 60, 90]) / RATING_PER_LOG_ODDS  # the choices of K
_SIDE_STEP = 1 / RATING_PER_LOG_ODDS
_EVEN_GAMES = 10  # imagined, before a side's record begins


@dataclass(frozen=True)
class Grade:
    """How well some games were forecast, by Brier's (1950) score."""

    forecasts: Floats  # each graded game's expected score
    outcomes: Floats
    score: Score
    baselines: dict[Baseline, tuple[Score, Edge]]  # with the filter's edge over each
    calibration: tuple[Bin, ...]  # from the favourite's view

    @classmethod
    def of(cls, league: League, graded: Flags) -> Self:
        """Grade the marked games, each forecast from earlier dates. Every game is learnt from."""
        games = league.fixtures[: np.flatnonzero(graded)[-1] + 1]
        graded, players = graded[: len(games)], len(league.names)
        forecasts, outcomes = _replay(Filter(players), games, graded), games.scores[graded]
        rivals: dict[Baseline, Floats] = {"coin": np.full(len(outcomes), 0.5)}
        if games.sides[graded].any():
            rivals["side"] = _backing_the_side(games)[graded]
        rivals["elo"] = _replay(_Elo(players), games, graded)
        baselines = {
            name: (score(rival, outcomes), edge_over(forecasts, rival, outcomes))
            for name, rival in rivals.items()
        }
        # The first player's view would not do, since a table may always list the winner first.
        favoured = np.sign((forecasts - 0.5).round(9))
        bins = calibration(0.5 + favoured * (forecasts - 0.5), 0.5 + favoured * (outcomes - 0.5))
        return cls(forecasts, outcomes, score(forecasts, outcomes), baselines, bins)


class _Elo:
    """Elo's (1978) ratings, as a yardstick.

    They are at their best: they learn the side's worth, and use the K that has done best so far.
    """

    def __init__(self, players: int) -> None:
        self._ratings = np.zeros((players, len(_ELO_STEPS)))
        self._side, self._errors = np.zeros((2, len(_ELO_STEPS)))

    def forecast(self, games: Fixtures) -> Floats:
        return self._expected(games)[:, self._errors.argmin()]

    def learn(self, games: Fixtures) -> None:
        for some in map(games.__getitem__, games.rounds()):
            surprises = some.scores[:, None] - self._expected(some)
            self._ratings[some.teams[:, 0]] += _ELO_STEPS * surprises[:, None]
            self._ratings[some.teams[:, 1]] -= _ELO_STEPS * surprises[:, None]
            self._side += _SIDE_STEP * some.sides @ surprises
            self._errors += (surprises**2).sum(axis=0)

    def _expected(self, games: Fixtures) -> Floats:
        teams = self._ratings[games.teams].mean(axis=2)
        gaps: Floats = teams[:, 0] - teams[:, 1] + games.sides[:, None] * self._side
        return special.expit(gaps)


def _replay(model: Filter | _Elo, games: Fixtures, graded: Flags) -> Floats:
    forecasts = np.empty(len(games))
    for stage in games.stages():
        if graded[stage].any():
            forecasts[stage] = model.forecast(games[stage])
        model.learn(games[stage])
    return forecasts[graded]


def _backing_the_side(games: Fixtures) -> Floats:
    """Forecasts from the side alone, at the rate that it has scored on earlier dates."""
    earlier = games.days.searchsorted(games.days)
    lead, count = (
        np.r_[0, np.cumsum(each)][earlier]
        for each in (games.sides * (games.scores - 0.5), abs(games.sides))
    )
    return np.asarray(0.5 + games.sides * lead / (count + _EVEN_GAMES))
