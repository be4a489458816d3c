"""Simulated ladders whose true matchups are known, and how well the model recovers them."""

from dataclasses import dataclass

import numpy as np
from scipy import special, stats

from core.stats.matchups import MASS, against_field, chance_highest, draw_rates

DECKS, OPPONENTS, RECENT = 5, 12, 100
TAILS = [(1 - MASS) / 2, (1 + MASS) / 2]


def no_structure(random):
    return np.full((DECKS, OPPONENTS), random.normal(0.2, 0.3))


def additive(random):
    rows, columns = random.normal(0, 0.3, (DECKS, 1)), random.normal(0, 0.5, OPPONENTS)
    return no_structure(random) + rows + columns


def mixed(random):
    return additive(random) + random.normal(0, 0.4, (DECKS, OPPONENTS))


def rock_paper_scissors(random):
    """Every matchup is about 20%, 50% or 80%, which is nothing like the model's bell curves."""
    kinds = random.permutation(DECKS)[:, None] - random.permutation(OPPONENTS)
    return 1.4 * (kinds % 3 - 1) + random.normal(0, 0.1, (DECKS, 1))


TRUTHS = no_structure, additive, mixed, rock_paper_scissors


@dataclass(frozen=True)
class Grades:
    log_loss: float  # expected, on games still to be played
    separate_log_loss: float  # of a Beta(2, 2) posterior for each cell
    true_log_loss: float
    cell_coverage: float
    separate_coverage: float
    pick_coverage: float
    claimed_best: float  # the mean chance given to the first pick
    was_best: float
    sure: float  # how often that chance reached 95%


def grade(truth, games, logs, *, uneven=False):
    """If `uneven`, each deck was played against a field of its own."""
    random = np.random.default_rng(games)
    return Grades(*np.mean([_one_log(truth, games, uneven, random) for _ in range(logs)], axis=0))


def _one_log(truth, games, uneven, random):
    rates = special.expit(truth(random))
    used, field = (1 / np.arange(1, size + 1) for size in rates.shape)  # a few are most of it
    used, field = used / used.sum(), field / field.sum()
    often = used[:, None] * (random.dirichlet(8 * field, DECKS) if uneven else field)
    field = often.sum(axis=0)
    recent, older = (
        random.multinomial(count, often.ravel()).reshape(rates.shape)
        for count in (min(games, RECENT), max(games - RECENT, 0))
    )
    wins = random.binomial(recent + older, rates)
    losses = recent + older - wins

    draws, separate = draw_rates(wins, losses, 2), stats.beta(wins + 2, losses + 2)
    picks = against_field(draws, recent.sum(axis=0))
    first, true_picks = picks.mean(axis=0).argmax(), rates @ field
    claimed = chance_highest(picks)[first]

    def log_loss(said):
        return -np.sum(often * (rates * np.log(said) + (1 - rates) * np.log(1 - said)))

    def coverage(ends, true):
        return np.mean((ends[0] <= true) & (true <= ends[1]))

    best = np.isclose(true_picks, true_picks.max())
    return (
        *map(log_loss, (draws.mean(axis=0), separate.mean(), rates)),
        coverage(np.quantile(draws, TAILS, axis=0), rates),
        coverage(separate.interval(MASS), rates),
        coverage(np.quantile(picks, TAILS, axis=0), true_picks),
        claimed,
        best[first] / best.sum(),
        claimed >= 0.95,
    )
