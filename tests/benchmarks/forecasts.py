"""Tries the ratings on real and simulated leagues.

The yardstick is Elo, with the K and the worth of the side that have done best so far.
"""

import time
from dataclasses import replace
from datetime import date

import numpy as np
from scipy.special import expit

from core.games.model import Games
from core.importers.logs import read_league
from core.importers.tables import read_tables
from core.ratings.fixtures import League
from core.ratings.grading import Grade
from core.ratings.pooling import pool
from core.ratings.results import REACH
from core.ratings.skills import Skills
from tests.support.drifting import knockouts, league_of, season
from tests.support.shared import shared_file

REAL = {"nfl_games.csv": date(2001, 6, 1), "football.csv": date(2010, 1, 1)}
SIMULATED = {
    "steady": {"walk": 0},
    "drifting": {},
    "drifting fast": {"walk": 1.5},
    "with draws": {"drawn": 0.4},
    "with scores and sides": {"scored": True, "home": 0.3},
}
LEAGUES, PLAYERS, WEEKS = 25, 80, 60


def real(name, since):
    start = time.process_time()
    league = League.of(
        Games.of(read_league(read_tables(shared_file(name).read_bytes()), None).games)
    )
    games = league.fixtures
    graded = games.days >= since.toordinal()
    grade, seconds = Grade.of(league, graded), time.process_time() - start

    middle = np.median(games.days[graded])
    later, order = games.days >= middle, np.arange(len(games))
    order[later] = np.random.default_rng(0).permutation(order[later])
    scrambled = replace(games, scores=games.scores[order], margins=games.margins[order])
    moved = Grade.of(replace(league, fixtures=scrambled), graded).forecasts != grade.forecasts
    earlier = games.days[graded] <= middle
    print(
        f"{name}: {graded.sum():,} games, Brier {grade.score.brier:.4f} "
        f"(Elo {grade.baselines['elo'][0].brier:.4f}) in {seconds:.1f} CPU seconds. Scrambling "
        f"moved {moved[earlier].sum()} earlier forecasts and {moved[~earlier].sum():,} later ones"
    )


def tour():
    played = knockouts(200, 64, 150, seed=0).listed
    by_winner = sorted(played, key=lambda one: (one.played, one.players))
    for name, listed in (("as played", played), ("sorted by winner", by_winner)):
        graded = np.arange(len(listed)) >= len(listed) // 3
        grade = Grade.of(league_of(listed), graded)
        print(
            f"A tour of knockouts, {name}: {graded.sum():,} games, Brier {grade.score.brier:.4f} "
            f"(Elo {grade.baselines['elo'][0].brier:.4f})"
        )


def intervals_held(seed, **kind):
    simulated = season(PLAYERS, WEEKS, seed, **kind)
    skills = Skills.of(simulated.league)
    truth = np.array([simulated.skills[name] for name in skills.names])
    ratings = abs(skills.means[-1] - truth) < REACH * skills.spreads[-1]
    pairs = (replace(skills.contest(one, one + 1), drawishness=0) for one in range(0, PLAYERS, 2))
    lows, highs = np.array([contest.game().interval for contest in pairs]).T
    chances = expit(truth[::2] - truth[1::2])
    return ratings.mean(), np.mean((lows < chances) & (chances < highs))


def star_held(seed):
    wins = np.random.default_rng(seed).binomial(30, [0.8] + [0.5] * 19)
    low, high = pool(wins, 30 - wins).rates.intervals[0]
    return low < 0.8 < high


def main():
    for name, since in REAL.items():
        real(name, since)
    tour()
    for name, kind in SIMULATED.items():
        held = np.mean([intervals_held(seed, **kind) for seed in range(100, 100 + LEAGUES)], axis=0)
        print("{}: intervals hold {:.1%} of ratings and {:.1%} of chances".format(name, *held))
    league, start = season(5_000, 40, seed=0).league, time.process_time()
    Skills.of(league)
    print(f"5,000 players and 100,000 games take {time.process_time() - start:.1f} CPU seconds")
    print(f"By rate, a lone star is held {np.mean([*map(star_held, range(200))]):.1%} of the time")


if __name__ == "__main__":
    main()
