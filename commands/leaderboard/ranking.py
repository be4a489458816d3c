"""What was asked, and the ranking that answers it. `rank` runs in a worker."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from commands.leaderboard.grading import Graded, grade_games
from commands.options.selecting import Asked
from core.errors import ShoritsuError
from core.forecasts.forecasting import forecast
from core.forecasts.model import Conditions, Doubt, Forecast
from core.games.details import Field
from core.games.exports import csv_file, guarded
from core.games.model import Games, from_iso
from core.games.selection import EVERYTHING, Selection
from core.models import DrawRule
from core.parsing.names import Namesakes
from core.parsing.periods import LastGames, NoSeasonError
from core.players.model import Player, find_among, same_player
from core.ratings.board import (
    EVERYONE,
    Board,
    Drifting,
    Listing,
    Matchup,
    Place,
    Sampling,
    rank_by_form,
    rank_by_rate,
    rank_by_strength,
)
from core.ratings.entrants import Entrants
from core.ratings.fixtures import League
from core.ratings.skills import Skills

Method = Literal["rate", "strength", "form"]


@dataclass(frozen=True)
class Request:
    method: Method
    draws: DrawRule
    page: int | None = None  # by default the first, or else the first named player's
    named: tuple[str, ...] = ()  # a player to pick out, and perhaps an opponent
    export: bool = False
    graded: Asked | None = (
        None  # the period whose forecasts are to be graded, in place of a ranking
    )


@dataclass(frozen=True)
class Ranking:
    board: Board
    named: Sequence[Place]
    table: bytes | None  # all of it as CSV, if that was asked for
    days: int = 0  # from the first game to the last, where it was looked at
    matchup: Matchup | None = None  # if two were named
    doubts: Sequence[tuple[Doubt, int]] = ()

    def with_forecast(self, found: Forecast) -> "Ranking":
        matchup = Matchup(found.game.win, found.game.interval, found.head_to_head)
        return replace(self, matchup=matchup, doubts=found.doubts)


@dataclass(frozen=True)
class Source:
    """A ranking, with words for where its games came from."""

    found: Ranking | Graded
    selection: Selection = EVERYTHING
    label: str | None = None
    notes: Sequence[str] = ()  # what was left out
    details: Sequence[str] = ()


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


def rank_games(
    games: Games, selection: Selection, request: Request, listing: Listing = EVERYONE
) -> Ranking | Graded:
    """A league's games, which are those that `selection` chose."""
    if request.graded:
        with seasons_of_a_group():
            return grade_games(games, request.graded, export=request.export)
    if request.method == "form":
        return rank_skills(Skills.of(League.of(games)), request, listing)
    period = selection.period
    last = period.count if isinstance(period, LastGames) and request.method == "rate" else None
    ranking = rank(Entrants.of_league(games, last), request, listing=listing)
    return replace(ranking, days=days_spanned([games]))


def rank(
    field: Entrants,
    request: Request,
    look_up: Callable[[str], int | None] | None = None,
    listing: Listing = EVERYONE,
) -> Ranking:
    """`look_up` knows other ways of naming a player than the field's own."""
    games = {
        name: tally.games
        for name, tally in zip(field.names, field.tallies, strict=True)
        if any(tally.counted(request.draws))
    }
    players = _named(field.names, games, field.who, request, look_up)
    without = listing.kept_off(field).keys() - players
    if request.method == "strength":
        return _ranking(rank_by_strength(field, request.draws, players, without), players, request)
    return _ranking(rank_by_rate(field, request.draws, without), players, request)


def rank_skills(
    skills: Skills, request: Request, listing: Listing, since: date | None = None
) -> Ranking:
    players = _named(skills.names, skills.games_by_name(), skills.who, request)
    ranking = _ranking(rank_by_form(skills, since, listing, players), players, request)
    if len(players) < 2:
        return ranking
    first, second = (Player(skills.names[player]) for player in players)
    return ranking.with_forecast(forecast(first, second, Conditions(), skills))


def days_spanned(books: Iterable[Games]) -> int:
    dates = [text for games in books for text in games.column(Field.DATE).texts if text]
    return (from_iso(max(dates)) - from_iso(min(dates))).days if dates else 0


def _named(
    names: Sequence[str],
    games: Mapping[str, int],
    who: Namesakes,
    request: Request,
    look_up: Callable[[str], int | None] | None = None,
) -> list[int]:
    players = []
    for typed in request.named:
        known = look_up(typed) if look_up else None
        if known is None or names[known] not in games:
            known = names.index(find_among(typed, games, who))
        players.append(known)
    if len(set(players)) < len(players):
        raise same_player(names[players[0]])
    return players


def _ranking(board: Board, players: Sequence[int], request: Request) -> Ranking:
    places = [place for player in players for place in board.places if place.player == player]
    matchup = board.fit.matchup if isinstance(board.fit, Sampling) else None
    return Ranking(board, places, _as_csv(board) if request.export else None, matchup=matchup)


def _as_csv(board: Board) -> bytes:
    drifting = isinstance(board.fit, Drifting)

    def row(place: Place) -> list[object]:
        tally = place.tally.wins, place.tally.losses, place.tally.draws
        figures = place.raw, place.estimate, *place.interval, place.chance_best
        form = (place.last_played, int(place.away == "idle")) if drifting else ()
        return [place.rank, guarded(place.name), *tally, *(f"{x:.10g}" for x in figures), *form]

    counts, rates = ("wins", "losses", "draws"), ("raw", "estimate", "low", "high", "p_best")
    headers = ["rank", "name", *counts, *rates, *(("last_played", "idle") if drifting else ())]
    return csv_file(headers, map(row, board.places))
