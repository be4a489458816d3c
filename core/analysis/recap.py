"""Sums up an evening or a season: its path, its sides and decks, its matchups and its luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.analysis.grouping import GameGroup, group_games
from core.analysis.matchups import Axes, Margin, tabulate
from core.games.details import Field
from core.games.model import Games
from core.games.roles import COINS, OWN_PICKS, first_fitting
from core.models import DrawRule, Tally
from core.stats.arrays import Floats
from core.stats.beta import Beta, Prior
from core.stats.forecast import forecast_wins
from core.stats.goals import plausible

_MOST_DECKS = 3
_GAMES_FOR_A_USUAL_RATE = 20


@dataclass(frozen=True)
class Luck:
    """The wins, against what the player's other games would lead one to expect."""

    usual: float
    extra_wins: float
    chance: float  # of doing this well or better, or if it fell short, this badly or worse

    @classmethod
    def of(cls, wins: int, games: int, usual: Beta) -> Self:
        chances, extra = forecast_wins(usual, games).chances, wins - games * usual.mean
        tail = chances[wins:] if extra >= 0 else chances[: wins + 1]
        return cls(usual.mean, extra, math.fsum(tail))


@dataclass(frozen=True)
class Recap:
    ratings: Floats  # by game, from before the first. NaN where none is known
    net_wins: Floats  # likewise, starting from any totals
    sides: Sequence[GameGroup]
    coins: Sequence[GameGroup]
    decks: Sequence[GameGroup]  # the most played
    matchups: tuple[Margin, Margin] | None  # the best and the worst, as /matchups ranks them
    luck: Luck | None


def recap_columns(names: list[str]) -> list[str]:
    roles = first_fitting(names, COINS), first_fitting(names, OWN_PICKS)
    return [Field.RATING, Field.SIDE, *Axes.among(names, None, None).names, *filter(None, roles)]


def recap(games: Games, others: Tally, prior: Prior, rule: DrawRule, start: float) -> Recap:
    """`others` are the player's other games, and `start` is the rating before these, or NaN."""
    names, whole = list(games.details), rule.for_whole_games

    def groups(name: str | None) -> list[GameGroup]:
        return group_games(games, [name]).groups if name else []

    sides, coins = groups(Field.SIDE), groups(first_fitting(names, COINS))
    decks = sorted(groups(first_fitting(names, OWN_PICKS)), key=lambda one: -one.tally.games)
    tally = games.history.tally
    wins, losses = map(int, tally.counted(whole))
    luck = None
    if wins + losses and sum(others.counted(whole)) >= _GAMES_FOR_A_USUAL_RATE:
        luck = Luck.of(wins, wins + losses, prior.distribution.after(others, whole))
    steps = [(result == "W") - (result == "L") for result in games.results]
    return Recap(
        ratings=plausible(np.r_[start, games.numbers(Field.RATING)]),
        net_wins=np.cumsum([float(tally.wins - tally.losses - sum(steps)), *steps]),
        sides=sides if len(sides) <= 2 else [],
        coins=coins if len(coins) <= 2 else [],
        decks=decks[:_MOST_DECKS],
        matchups=_best_and_worst(games, prior, rule),
        luck=luck,
    )


def _best_and_worst(games: Games, prior: Prior, rule: DrawRule) -> tuple[Margin, Margin] | None:
    axes = Axes.among(list(games.details), None, None)
    table = tabulate(games, axes, rule, prior.beta) if axes.columns_are_opponents else None
    if not (table and table.threats):
        return None
    best, worst = table.threats[-1], table.threats[0]
    (won, lost), (won_too, lost_too) = best.tally.counted(rule), worst.tally.counted(rule)
    return (best, worst) if won * lost_too > won_too * lost else None
