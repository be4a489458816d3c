"""Counts a game once in a table where each of its players has a row for it."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

from core.importers.players import Pairing
from core.importers.reading import SkipReason, Skips
from core.models import OPPOSITE

# Rows also mirror one another by chance, and far more often with no dates to tell them apart.
_MIRRORED_IF_DATED = 0.5
_MIRRORED_IF_UNDATED = 0.9
_TOO_MANY_FOR_CHANCE = 20


def once_each(
    pairings: Sequence[Pairing], skips: Skips, preferred: Collection[str] = ()
) -> Sequence[Pairing]:
    """Of two rows for one game, keeps the one whose `first` is preferred, or else the earlier."""
    keepers = {pairing.first for pairing in pairings}
    mutual = [pairing for pairing in pairings if pairing.second in keepers]
    mirrors = _mirrors(sorted(mutual, key=lambda pairing: pairing.first not in preferred))
    usual = _MIRRORED_IF_DATED if any(one.played for one in mutual) else _MIRRORED_IF_UNDATED
    return (
        _without(mirrors, pairings, skips) if 2 * len(mirrors) >= usual * len(mutual) else pairings
    )


def undoubled(pairings: Sequence[Pairing], skips: Skips) -> Sequence[Pairing]:
    """Two sides often swap places for a rematch, so here every row must have its mirror."""
    if len(pairings) < _TOO_MANY_FOR_CHANCE or not pairings[0].played:
        return pairings
    mirrors = _mirrors(pairings)
    return _without(mirrors, pairings, skips) if 2 * len(mirrors) == len(pairings) else pairings


def _mirrors(pairings: Sequence[Pairing]) -> set[int]:
    """The places of the rows that tell an earlier row's game from the other side."""
    awaited: Counter[tuple[object, ...]] = Counter()
    mirrors = set()
    for one in pairings:
        day = one.played.date() if isinstance(one.played, datetime) else one.played
        if awaited[view := (one.first, one.second, one.result, day)]:
            awaited[view] -= 1
            mirrors.add(one.place)
        else:
            awaited[one.second, one.first, one.result and OPPOSITE[one.result], day] += 1
    return mirrors


def _without(mirrors: set[int], pairings: Sequence[Pairing], skips: Skips) -> list[Pairing]:
    for place in sorted(mirrors):
        skips.add(SkipReason.REPEATED, place)
    return [pairing for pairing in pairings if pairing.place not in mirrors]
