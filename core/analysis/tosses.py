"""How unevenly a coin, or a side that is given by chance, fell, and what that was worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from core.analysis.grouping import group_games
from core.games.details import Field
from core.games.model import Games
from core.games.roles import COINS, OWN_PICKS, THEIR_PICKS, first_fitting
from core.games.selection import Selection
from core.models import DrawRule
from core.parsing.names import side_key
from core.stats.beta import Prior
from core.stats.comparison import compare
from core.stats.estimate import estimate
from core.stats.evidence import pooled
from core.stats.intervals import Interval

_TOSSES = [*COINS, "(?:die|dice)(?:roll)?|ダイス|サイコロ|じゃんけん|ジャンケン"]
_DRAWN_SIDES = {"first", "second"}, {"white", "black"}  # home and away go by a schedule
_BEFORE_THE_TOSS = [*OWN_PICKS, *THEIR_PICKS, Field.OPPONENT, Field.PLAYER, Field.SEASON, Field.TAG]
_TERMS_SUMMED = 50_000  # of a tail. The rest are too small to matter, at any count that is allowed


@dataclass(frozen=True)
class Toss:
    value: str  # the rarer of the two
    count: int
    games: int
    log10_chance: float  # of so few, from a fair toss
    wins: float  # gained over an even split
    wins_interval: Interval


def tossed_detail(names: Sequence[str]) -> str:
    """Where there is a coin, its winner chooses the side, which is then not luck."""
    return first_fitting(names, _TOSSES) or Field.SIDE


def toss_of(
    games: Games, name: str, selection: Selection, prior: Prior, rule: DrawRule
) -> Toss | None:
    """None unless it has two values, and the games were chosen by nothing that it could sway."""
    groups = sorted(group_games(games, [name]).groups, key=lambda group: group.tally.games)
    if len(groups) != 2 or not all(
        first_fitting([term.name], _BEFORE_THE_TOSS) for term in selection.terms
    ):
        return None
    values = [str(group.levels[0]) for group in groups]
    if name == Field.SIDE and {*map(side_key, values)} not in _DRAWN_SIDES:
        return None
    rarer, commoner = (group.tally for group in groups)
    both = rarer + commoner
    a, b = pooled(*(estimate(tally, prior, draw_rule=rule) for tally in (rarer, commoner)))
    gap = compare(b.posterior, a.posterior)
    # The games that an even split would have given to the rarer value, less draws that don't count.
    moved = (0.5 - rarer.games / both.games) * sum(both.counted(rule))
    interval = Interval(*(moved * end for end in gap.interval))
    chance = _log10_at_most(rarer.games, both.games)
    return Toss(values[0], rarer.games, both.games, chance, moved * gap.difference, interval)


def _log10_at_most(count: int, tosses: int) -> float:
    counts = np.arange(max(count - _TERMS_SUMMED, 0), count + 1)
    orders = -math.log1p(tosses) - special.betaln(counts + 1, tosses - counts + 1)
    return float(special.logsumexp(orders) - tosses * math.log(2)) / math.log(10)
