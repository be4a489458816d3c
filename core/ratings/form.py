"""The current form of one record: a win rate that may be steady, may drift, or may jump.

The state is the log-odds of beating the recent opposition, on a grid. Every way of moving is
followed at once and weighed by how well it foretold the results. Steady alone is the Beta model.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from core.games.details import Field
from core.games.model import Games
from core.models import DrawRule, Result, Tally
from core.ratings.contest import Contest
from core.ratings.performance import fit_strength
from core.ratings.results import MASS, RATING_PER_LOG_ODDS, Indexes
from core.stats.arrays import Floats
from core.stats.beta import Beta, Prior
from core.stats.intervals import Interval

SURE_OF_A_CHANGE = 0.95
RECENT_OPPONENTS = 20

_SPEEDS = 0.005, 0.02, 0.05, 0.12  # the standard deviation of a game's drift, in log-odds
_JUMP_CHANCES = 0.001, 0.01  # in each game, of starting afresh from the prior
_SINGLE_GAMES, _MOST_BLOCKS = 1_000, 500  # the latest games are a step each, and the rest in blocks
_WIDEST_CELL, _CELL_GROWTH, _REACH = 0.1, 1.1, 6  # of the grid
_WIDEST_GAP = 10  # between opponents, in log-odds. It bounds the grid, whatever was typed
_LEAST_CHANCE = 1e-100  # of any move, so that no run of results is impossible
_TAILS = (1 - MASS) / 2, (1 + MASS) / 2


@dataclass(frozen=True)
class Form:
    """By moment, from before the first game in order to after the last."""

    games_played: Indexes  # carried totals included
    rates: Floats  # in hindsight, against the recent opposition
    intervals: Floats
    chances_of_change: Floats  # as each moment saw it
    opposition: float | None  # the mean rating of the recent opponents, if any is known
    edges: Floats  # of the grid's cells
    chances_below: Floats  # each edge, now

    @property
    def rate(self) -> float:
        return float(self.rates[-1])

    @property
    def interval(self) -> Interval:
        return Interval(*self.intervals[-1].tolist())

    @property
    def p_changed(self) -> float:
        """It starts at a half and falls only slowly, so a low one does not show steadiness."""
        return float(self.chances_of_change[-1])

    @property
    def changed(self) -> bool:
        return self.p_changed > SURE_OF_A_CHANGE

    def log_odds(self, levels: ArrayLike) -> Floats:
        """Quantiles of the state now."""
        return np.interp(np.asarray(levels, np.float64), self.chances_below, self.edges)

    def rating(self) -> tuple[float, Interval] | None:
        """On the opponents' scale: the median, and its interval."""
        if self.opposition is None:
            return None
        ratings = self.opposition + RATING_PER_LOG_ODDS * self.log_odds([0.5, *_TAILS])
        return float(ratings[0]), Interval(*ratings[1:].tolist())

    def contest(self, rating: float | None = None) -> Contest:
        """Against an opponent of this rating, or else one like the recent ones."""
        if rating is None:
            return Contest.of_quantiles(self.log_odds)
        if self.opposition is None:
            raise ValueError("no opponent in the record has a rating to measure from")
        handicap = (rating - self.opposition) / RATING_PER_LOG_ODDS
        return Contest.of_quantiles(lambda levels: self.log_odds(levels) - handicap)


def current_form(games: Games, prior: Prior, rule: DrawRule = DrawRule.IGNORE) -> Form:
    """It reads the `opponent_rating` column, if there is one."""
    carried = games.history.carried
    opposition, opponents = _opposition(games)
    rows = _Rows.of(games.results, rule, prior.distribution.after(carried, rule), opponents)
    grid = _Grid.around(rows, prior.distribution)
    starts = _step_starts(len(games))
    fits = rows.log_likelihoods(grid.points, np.r_[0, starts + 1])
    fits[0] += np.log(grid.widths)

    # What each moment knew of a steady rate needs no filter, and in logs it cannot underflow.
    steady = fits.cumsum(axis=0)
    moving, evidence = _follow(fits, grid.moves(prior.distribution), np.diff(starts))
    ways = evidence.shape[1]
    weights = special.softmax(np.c_[special.logsumexp(steady, 1), evidence - math.log(ways)], 1)
    beliefs = weights[-1, 0] * special.softmax(steady[-1]) + weights[-1, 1:] @ moving

    below = np.c_[np.zeros(len(beliefs)), beliefs.cumsum(axis=1)]
    return Form(
        games_played=carried.games + starts,
        rates=beliefs @ special.expit(grid.points),
        intervals=special.expit(np.array([np.interp(_TAILS, each, grid.edges) for each in below])),
        chances_of_change=weights[:, 1:].sum(axis=1),
        opposition=opposition,
        edges=grid.edges,
        chances_below=below[-1],
    )


@dataclass(frozen=True)
class _Rows:
    """What was believed at the start, as so many games against the first opponents; then each."""

    wins: Floats
    losses: Floats
    opponents: Floats  # in log-odds above the recent opposition

    @classmethod
    def of(cls, results: str, rule: DrawRule, start: Beta, opponents: Floats) -> Self:
        worth = {result.value: Tally.of(result).counted(rule) for result in Result}
        wins, losses = np.array([(start.a, start.b), *map(worth.__getitem__, results)], float).T
        first = opponents[:RECENT_OPPONENTS].mean() if results else 0
        return cls(wins, losses, np.r_[first, opponents])

    def log_likelihoods(self, states: Floats, starts: Indexes) -> Floats:
        """Of the rows from each start up to the next, by (step, state)."""
        opponents, kinds = np.unique(self.opponents.round(3), return_inverse=True)
        leads = states - opponents[:, None]
        won, lost = special.log_expit(leads), special.log_expit(-leads)
        steps = map(slice, starts[:-1], starts[1:])
        return np.array(
            [self.wins[at] @ won[kinds[at]] + self.losses[at] @ lost[kinds[at]] for at in steps]
        )


@dataclass(frozen=True)
class _Grid:
    points: Floats
    edges: Floats
    widths: Floats

    @classmethod
    def around(cls, rows: _Rows, prior: Beta) -> Self:
        """Finest at the steady estimate, which a long record pins down closely."""
        centre, error = fit_strength(rows.wins, rows.losses, rows.opponents)
        lowest, highest = min(rows.opponents.min(), centre), max(rows.opponents.max(), centre)
        offsets = [0.0]
        while offsets[-1] < highest - lowest + _REACH:
            offsets.append(min(offsets[-1] * _CELL_GROWTH + error / 5, offsets[-1] + _WIDEST_CELL))
        edges = centre + np.union1d(offsets, np.negative(offsets))
        edges = edges[(lowest - _REACH < edges) & (edges < highest + _REACH)]
        widths = np.diff(edges)
        widths[[0, -1]] += 1 / prior.a, 1 / prior.b  # the end cells hold the tails
        return cls((edges[:-1] + edges[1:]) / 2, edges, widths)

    def moves(self, prior: Beta) -> Floats:
        """One game's chances, by (way, from, to). Each way leaves the prior as it is."""
        heights = prior.a * special.log_expit(self.points)
        heights += prior.b * special.log_expit(-self.points)
        rises, gaps, stay = np.diff(heights), np.diff(self.points), np.eye(len(heights))
        flows = np.diag(special.expit(rises) / gaps, 1) + np.diag(special.expit(-rises) / gaps, -1)
        flows = (flows - np.diag(flows.sum(axis=1))) / self.widths[:, None]
        # An implicit step of diffusion has the right variance however fine or coarse the cells.
        drifts = [np.linalg.inv(stay - speed**2 * flows) for speed in _SPEEDS]
        afresh = special.softmax(heights + np.log(self.widths))
        jumps = [(1 - chance) * stay + chance * afresh for chance in _JUMP_CHANCES]
        return np.maximum([*drifts, *jumps], _LEAST_CHANCE)


def _opposition(games: Games) -> tuple[float | None, Floats]:
    """The recent rating, and each opponent's lead over it. An unrated one is like those nearby."""
    ratings = games.numbers(Field.OPPONENT_RATING)
    rated = np.flatnonzero(np.isfinite(ratings))
    if not len(rated):
        return None, np.zeros(len(games))
    recent = float(ratings[rated[-RECENT_OPPONENTS:]].mean())
    leads = ((ratings[rated] - recent) / RATING_PER_LOG_ODDS).clip(-_WIDEST_GAP, _WIDEST_GAP)
    return recent, np.interp(np.arange(len(games)), rated, leads)


def _step_starts(games: int) -> Indexes:
    """Ending with `games`. The steps are of at most two sizes."""
    older = max(games - _SINGLE_GAMES, 0)
    size = max(math.ceil(older / _MOST_BLOCKS), 1)
    blocked = older - older % size
    return np.append(np.arange(0, blocked, size), np.arange(blocked, games + 1))


def _follow(fits: Floats, moves: Floats, sizes: Indexes) -> tuple[Floats, Floats]:
    """Forward and back: beliefs in hindsight by (moment, way, state), and ln P(results so far)."""
    peaks = fits.max(axis=1, keepdims=True)
    likelihoods = np.exp(fits - peaks)
    spans = {size: np.linalg.matrix_power(moves, size) for size in {*sizes.tolist()}}
    steps = [(at, likelihoods[at], spans[size]) for at, size in enumerate(sizes.tolist(), 1)]
    beliefs = np.empty((len(fits), len(moves), 1, fits.shape[1]))
    totals = np.empty((len(fits), len(moves), 1, 1))
    totals[0] = likelihoods[0].sum()
    beliefs[0] = likelihoods[0] / totals[0]
    for at, likelihood, move in steps:
        moved = (beliefs[at - 1] * likelihood) @ move
        totals[at] = moved.sum(axis=2, keepdims=True)
        beliefs[at] = moved / totals[at]

    later = np.ones_like(beliefs[0])  # how well each state explains what followed
    for at, likelihood, move in reversed(steps):
        later = np.maximum(likelihood * (later @ move.mT), _LEAST_CHANCE**2)
        later /= later.max(axis=2, keepdims=True)
        beliefs[at - 1] *= later
    beliefs /= beliefs.sum(axis=3, keepdims=True)
    return beliefs[:, :, 0], (np.log(totals[:, :, 0, 0]) + peaks).cumsum(axis=0)
