"""Makes a site's game the same as its PGN or KIF would be, so that either knows the other."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import NamedTuple

from core.games.details import Field
from core.games.identity import traced
from core.games.model import Game, Games
from core.importers.pgn import read_pgn
from core.limits import MAX_DETAIL_LENGTH
from core.models import Result
from core.parsing.text import tidy

PGN_RESULTS = {Result.WIN: "1-0", Result.LOSS: "0-1", Result.DRAW: "1/2-1/2"}


class Finished(NamedTuple):
    game: Game
    ended_at: int


def pgn_tags(tags: Mapping[str, object]) -> str:
    values = {name: tidy(str(value)) for name, value in tags.items() if value is not None}
    plain = str.maketrans('"\\', "'/")
    return "".join(f'[{name} "{value.translate(plain)}"]\n' for name, value in values.items())


def utc_tags(moment: datetime) -> dict[str, str]:
    return {"UTCDate": f"{moment:%Y.%m.%d}", "UTCTime": f"{moment:%H:%M:%S}"}


def from_pgn(header: str) -> Game:
    [game] = read_pgn(header, count(1))
    return game


def seen_by(game: Game, *, first_player: bool, address: str) -> Game:
    """`address` tells it from other games, if its notation does not."""
    own = game if first_player else game.turned()
    details = {
        name: value[:MAX_DETAIL_LENGTH]
        for name, value in own.details.items()
        if name not in (Field.PLAYER, Field.OPPONENT_SIDE)
    }
    return replace(own, details=details, identity=own.identity or address)


def in_order(finished: Iterable[Finished]) -> tuple[Games, list[int]]:
    """Each game once, and when it ended."""
    unique = {one.game.identity: one for one in finished}
    ordered = sorted(unique.values(), key=lambda one: one.ended_at)
    return traced([one.game for one in ordered]), [one.ended_at for one in ordered]
