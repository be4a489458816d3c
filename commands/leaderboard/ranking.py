"""What was asked, and the ranking that answers it. `rank` runs in a worker."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from core.errors import ShoritsuError
from core.models import DrawRule
from core.parsing.periods import Period
from core.ratings.board import Board, Place, rank_by_rate, rank_by_strength
from core.ratings.entrants import Entrants, name_key
from core.records.exports import guarded

Method = Literal["rate", "strength"]

_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class Request:
    method: Method
    draws: DrawRule
    page: int | None = None  # by default the first, or else the first named player's
    named: tuple[str, ...] = ()  # a player to pick out, and perhaps an opponent
    export: bool = False


@dataclass(frozen=True)
class Ranking:
    board: Board
    named: Sequence[Place]
    table: bytes | None  # all of it as CSV, if that was asked for


@dataclass(frozen=True)
class Source:
    """A ranking, with words for where its games came from."""

    ranking: Ranking
    period: Period | None
    label: str | None
    notes: Sequence[str]


def rank(
    field: Entrants, request: Request, look_up: Callable[[str], int | None] | None = None
) -> Ranking:
    """`look_up` knows other ways of naming a player than the field's own."""
    playing = {
        name_key(name): player
        for player, name in enumerate(field.names)
        if any(field.tallies[player].counted(request.draws))
    }
    players = []
    for typed in request.named:
        known = look_up(typed) if look_up else None
        if known is None or known not in playing.values():
            known = _find(typed, playing, field)
        players.append(known)
    if len(set(players)) < len(players):
        raise ShoritsuError(
            "Both names mean {name}.",
            "Name someone else as {option[opponent]}.",
            name=field.names[players[0]],
        )

    if request.method == "strength":
        board = rank_by_strength(field, request.draws, players)
    else:
        board = rank_by_rate(field, request.draws)
    places = [place for player in players for place in board.places if place.player == player]
    return Ranking(board, places, _as_csv(board) if request.export else None)


def _find(typed: str, playing: dict[str, int], field: Entrants) -> int:
    wanted = name_key(typed)
    partial = [wanted] if wanted in playing else [key for key in playing if wanted in key]
    if len(partial) == 1:
        return playing[partial[0]]
    likely = dict.fromkeys([*partial, *get_close_matches(wanted, playing)] or playing)
    raise ShoritsuError(
        "No one player on this leaderboard is called {name}.",
        "Spell the name as the leaderboard does.",
        "Perhaps one of: {candidates}",
        name=typed,
        candidates=[field.names[playing[key]] for key in likely][:_MOST_SUGGESTED],
    )


def _as_csv(board: Board) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    counts, rates = ("wins", "losses", "draws"), ("raw", "estimate", "low", "high", "p_best")
    writer.writerow(["rank", "name", *counts, *rates])
    for place in board.places:
        tally = place.tally.wins, place.tally.losses, place.tally.draws
        shares = place.raw, place.estimate, *place.interval, place.chance_best
        writer.writerow([place.rank, guarded(place.name), *tally, *(f"{x:.10g}" for x in shares)])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Japanese Excel assumes CP932
