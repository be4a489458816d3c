"""How far a new club's favourites are overstated: `python -m tests.benchmarks.first_games`.

Games are scored by their true chances, which takes the luck of the results out of the figures.
"""

import numpy as np

from core.ratings.grading import Grade
from core.ratings.results import REACH
from core.ratings.skills import Skills
from tests.support.drifting import doubles, league_of, overstated

GAMES, CLUBS, CLUBS_REPLAYED = 30, 200, 50
SPREADS = 0, 0.5, 1  # of the true skills, in log-odds
SHAPES = (4, 5, 1), (6, 1, 1), (8, 10, 1), (12, 5, 1), (8, 10, 0)  # players, games a date, singles


def by_date(club):
    """As a grade forecasts them, from earlier dates."""
    return Grade.of(club.league, np.ones(GAMES, bool)).forecasts


def by_game(club):
    """As a ladder does, from every earlier game. A newcomer's is left at evens."""
    forecasts = np.full(GAMES, 0.5)
    for played in range(1, GAMES):
        skills, names = Skills.of(league_of(club.listed[:played])), club.listed[played].players
        if set(names) <= set(skills.names):
            forecasts[played] = skills.contest(*map(skills.names.index, names)).game().win
    return forecasts


def figures(club, forecasts):
    brier = np.mean((forecasts - club.chances) ** 2 + club.chances * (1 - club.chances))
    skills = Skills.of(club.league)
    truth = np.array([club.skills[name] for name in skills.names])
    held = abs(skills.means[-1] - truth + truth.mean()) < REACH * skills.spreads[-1]
    return 100 * overstated(forecasts, club.chances), brier, held.mean()


def report(shape, forecast, clubs):
    players, each_date, singles = shape
    for spread in SPREADS:
        kind = {"singles": singles, "spread": spread, "each_week": each_date}
        simulated = (doubles(players, GAMES, seed, **kind) for seed in range(clubs))
        found = np.array([figures(club, forecast(club)) for club in simulated])
        (points, brier, held), error = found.mean(axis=0), found[:, 0].std() / clubs**0.5
        print(
            f"{players:7}{each_date:8}{singles:9.0%}{forecast.__name__:>10}{spread:8.1f}"
            f"{points:+9.1f} ± {error:.1f}{brier:8.4f}{held:8.1%}"
        )


def main():
    print("players  a date  singles  forecast  spread  points too high  Brier  ratings held")
    for shape in SHAPES:
        report(shape, by_date, CLUBS)
    report((6, GAMES, 1), by_game, CLUBS_REPLAYED)


if __name__ == "__main__":
    main()
