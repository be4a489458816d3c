"""Simulated leagues, whose true strengths are known."""

import numpy as np

from core.models import Tally
from core.ratings.entrants import Entrants, HeadToHeads


def simulate(players, games, seed, shape=3.0):
    """Gamma strengths, and (winner, loser) for games between random pairs."""
    random = np.random.default_rng(seed)
    strengths = random.gamma(shape, size=players)
    first = np.arange(games) % players
    second = (first + random.integers(1, players, games)) % players
    won = random.random(games) < strengths[first] / (strengths[first] + strengths[second])
    winners, losers = np.where(won, first, second), np.where(won, second, first)
    return strengths, list(zip(winners.tolist(), losers.tolist(), strict=True))


def field_of(games):
    players = max(map(max, games)) + 1
    met = HeadToHeads()
    for winner, loser in games:
        met.add(winner, loser, Tally(wins=1))
    return Entrants.of_meetings([f"p{number:04}" for number in range(players)], met)


def results_csv(games):
    return "\n".join(["winner,loser", *(f"p{won:04},p{lost:04}" for won, lost in games)]).encode()


def true_field_rates(strengths):
    chances = strengths[:, None] / (strengths[:, None] + strengths)
    return (chances.sum(axis=1) - 0.5) / (len(strengths) - 1)
