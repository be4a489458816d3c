"""The forecast that a card started with, against one opponent, and how its games move that."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import special

from core.parsing.names import other_side
from core.ratings.contest import Contest
from core.ratings.results import POINTS

# In standard deviations: where the gap is kept, and where it is weighed against new games.
_KNOTS, _GRID = np.linspace(-3.5, 3.5, 29), np.linspace(-3.5, 3.5, 701)


@dataclass(frozen=True)
class Opponent:
    name: str
    person: bool  # and not a rating or a tally
    side: str | None  # the player's in the card's first game, if it counts. Then they alternate
    gaps: list[float]  # the quantiles of `Contest.gaps`
    side_worth: list[float]  # its mean and spread
    drawishness: float

    @classmethod
    def of(cls, name: str, contest: Contest, side: str | None, *, person: bool) -> Self:
        gaps = np.quantile(contest.gaps, special.ndtr(_KNOTS), method="hazen").tolist()
        worth = [float(np.mean(contest.sides)), float(np.std(contest.sides))]
        return cls(name, person, side, gaps, worth, contest.drawishness)

    def side_after(self, session: str) -> str | None:
        return (other_side(self.side) or None) if self.side and len(session) % 2 else self.side

    def after(self, session: str) -> Contest:
        """For the next game."""
        gaps, (worth, spread) = np.interp(_GRID, _KNOTS, self.gaps), self.side_worth
        fits = -(_GRID**2) / 2
        for results, leads in ((session[::2], gaps + worth), (session[1::2], gaps - worth)):
            points = sum(POINTS[result] for result in results)
            fits += points * leads + len(results) * special.log_expit(-leads)
        weights = special.softmax(fits)
        below = weights.cumsum() - weights / 2
        contest = Contest.of_quantiles(lambda levels: np.interp(levels, below, gaps))
        return contest.with_side((-1) ** len(session) * worth, spread).with_draws(self.drawishness)
