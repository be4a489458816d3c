"""Plays a tournament out many times, with one skill drawn for each entrant in each."""

import numpy as np
from numpy.typing import NDArray
from scipy import special

from core.forecasts.lineup import Lineup
from core.models import Result
from core.ratings.contest import Contest
from core.ratings.results import Indexes
from core.stats.arrays import Floats
from core.tournaments.model import NOBODY, Ending
from core.tournaments.schedule import Fixture, Schedule
from core.tournaments.standings import DRAWN, LOST, WON, Endings, endings_so_far

_FEWEST, _MOST, _FIXTURES_IN_ALL = 10_000, 100_000, 1_000_000  # a small event can afford more


class Simulation:
    """It is seeded, so the same question gets the same answer."""

    def __init__(self, schedule: Schedule, lineup: Lineup) -> None:
        self._schedule, self._tournament = schedule, schedule.tournament
        self._random, self._terms = np.random.default_rng(0), Contest([], (), lineup.drawishness)
        self.size = min(max(_FIXTURES_IN_ALL // len(schedule.fixtures), _FEWEST), _MOST)
        self.endings = endings_so_far(schedule.fixtures, self.size)
        leads, (worth, spread) = [*lineup.leads, [0, 0]], lineup.side_worth  # the last is `NOBODY`
        self._skills = np.empty((len(leads), self.size))
        for entrant, lead in enumerate(leads):
            self._skills[entrant] = Contest(lead).gaps_at(self._normals())
        self._side_worth = worth + spread * self._normals()
        if supposed := [one for one in schedule.fixtures if one.ending is Ending.SUPPOSED]:
            self._learn_from(supposed)

    def play_table(self) -> Endings:
        for at, fixture in enumerate(self._schedule.fixtures):
            if fixture.is_ready:
                self.endings[at] = self._play(fixture, self._gaps(fixture))
        return self.endings

    def play_knockout(self) -> NDArray[np.int8]:
        """The rounds that each entrant comes through, by (entrant, simulation)."""
        runs, leaving = np.arange(self.size), [NOBODY, *self._tournament.withdrawn]
        staying = np.full(len(self._skills), len(leaving))  # whoever left first forfeits
        staying[leaving] = range(len(leaving))
        through = np.zeros(self._skills.shape, np.int8)
        left: list[int | Indexes] = [*self._schedule.bracket]
        for at, fixture in enumerate(self._schedule.fixtures):
            first, second, *left = left
            if fixture.winner is None:
                cells = (one * self.size + runs for one in (first, second))
                self.endings[at] = self._play(fixture, np.subtract(*map(self._skills.take, cells)))
                lead = staying[first] - staying[second]
                wins = lead + (lead == 0) * (self.endings[at] == WON) > 0
                left.append(second + wins * (first - second))  # `np.where` is slow on coin tosses
            else:
                left.append(fixture.winner)
            through.put(left[-1] * self.size + runs, fixture.round + 1)
        return through[:NOBODY]

    def _normals(self) -> Floats:
        return self._random.standard_normal(self.size)

    def _gaps(self, fixture: Fixture) -> Floats:
        first, second = fixture.pair
        return np.asarray(self._skills[first] - self._skills[second])

    def _play(self, fixture: Fixture, gaps: Floats) -> Endings:
        """As in `Contest.series`, sides alternate, and all of a series' games are played out."""
        edge = fixture.side * self._side_worth
        if self._tournament.has_draws:
            wins, draws, _losses = self._terms.outcomes(gaps + edge)
            luck = self._random.random(self.size)
            return (luck >= wins).astype(np.int8) + (luck >= wins + draws)
        to_win, to_lose = self._needed(fixture)
        games = to_win + to_lose - 1
        if games == 1:  # a binomial draw would take most of a knockout's time
            return LOST * (self._random.random(self.size) >= self._decisive(gaps + edge)).astype(
                np.int8
            )
        swapped = games // 2 if fixture.side else 0
        won = self._random.binomial(games - swapped, self._decisive(gaps + edge))
        if swapped:
            won += self._random.binomial(swapped, self._decisive(gaps - edge))
        return np.where(won >= to_win, WON, LOST).astype(np.int8)

    def _needed(self, fixture: Fixture) -> tuple[int, int]:
        first_to = self._tournament.first_to or 1
        return first_to - fixture.score.wins, first_to - fixture.score.losses

    def _decisive(self, gaps: Floats) -> Floats:
        wins, _draws, losses = self._terms.outcomes(gaps)
        return wins / (wins + losses)

    def _learn_from(self, supposed: list[Fixture]) -> None:
        """A result is evidence of skill, so keep each draw of skills as often as it gives it."""
        fits = np.zeros(self.size)
        for fixture in supposed:
            gaps, needed = self._gaps(fixture), self._needed(fixture)
            if max(needed) == 1:  # over a series, the sides even out
                gaps = gaps + fixture.side * self._side_worth
            if fixture.result is Result.LOSS:
                gaps, needed = -gaps, needed[::-1]
            if self._tournament.has_draws:
                chances = self._terms.outcomes(gaps)[
                    DRAWN if fixture.result is Result.DRAW else WON
                ]
            else:
                chances = special.betainc(*needed, self._decisive(gaps))
            fits += np.log(np.maximum(chances, np.finfo(float).tiny))
        steps = (np.arange(self.size) + 0.5) / self.size
        kept = special.softmax(fits).cumsum().searchsorted(steps)
        self._skills, self._side_worth = self._skills[:, kept], self._side_worth[kept]
