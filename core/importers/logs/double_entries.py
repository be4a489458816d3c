"""Counts a game once in a table where each of its players has a row for it."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

from core.games.details import Field
from core.games.model import Game
from core.importers.reading import SkipReason, Skips
from core.models import OPPOSITE

# Rows also mirror one another by chance, and far more often with no dates to tell them apart.
_MIRRORED_IF_DATED = 0.5
_MIRRORED_IF_UNDATED = 0.9
_TOO_MANY_FOR_CHANCE = 20


def once_each(
    games: Sequence[Game], skips: Skips, preferred: Collection[str] = ()
) -> Sequence[Game]:
    """Of two rows for one game, keeps the one whose player is preferred, or else the earlier."""
    keepers = {game[Field.PLAYER] for game in games}
    mutual = [game for game in games if game[Field.OPPONENT] in keepers]
    mirrors = _mirrors(sorted(mutual, key=lambda game: game[Field.PLAYER] not in preferred))
    usual = _MIRRORED_IF_DATED if any(one.played for one in mutual) else _MIRRORED_IF_UNDATED
    return _without(mirrors, games, skips) if 2 * len(mirrors) >= usual * len(mutual) else games


def undoubled(games: Sequence[Game], skips: Skips) -> Sequence[Game]:
    """Two sides often swap places for a rematch, so here every row must have its mirror."""
    if len(games) < _TOO_MANY_FOR_CHANCE or not games[0].played:
        return games
    mirrors = _mirrors(games)
    return _without(mirrors, games, skips) if 2 * len(mirrors) == len(games) else games


def _mirrors(games: Sequence[Game]) -> set[int]:
    """The places of the rows that tell an earlier row's game from the other side."""
    awaited: Counter[tuple[object, ...]] = Counter()
    mirrors = set()
    for one in games:
        day = one.played.date() if isinstance(one.played, datetime) else one.played
        if awaited[view := (*one.players, one.result, day)]:
            awaited[view] -= 1
            mirrors.add(one.place)
        else:
            awaited[*one.players[::-1], one.result and OPPOSITE[one.result], day] += 1
    return mirrors


def _without(mirrors: set[int], games: Sequence[Game], skips: Skips) -> list[Game]:
    for place in sorted(mirrors):
        skips.add(SkipReason.REPEATED, place)
    return [game for game in games if game.place not in mirrors]
