"""One player's chances against one opponent, from that player's own record alone."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from core.games.details import Field, value_key
from core.games.model import Games
from core.models import DrawRule, Tally
from core.parsing.cells import Flags
from core.ratings.contest import Contest, drawishness_of
from core.ratings.form import FormPath, current_form
from core.ratings.results import POINTS, RATING_PER_LOG_ODDS
from core.stats.arrays import Floats
from core.stats.beta import Prior

# Before any game, in log-odds: how far an opponent may be from their rating, or from the usual
# opponent if they have none, and what a side may be worth.
_RATED_SPREAD, _UNRATED_SPREAD, _SIDE_SPREAD = 0.35, 0.7, 0.3
_MEETING_FADE = 0.97  # with each later meeting, as the opponent changes too
_STANDARD_GRID = np.linspace(-8, 8, 321)
_MOST_GAMES = 2_000  # the latest, for an opponent or a side


@dataclass(frozen=True)
class Rivalry:
    form: FormPath
    contest: Contest
    head_to_head: Tally
    rating: float | None  # the opponent's, where it is known
    standing: tuple[float, float]  # the opponent's lead over the recent ones: mean and spread
    side_worth: float | None  # None if no game was on that side


def size_up(games: Games, prior: Prior, opponent: str | float | None, side: str = "") -> Rivalry:
    """`opponent` is a name, or a rating if the record has some, or None for a usual one."""
    form, ratings = current_form(games, prior, DrawRule.HALF), games.numbers(Field.OPPONENT_RATING)
    recent = form.opposition or 0
    scores = np.array([POINTS[result] for result in games.results])
    rates = np.interp(
        games.history.carried.games + np.arange(len(games)), form.games_played, form.rates
    )
    leads = special.logit(rates) - np.nan_to_num(ratings - recent) / RATING_PER_LOG_ODDS

    met, edge, doubt = np.zeros(len(games), np.bool_), 0.0, 0.0
    rating = None if isinstance(opponent, str) else opponent
    if isinstance(opponent, str):
        met = _having(games, Field.OPPONENT, opponent)
        known = ratings[met & np.isfinite(ratings)]
        rating = float(known[-1]) if len(known) else None
        weights = _MEETING_FADE ** np.arange(met.sum())[::-1]
        spread = _UNRATED_SPREAD if rating is None else _RATED_SPREAD
        edge, doubt = shift_after(leads[met], scores[met], spread, weights)
    contest = form.contest(rating).shifted(edge, doubt)

    worth = None
    if side and (on_it := _having(games, Field.SIDE, side)).any():
        sided = ~_having(games, Field.SIDE, "")
        # Form is measured over the usual mix of sides, so only a departure from that tells.
        signs = np.where(on_it, 1.0, -1.0)[sided]
        usual = float(signs.mean())
        worth, _ = shift_after(leads[sided], scores[sided], _SIDE_SPREAD, inputs=signs - usual)
        contest = contest.shifted(-usual * worth, 0).with_side(worth, 0)
    rated_lead = 0 if rating is None else (rating - recent) / RATING_PER_LOG_ODDS
    return Rivalry(
        form,
        contest.with_draws(drawishness_of(games.history.tally)),
        games.take(np.flatnonzero(met)).history.tally,
        rating,
        (rated_lead - edge, doubt),
        worth,
    )


def shift_after(
    leads: Floats,
    scores: Floats,
    spread: float,
    weights: Floats | float = 1,
    inputs: Floats | float = 1,
) -> tuple[float, float]:
    """The posterior mean and spread of δ ~ N(0, spread²), if each game is σ(lead + δ · input)."""
    shifts = spread * _STANDARD_GRID
    leads, scores, weights, inputs = (
        each[-_MOST_GAMES:] for each in np.broadcast_arrays(leads, scores, weights, inputs)
    )
    gaps = leads + shifts[:, None] * inputs
    fits = (scores * gaps + special.log_expit(-gaps)) @ weights
    chances = special.softmax(fits - _STANDARD_GRID**2 / 2)
    mean = float(chances @ shifts)
    return mean, float(np.sqrt(chances @ (shifts - mean) ** 2))


def _having(games: Games, name: str, value: str) -> Flags:
    cells, key = games.column(name), value_key(name, value, games.who)
    same = [value_key(name, text, games.who) == key for text in cells.texts]
    return np.array(same, np.bool_)[cells.codes]
