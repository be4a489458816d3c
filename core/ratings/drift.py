"""Follows skills that drift, with a Kalman filter. Units are log-odds.

A skill is a level that wanders, plus a form that fades. Nobody knows how fast a sport does
either, so a bank of settings runs side by side along the last axis of every array, and each is
trusted as far as it has forecast the earlier games. docs/maths.md has the formulas.

The update is of the same family as Glickman's (1999), and the bank is Magill's (1965).
"""

import math
from itertools import product

import numpy as np
from scipy import special

from core.ratings.fixtures import Fixtures
from core.ratings.results import Indexes
from core.stats.arrays import Floats
from core.stats.scoring import log_losses

AVERAGED_DAYS = 365  # skills are measured from the average of those who played within these

_NOISE = math.pi**2 / 3  # one game's variance, which is the logistic distribution's
_YEAR = 365

# One setting has everyone about equal, and starts with most of the weight. Without it, the luck
# of an even club's first games is taken for skill. Real gaps soon rule it out.
_EVEN_LEVEL, _EVEN_ODDS = 0.1, 3

_SETTINGS = [
    *product(
        (0.3, 0.6, 1.2, 2.5),  # how far apart newcomers are
        (0, 0.1, 0.2, 0.35, 0.7, 2),  # how far a level wanders in a year
        ((0, 60), (0.3, 60), (0.6, 60), (0.45, 1_000), (0.9, 1_000)),  # form, and its days
    ),
    (_EVEN_LEVEL, 0, (0, 60)),
]
_BANK = [
    (level**2, walk**2 / _YEAR, form**2, -1 / lasting, by_margin)
    for by_margin, (level, walk, (form, lasting)) in product((False, True), _SETTINGS)
]
_LEVEL_VARIANCE, _DAILY_WALK, _FORM_VARIANCE, _DAILY_FADE, _BY_MARGIN = map(
    np.array, zip(*_BANK, strict=True)
)
_HEAD_STARTS = np.where(_LEVEL_VARIANCE == _EVEN_LEVEL**2, _EVEN_ODDS * (len(_SETTINGS) - 1), 1)
_MEMORY = 10_000  # games, after which a setting's record has faded by a factor of e
_DRAW_MEMORY = 2_000  # shorter, as a change of rules alters the share of draws at once
_IMAGINED_GAMES = 4
_LEAST_NOISE = 0.25

# The whole league shares the worth of three things: having the side, being new, and rust.
_EFFECT_VARIANCE, _DAILY_EFFECT_WALK = 0.3**2, 0.02**2 / _YEAR
_GAMES_OF_NEWNESS, _DAYS_OF_RUST = 20, 60

_MARGIN_POWER = 0.75  # a rout says less than its size
_USUAL_LEAD, _LONGEST_LEAD = 2, 8  # the root mean square that margins are scaled to, and their cap
_SCALE_PRECISION, _SCALE_RANGE = 10.0, (0.1, 5)
_SIGNS = np.array([1.0, -1.0])[:, None]  # of the two teams


class Filter:
    """All that is known of a league's players after some games."""

    def __init__(self, players: int) -> None:
        settings = len(_BANK)
        # For each player: the means of level and form, then var(level), their cov, var(form).
        self._beliefs = np.zeros((5, players, settings))
        self._beliefs[2], self._beliefs[4] = _LEVEL_VARIANCE, _FORM_VARIANCE
        self._last_days, self._games = np.full(players, np.inf), np.zeros(players)
        self._effects = np.zeros((3, settings))
        self._effect_variances = np.full((3, settings), _EFFECT_VARIANCE)
        self._effect_variances[1:] = np.minimum(_EFFECT_VARIANCE, _LEVEL_VARIANCE)
        self._day = math.inf
        self._scales = np.ones(settings)  # from the units of margins to log-odds
        self._scale_precisions = np.full(settings, _SCALE_PRECISION)
        self._losses = np.zeros(settings)
        self._margins, self._margin_squares = 0, 0.0
        self._seen = self._drawn = self._evenness = 0.0

    def forecast(self, games: Fixtures) -> Floats:
        """The expected scores of one of `Fixtures.stages`."""
        beliefs = self._drifted(games.days[:, None, None], games.teams)
        gaps, variances = self._gaps(beliefs, _shares(games), self._inputs(games))
        chances = special.expit(self._scales * _moderated(gaps, variances))
        return np.asarray((chances * self._weights(_HEAD_STARTS)).sum(axis=1))

    def learn(self, games: Fixtures) -> None:
        """Take in one of `Fixtures.stages`, which is no older than the last."""
        # Taken before the date begins: in a knockout, whoever has played today is a winner.
        inputs, shares = self._inputs(games), _shares(games)
        players, seats = np.unique(games.teams, return_index=True)
        days = games.days[seats // games.teams[0].size]
        self._beliefs[:, players] = self._drifted(days, players)
        self._last_days[players] = days
        for rows in games.rounds():
            self._learn_round(games[rows], inputs[rows], shares[rows])
        self._effect_variances += _DAILY_EFFECT_WALK * max(games.days[-1] - self._day, 0)
        self._day = games.days[-1]

    def skills(self, later: float = 0) -> tuple[Floats, Floats]:
        """Everyone's mean and variance, this many days after the latest game, from the average.

        They are NaN for someone who has not played.
        """
        day, everyone = self._day + later, np.arange(len(self._games))
        beliefs, traits = self._drifted(day, everyone), self._traits(day, everyone)
        recent = (self._games > 0) & (self._day - self._last_days <= AVERAGED_DAYS)
        traits -= traits[recent].mean(axis=0)
        means = beliefs[0] + beliefs[1] + traits @ self._effects[1:]
        variances = _total_variance(beliefs) + traits**2 @ self._effect_variances[1:]
        # The average is uncertain too, and errs with each player who is in it.
        variances += (
            variances[recent].mean(axis=0) - 2 * variances * recent[:, None]
        ) / recent.sum()
        means[self._games == 0] = np.nan
        return self._mixed(means - means[recent].mean(axis=0), variances)

    def side(self) -> tuple[float, float]:
        """The mean and variance of what the first side is worth."""
        mean, variance = self._mixed(self._effects[:1], self._effect_variances[:1])
        return mean.item(), variance.item()

    def drawishness(self) -> float:
        """How readily games are drawn: P(draw) / (P(win) P(loss)), from the recent games."""
        draws, evenness = self._draws_and_evenness()
        return draws / max(evenness - draws / 2 + draws**2 / 4, (1 - draws) ** 2 / 16)

    def _learn_round(self, games: Fixtures, inputs: Floats, shares: Floats) -> None:
        beliefs = self._beliefs[:, games.teams]
        gaps, variances = self._gaps(beliefs, shares, inputs)
        leads = _moderated(gaps, variances)
        residuals, information = self._observe(games, gaps, leads)
        damping = 1 / (1 + variances * information)
        residuals *= damping
        information *= damping

        # The covariances of level and of form.
        with_gap = (beliefs[2:4] + beliefs[3:5]) * (_SIGNS * shares)[..., None]
        beliefs[:2] += with_gap * residuals[:, None, None]
        shrinking = with_gap * information[:, None, None]
        beliefs[2:4] -= shrinking[0] * with_gap
        beliefs[4] -= shrinking[1] * with_gap[1]
        self._beliefs[:, games.teams] = beliefs
        self._games[games.teams] += 1
        self._effect_variances = 1 / (1 / self._effect_variances + inputs.T**2 @ information)
        self._effects += self._effect_variances * (inputs.T @ residuals)
        self._judge(games.scores, leads)

    def _draws_and_evenness(self) -> tuple[float, float]:
        """The share of games that were drawn, and the mean p(1−p), after a few even games."""
        games = self._seen + _IMAGINED_GAMES
        return self._drawn / games, (self._evenness + _IMAGINED_GAMES / 4) / games

    def _drifted(self, day: float | Floats, players: Indexes) -> Floats:
        """The beliefs about these players, carried on from their last games to that day."""
        beliefs = self._beliefs[:, players]
        rest = np.maximum(day - self._last_days[players], 0)[..., None]
        fade = np.exp(rest * _DAILY_FADE)
        beliefs[1::2] *= fade
        beliefs[2] += rest * _DAILY_WALK
        beliefs[4] = _FORM_VARIANCE + fade * fade * (beliefs[4] - _FORM_VARIANCE)
        return beliefs

    def _traits(self, day: float | Floats, players: Indexes) -> Floats:
        """These players' newness and rust on that day, along a last axis."""
        games, rest = self._games[players], np.maximum(day - self._last_days[players], 0)
        newness = _GAMES_OF_NEWNESS / (_GAMES_OF_NEWNESS + games)
        rust = np.where(games, rest / (rest + _DAYS_OF_RUST), 1)
        return np.stack([newness, rust], axis=-1)

    def _inputs(self, games: Fixtures) -> Floats:
        """How much more the first team has of each thing that has a shared worth."""
        traits = self._traits(games.days[:, None, None], games.teams)
        surplus = (traits[:, 0] - traits[:, 1]).sum(axis=1) / traits.shape[2]
        return np.concatenate([games.sides[:, None], surplus], axis=1)

    def _gaps(self, beliefs: Floats, shares: Floats, inputs: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of each game's gap. A team is as good as its average member."""
        seats = beliefs.shape[3]
        teams = (beliefs[0] + beliefs[1]).sum(axis=2)
        means = (teams[:, 0] - teams[:, 1]) / seats + inputs @ self._effects
        variances = (_total_variance(beliefs) * shares[..., None]).sum(axis=(1, 2)) / seats
        return means, variances + inputs**2 @ self._effect_variances

    def _observe(self, games: Fixtures, gaps: Floats, leads: Floats) -> tuple[Floats, Floats]:
        """The slope and the curvature of each game's log-likelihood in its gap."""
        chances = special.expit(leads)
        draws, evenness = self._draws_and_evenness()
        noise = max(1 - draws / (4 * evenness), _LEAST_NOISE)  # a score varies less, given draws
        residuals = (games.scores[:, None] - chances) / noise
        information = chances * (1 - chances) / noise
        scored = np.isfinite(games.margins)
        if not scored.any():
            return residuals, information
        sizes = np.where(scored, games.margins, 0) ** _MARGIN_POWER * (2 * games.scores - 1)
        self._margins += int(scored.sum())
        self._margin_squares += float(sizes @ sizes)
        usual = math.sqrt(self._margin_squares / self._margins) or 1
        sizes = (sizes * (_USUAL_LEAD / usual)).clip(-_LONGEST_LEAD, _LONGEST_LEAD)
        used = scored[:, None] & _BY_MARGIN
        return (
            np.where(used, (sizes[:, None] - gaps) / _NOISE, residuals),
            np.where(used, 1 / _NOISE, information),
        )

    def _judge(self, scores: Floats, leads: Floats) -> None:
        """Score each setting, and move its scale one Newton step."""
        kept, chances = math.exp(-len(scores) / _MEMORY), special.expit(self._scales * leads)
        evenness = chances * (1 - chances)
        recent = math.exp(-len(scores) / _DRAW_MEMORY)
        self._seen = recent * self._seen + len(scores)
        self._drawn = recent * self._drawn + np.count_nonzero(scores == 0.5)
        self._evenness = recent * self._evenness + evenness[:, self._losses.argmin()].sum()
        self._losses = kept * self._losses + log_losses(chances, scores[:, None]).sum(axis=0)
        precisions = kept * self._scale_precisions + (evenness * leads * leads).sum(axis=0)
        self._scale_precisions = np.maximum(precisions, _SCALE_PRECISION)
        step = ((scores[:, None] - chances) * leads).sum(axis=0) / self._scale_precisions
        self._scales = (self._scales + step * _BY_MARGIN).clip(*_SCALE_RANGE)

    def _weights(self, at_first: Floats | float) -> Floats:
        weights = at_first * np.exp(self._losses.min() - self._losses)
        return np.asarray(weights / weights.sum())

    def _mixed(self, means: Floats, variances: Floats) -> tuple[Floats, Floats]:
        """The mean and variance over the bank.

        The even setting's head start moves only the mean: few games are no reason to be sure.
        """
        means = means * self._scales
        mean = means @ self._weights(_HEAD_STARTS)
        return mean, (variances + (means - mean[:, None]) ** 2) @ self._weights(1)


def _shares(games: Fixtures) -> Floats:
    """How much of its team each player is, by (game, team, 1)."""
    return np.where(games.teams[:, :, :1] == games.teams[:, :, -1:], 1.0, 0.5)


def _total_variance(beliefs: Floats) -> Floats:
    return np.asarray(beliefs[2] + 2 * beliefs[3] + beliefs[4])


def _moderated(gaps: Floats, variances: Floats) -> Floats:
    """The log-odds of a game, given that its gap is uncertain."""
    return gaps / np.sqrt(1 + variances / _NOISE)
