"""Simulated evenings of one player, and teams of several, whose true chances are known."""

import numpy as np
from scipy import special

from core.analysis.habits import with_habits
from core.analysis.splits import split_record
from core.games.model import Games
from core.models import DrawRule
from core.stats.beta import Prior
from core.stats.evidence import Certainty, weigh
from core.stats.matchups import against_field, chance_highest, draw_rates

MONDAY = 1_735_516_800  # 30 December 2024, at midnight


def steady(rate):
    return lambda _so_far, _hour, _weekday: rate


def evenings(seed, count, chance, stops):
    """`chance` is given the sitting's results so far, the hour and the weekday."""
    random, results, times, day = np.random.default_rng(seed), "", [], 0
    while len(results) < count:
        so_far, day = "", day + int(random.integers(1, 3))
        seconds = int(random.uniform(19, 23) * 3_600)
        while not (so_far and stops(so_far, random)):
            so_far += "LW"[random.random() < chance(so_far, seconds // 3_600, day % 7)]
            times.append(MONDAY + day * 86_400 + seconds)
            seconds += int(random.integers(600, 1_200))
        results += so_far
    return Games(results, played=times)


def at_random(_so_far, random):
    return random.random() < 1 / 8


def after_a_loss(so_far, _random):
    return so_far.endswith("L")


def half_the_time_after_a_loss(so_far, random):
    return so_far.endswith("L") and random.random() < 0.5


def after_two_losses(so_far, _random):
    return so_far.endswith("LL")


def gets_a_verdict(games, by):
    """Whether /compare would say probably or clearly, mark a group, or say that groups differ."""
    split = split_record(with_habits(games, [by]), [by], Prior(), DrawRule.IGNORE, 1, 2)
    if split is None:
        return False
    if split.count > 2:
        return bool(split.standouts or split.nearest.groups_differ)
    return weigh(*(part.estimate for part in split.shown)).certainty is not Certainty.CANT_TELL


def team_verdicts(seed, loyalty, pilot_edge, deck_edge):
    """Six pilots play 150 games each with four decks against eight. Pilot 0 has `pilot_edge` in log
    odds and plays deck 0, which has `deck_edge`, with chance `loyalty`. The others seldom do.

    Gives deck 0's error, whether its interval holds, and its chance of being best. First by
    pilot, and then with the pilots' games simply added up.
    """
    random = np.random.default_rng(seed)
    pilots = np.r_[pilot_edge, random.normal(0, 0.2, 5)]
    cells = np.array([deck_edge, 0, 0, 0])[:, None] + random.normal(0, 0.4, 8)
    first = np.r_[loyalty, [(1 - loyalty) / 2] * 5]
    decks = np.c_[first, np.tile((1 - first) / 3, (3, 1)).T]
    games = random.multinomial(150, np.repeat(decks, 8, axis=1) / 8).reshape(6, 4, 8)
    wins = random.binomial(games, special.expit(pilots[:, None, None] + cells))
    true = special.expit(pilots[:, None, None] + cells).mean(axis=(0, 2))

    def graded(won, played):
        picks = against_field(
            draw_rates(1.0 * won, 1.0 * played - won, 2), played.reshape(-1, 8).sum(0)
        )
        low, high = np.quantile(picks[:, 0], [0.025, 0.975])
        return picks[:, 0].mean() - true[0], low <= true[0] <= high, chance_highest(picks)[0]

    return graded(wins, games), graded(wins.sum(axis=0), games.sum(axis=0))
