"""Makes a site's game the same as its PGN or KIF would be, so that either knows the other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple
from zlib import crc32

from pydantic import BaseModel

from core.games.details import RATED, Field
from core.games.identity import traced
from core.games.model import Game, Games
from core.importers.pgn import read_pgn
from core.limits import MAX_DETAIL_LENGTH
from core.models import Result
from core.parsing.text import tidy

PGN_RESULTS = {Result.WIN: "1-0", Result.LOSS: "0-1", Result.DRAW: "1/2-1/2"}

_MOST_UNREADABLE = 20  # if that is also most of a page, it is the format that has changed
_SKIPS_REMEMBERED = 1_000


class Finished(NamedTuple):
    game: Game
    ended_at: int


class NotTheirGameError(Exception):
    """A history can hold a game that names neither player as the account."""


class Sifter(BaseModel):
    """The part of a cursor that counts odd games, each once however often it is listed."""

    skipped: int = 0
    skipped_ids: list[int] = []  # checksums, of the latest

    def sift(
        self, listed: Sequence[dict[str, Any]], key: str, read: Callable[[Any], Finished | None]
    ) -> list[Finished]:
        """The games that count. `key` is the field that holds a game's id."""
        found, odd, unreadable = [], set(), 0
        for fields in listed:
            try:
                found.append(read(fields))
            except (NotTheirGameError, ValueError) as error:
                odd.add(crc32(ascii(fields.get(key, fields)).encode()))
                unreadable += isinstance(error, ValueError)
        if unreadable >= max(_MOST_UNREADABLE, len(listed) / 2):
            raise ValueError("skipping these would pass over the history")
        new = sorted(odd.difference(self.skipped_ids))
        self.skipped += len(new)
        self.skipped_ids = [*self.skipped_ids, *new][-_SKIPS_REMEMBERED:]
        return list(filter(None, found))


def seat_of(username: str, players: Sequence[str]) -> int:
    """0 if the account moved first, and else 1."""
    try:
        return [name.lower() for name in players].index(username.lower())
    except ValueError:
        raise NotTheirGameError from None


def pgn_tags(tags: Mapping[str, object]) -> str:
    values = {name: tidy(str(value)) for name, value in tags.items() if value is not None}
    plain = str.maketrans('"\\', "'/")
    return "".join(f'[{name} "{value.translate(plain)}"]\n' for name, value in values.items())


def utc_tags(moment: datetime) -> dict[str, str]:
    return {"UTCDate": f"{moment:%Y.%m.%d}", "UTCTime": f"{moment:%H:%M:%S}"}


def from_pgn(header: str) -> Game:
    [game] = read_pgn(header, count(1))
    return game


def seen_by(game: Game, *, first_player: bool, address: str, rated: bool | None) -> Game:
    """`address` tells it from other games, if its notation does not."""
    own = game if first_player else game.turned()
    details = {
        name: value[:MAX_DETAIL_LENGTH]
        for name, value in own.details.items()
        if name not in (Field.PLAYER, Field.OPPONENT_SIDE)
    }
    if rated is not None:
        details[RATED] = "yes" if rated else "no"
    return replace(own, details=details, identity=own.identity or address)


def in_order(finished: Iterable[Finished]) -> tuple[Games, list[int]]:
    """Each game once, and when it ended."""
    unique = {one.game.identity: one for one in finished}
    ordered = sorted(unique.values(), key=lambda one: one.ended_at)
    return traced([one.game for one in ordered]), [one.ended_at for one in ordered]
