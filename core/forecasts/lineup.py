"""Puts many players on one scale, so that any two of them meet as `forecast` would have it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import Self

import numpy as np

from core.forecasts.forecasting import estimate_of, forecast
from core.forecasts.model import (
    Conditions,
    Doubt,
    Forecast,
    InLeague,
    OnForm,
    TwoRatings,
    TwoRecords,
)
from core.games.details import Field
from core.players.model import Player
from core.ratings.contest import Contest, drawishness_of
from core.ratings.results import RATING_PER_LOG_ODDS
from core.ratings.skills import AVERAGE_RATING, Skills
from core.stats.beta import Prior

_KNOTS_APART = 5  # a button stores a lineup, and this many fewer quantiles move no chance


@dataclass(frozen=True)
class Lineup:
    """What is believed of each entrant's skill. Their errors are independent."""

    leads: Sequence[Sequence[float]]  # the `Contest.gaps` of each, against one common opponent
    bases: Sequence[str] = ()  # the kinds of `Basis` that they rest on
    doubts: Sequence[tuple[Doubt, int]] = ()  # each with the entrant whom it is about
    side_worth: Sequence[float] = (0, 0)
    drawishness: float = 0

    @classmethod
    def of_pair(cls, found: Forecast) -> Self:
        """Two players may have more to go by than their skills, such as their own meetings."""
        gap = found.before
        return cls([gap.gaps, [0, 0]], [found.basis.kind], found.doubts, (0, 0), gap.drawishness)

    @classmethod
    def of(
        cls, players: Sequence[Player], skills: Skills | None = None, on: date | None = None
    ) -> Self:
        """A `team` is looked for in `skills`, aged to `on`. Other saved players have `games`.

        A rating is read on the league's scale. A record, or none, is taken to be against the
        average of those who have a rating or a league.
        """
        rated = {
            at: ((player.rating - AVERAGE_RATING) / RATING_PER_LOG_ODDS, 0.0)
            for at, player in enumerate(players)
            if player.rating is not None
        }
        bases, doubts, tallies = [TwoRatings.kind] * bool(rated), [], []
        teams = _found_in(skills, players) if skills else {}
        if skills and teams:
            bases.append(InLeague.kind)
            rated |= {at: skills.skill_of(team, on) for at, team in teams.items()}
            doubts = _league_doubts(skills, teams)
        level = fmean([mean for mean, _spread in rated.values()] or [0])
        leads = []
        for at, player in enumerate(players):
            if at in rated:
                lead = Contest.of_normal(rated[at][0] - level, rated[at][1])
            elif rated and np.isfinite(player.games.numbers(Field.OPPONENT_RATING)).any():
                average = Player(rating=AVERAGE_RATING + level * RATING_PER_LOG_ODDS)
                lead = forecast(player, average, Conditions()).before
                bases.append(OnForm.kind)
            else:
                estimate = estimate_of(player, Prior.of(player.record))
                lead = Contest.of_rate(estimate.next_game)
                if estimate.tally.games:
                    bases.append(TwoRecords.kind)
                else:
                    doubts.append((Doubt.UNKNOWN, at))
            tallies.append((player.typed or player.games.history).tally)
            leads.append([round(gap, 4) for gap in lead.gaps[::_KNOTS_APART]])
        kinds = list(dict.fromkeys(bases))
        if skills and teams:
            return cls(leads, kinds, doubts, skills.side_worth, skills.drawishness)
        return cls(leads, kinds, doubts, drawishness=drawishness_of(*tallies))


def _found_in(skills: Skills, players: Sequence[Player]) -> dict[int, list[int]]:
    """The numbers there of each team that has played, however its names are spelt."""
    numbers = {skills.who(name): number for number, name in enumerate(skills.names)}
    teams = enumerate([*map(skills.who, player.team)] for player in players)
    return {
        at: [numbers[one] for one in team]
        for at, team in teams
        if team and all(one in numbers for one in team)
    }


def _league_doubts(skills: Skills, teams: dict[int, list[int]]) -> list[tuple[Doubt, int]]:
    groups = [skills.groups[team[0]] for team in teams.values()]
    usual = max(groups, key=groups.count)
    apart = [(Doubt.UNLINKED, at) for at, team in teams.items() if skills.groups[team[0]] != usual]
    return apart + [
        (Doubt.IDLE, at) for at, team in teams.items() if any(map(skills.is_idle, team))
    ]
