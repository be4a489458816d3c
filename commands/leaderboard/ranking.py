"""What was asked, and the ranking that answers it. `rank` runs in a worker."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from core.errors import ShoritsuError
from core.games.selection import Selection
from core.models import DrawRule
from core.parsing.names import Roster, name_key, person_key
from core.parsing.periods import NoSeasonError
from core.ratings.board import Board, Place, rank_by_rate, rank_by_strength
from core.ratings.entrants import Entrants
from core.records.exports import guarded

Method = Literal["rate", "strength"]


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
    selection: Selection
    label: str | None
    notes: Sequence[str]


@contextmanager
def seasons_of_a_group() -> Iterator[None]:
    """The usual advice on a missing season is for one's own record."""
    try:
        yield
    except NoSeasonError:
        raise ShoritsuError(
            "None of these games belongs to such a season.",
            "Give days in {option[period]}, such as this year, or leave it out.",
        ) from None


def rank(
    field: Entrants, request: Request, look_up: Callable[[str], int | None] | None = None
) -> Ranking:
    """`look_up` knows other ways of naming a player than the field's own."""
    playing = {
        name: player
        for player, name in enumerate(field.names)
        if any(field.tallies[player].counted(request.draws))
    }
    players = []
    for typed in request.named:
        known = look_up(typed) if look_up else None
        players.append(
            known if known is not None and known in playing.values() else _find(typed, playing)
        )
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


def _find(typed: str, playing: dict[str, int]) -> int:
    # The names are already those of different people.
    for key in (person_key, name_key):
        roster = Roster(Counter((name, "") for name in playing), key)
        if len(roster.games) == len(playing):
            break
    if (person := roster.find(typed)) is None:
        raise ShoritsuError(
            "No one player on this leaderboard is called {name}.",
            "Spell the name as the leaderboard does.",
            "Perhaps one of: {candidates}",
            name=typed,
            candidates=roster.likeliest(typed),
        )
    return playing[roster.names[person]]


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
