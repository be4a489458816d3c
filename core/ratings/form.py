"""The current form of one record: a win rate that may be steady, may drift, or may jump.

The state is the log-odds of beating the recent opposition, on a grid. Every way of moving is
followed at once and weighed by how well it foretold the results. Steady alone is the Beta model.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from core.games.details import Field
from core.games.model import Games
from core.limits import FORM_GAMES
from core.models import DrawRule, History, Result, Tally
from core.ratings.contest import Contest
from core.ratings.performance import fit_strength
from core.ratings.results import MASS, RATING_PER_LOG_ODDS, Indexes
from core.stats.arrays import Floats
from core.stats.beta import Beta, Prior
from core.stats.estimate import Estimate
from core.stats.intervals import Interval, central_interval

SURE_OF_A_CHANGE = 0.95
RECENT_OPPONENTS = 20

_SPEEDS = 0.005, 0.02, 0.05, 0.12  # the standard deviation of a game's drift, in log-odds
_JUMP_CHANCES = 0.001, 0.01  # in each game, of starting afresh from the prior
_MOST_BLOCKS = 500  # of games, before the latest ones that are a step each
_WIDEST_CELL, _CELL_GROWTH, _REACH = 0.1, 1.1, 6  # of the grid
_WIDEST_GAP = 10  # between opponents, in log-odds. It bounds the grid, whatever was typed
_LEAST_CHANCE = 1e-100  # of any move, so that no run of results is impossible
_TAILS = (1 - MASS) / 2, (1 + MASS) / 2


@dataclass(frozen=True)
class FormPath:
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


class RecentGames(NamedTuple):
    """The latest games of a record, which are all that the next one's chance looks at in order."""

    results: str = ""
    ratings: bytes = b""  # the opponents' from the first on, as an array that can be hashed

    @classmethod
    def of(cls, games: Games) -> Self:
        ratings = games.numbers(Field.OPPONENT_RATING)
        return cls(games.results[-FORM_GAMES:], ratings[-FORM_GAMES:].tobytes())

    def then(self, results: str) -> Self:
        """With more games, whose opponents have no ratings."""
        ratings = self.ratings + np.full(len(results), np.nan).tobytes()
        return type(self)((self.results + results)[-FORM_GAMES:], ratings[-8 * FORM_GAMES :])


def current_form(games: Games, prior: Prior, rule: DrawRule = DrawRule.IGNORE) -> FormPath:
    """Form through a whole record. It reads the `opponent_rating` column, if there is one."""
    run = _Run.through(games.history, games.numbers(Field.OPPONENT_RATING), prior, rule)
    beliefs, grid = run.beliefs(run.in_hindsight()), run.grid
    below = np.c_[np.zeros(len(beliefs)), beliefs.cumsum(axis=1)]
    return FormPath(
        games_played=games.history.carried.games + run.starts,
        rates=beliefs @ special.expit(grid.points),
        intervals=special.expit(np.array([np.interp(_TAILS, each, grid.edges) for each in below])),
        chances_of_change=run.weights[:, 1:].sum(axis=1),
        opposition=run.opposition,
        edges=grid.edges,
        chances_below=below[-1],
    )


def in_form(estimate: Estimate, recent: RecentGames) -> Estimate:
    """The estimate, with the win rate now if these latest of its games show that it has changed."""
    form = _changed_form(estimate.tally, recent, estimate.prior, estimate.draw_rule)
    return replace(estimate, form=form)


@lru_cache(maxsize=512)  # a live card asks again at each guess
def _changed_form(overall: Tally, recent: RecentGames, prior: Prior, rule: DrawRule) -> Beta | None:
    """As the Beta that has its mean and variance.

    A change must be sure, or else likely and so large that the steady rate's interval misses it.
    """
    if not recent.results:
        return None
    history = History(overall.without(Tally.of(recent.results)), recent.results)
    run = _Run.through(history, np.frombuffer(recent.ratings), prior, rule)
    belief, rates = run.beliefs(run.moving[-1]), special.expit(run.grid.points)
    mean, p_changed = float(belief @ rates), run.weights[-1, 1:].sum()
    low, high = central_interval(prior.distribution.after(overall, rule), MASS)
    if p_changed <= (SURE_OF_A_CHANGE if low <= mean <= high else 0.5):
        return None
    return Beta.matching(mean, float(belief @ (rates - mean) ** 2))


@dataclass(frozen=True)
class _Run:
    """The forward pass of a hidden Markov model, for each way of moving."""

    grid: "_Grid"
    starts: Indexes  # of its steps, in games
    opposition: float | None
    steps: list[tuple[Floats, Floats]]  # each one's likelihood by state, and its moves
    steady: Floats  # the last belief, if the rate has not moved
    moving: Floats  # as each moment saw it, by (moment, way, state)
    weights: Floats  # of steady and then of each way, by moment

    @classmethod
    def through(cls, history: History, ratings: Floats, prior: Prior, rule: DrawRule) -> Self:
        opposition, opponents = _opposition(ratings)
        start = prior.distribution.after(history.carried, rule)
        rows = _Rows.of(history.sequence, rule, start, opponents)
        grid, starts = _Grid.around(rows, prior.distribution), _step_starts(len(ratings))
        fits = rows.log_likelihoods(grid.points, np.r_[0, starts + 1])
        fits[0] += np.log(grid.widths)
        peaks, sizes = fits.max(axis=1, keepdims=True), np.diff(starts).tolist()
        likelihoods, moves = np.exp(fits - peaks), grid.moves(prior.distribution)
        spans = {size: np.linalg.matrix_power(moves, size) for size in {*sizes}}
        steps = [(likelihoods[at], spans[size]) for at, size in enumerate(sizes, 1)]
        moving = np.empty((len(fits), len(moves), len(grid.points)))
        totals = np.empty((len(fits), len(moves), 1))
        totals[0] = likelihoods[0].sum()
        moving[0] = likelihoods[0] / totals[0]
        for at, (likelihood, move) in enumerate(steps, 1):
            moved = ((moving[at - 1] * likelihood)[:, None] @ move)[:, 0]
            totals[at] = moved.sum(axis=1, keepdims=True)
            moving[at] = moved / totals[at]
        # What each moment knew of a steady rate needs no filter, and in logs it cannot underflow.
        steady = fits.cumsum(axis=0)
        evidence = (np.log(totals[:, :, 0]) + peaks).cumsum(axis=0) - math.log(len(moves))
        weights = special.softmax(np.c_[special.logsumexp(steady, 1), evidence], 1)
        return cls(grid, starts, opposition, steps, special.softmax(steady[-1]), moving, weights)

    def in_hindsight(self) -> Floats:
        """The backward pass, which turns `moving` into what the later games show too."""
        beliefs = self.moving
        later = np.ones_like(beliefs[0])  # how well each state explains what followed
        for at, (likelihood, move) in reversed([*enumerate(self.steps)]):
            later = np.maximum(likelihood * (later[:, None] @ move.mT)[:, 0], _LEAST_CHANCE**2)
            later /= later.max(axis=1, keepdims=True)
            beliefs[at] *= later
        beliefs /= beliefs.sum(axis=2, keepdims=True)
        return beliefs

    def beliefs(self, moving: Floats) -> Floats:
        """Over all of the ways, each by its final weight."""
        return np.asarray(self.weights[-1, 0] * self.steady + self.weights[-1, 1:] @ moving)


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


def _opposition(ratings: Floats) -> tuple[float | None, Floats]:
    """The recent rating, and each opponent's lead over it. An unrated one is like those nearby."""
    rated = np.flatnonzero(np.isfinite(ratings))
    if not len(rated):
        return None, np.zeros(len(ratings))
    recent = float(ratings[rated[-RECENT_OPPONENTS:]].mean())
    leads = ((ratings[rated] - recent) / RATING_PER_LOG_ODDS).clip(-_WIDEST_GAP, _WIDEST_GAP)
    return recent, np.interp(np.arange(len(ratings)), rated, leads)


def _step_starts(games: int) -> Indexes:
    """Ending with `games`. The steps are of at most two sizes."""
    older = max(games - FORM_GAMES, 0)
    size = max(math.ceil(older / _MOST_BLOCKS), 1)
    blocked = older - older % size
    return np.append(np.arange(0, blocked, size), np.arange(blocked, games + 1))
