"""Which of a server's own leagues a match belongs to, and what it did to that ladder."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from core.clock import unix_now
from core.errors import ShoritsuError
from core.games.details import SEATS, Field
from core.games.matches import Report, Swing
from core.games.model import Games
from core.games.selection import Selection
from core.models import Record
from core.parsing.periods import Season
from core.ratings.board import Listing
from core.ratings.entrants import Entrants
from core.ratings.skills import NEWCOMER, Skills
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store


def ladder_named(store: Store, typed: str | None) -> Record | None:
    """One of the server's own leagues. None if none is named, and the server has no default."""
    server = access.server_of(store.caller)
    if not typed:
        return store.ladders.here()
    league = store.records.called(typed, server) or store.records.find(typed)
    if league is None:
        raise ShoritsuError(
            "This server has no league called {name}.",
            "Leave {option[record]} out, or make one with {command[record create]}, "
            "{option[server]} and {option[league]}.",
            "Leagues: {leagues}",
            name=typed,
            leagues=[one.name for one in store.ladders.all()],
        )
    access.require_ladder(store.caller, league)
    return league


def usual_ladder(store: Store, typed: str | None, first_name: str) -> Record:
    """Like `ladder_named`, but it makes a league for a server that has no default."""
    return ladder_named(store, typed) or store.records.start_ladder(first_name)


def existing_ladder(store: Store, typed: str | None) -> Record:
    if league := ladder_named(store, typed):
        return league
    raise ShoritsuError(
        "This server has no default league yet.",
        "Report its first game with {command[match]}, or name a league in {option[record]}.",
    )


def current_table(store: Store, league: Record) -> Selection:
    """A ladder shows the season that is under way, if one has been started."""
    season = store.seasons.calendar(league).at(unix_now())
    return Selection(Season(season) if season and access.is_ladder(store.caller, league) else None)


def listing_of(store: Store, league: Record, table: Selection) -> Listing:
    """Whom a league ranks. Its earlier tables have the retired in their places."""
    names, season = store.ladders.unranked(league), None
    is_season = isinstance(table.period, Season) and not table.terms
    if is_season and access.is_ladder(store.caller, league):
        season = Entrants.of_league(store.games.load(league, table, SEATS))
    is_current = not table or table == current_table(store, league)
    return Listing([*filter(None, names)] if is_current else (), "" in names, season)


def up_to_the_end_of(season: Games, games: Games) -> Games:
    """Of all of a league's games, those that a season's last ratings rest on."""
    seasons = games.column(Field.SEASON)
    within = seasons.spread([one in season.column(Field.SEASON).texts for one in seasons.texts])
    return games.take(np.arange(np.flatnonzero([*within])[-1] + 1))


def swing_of(report: Report, packed_without: bytes | None, packed_with: bytes) -> Swing | None:
    """A league's first match has no ratings without it. There is no swing if it has since gone."""
    skills = Skills.unpack(packed_with)
    after = [one for one in _ratings(skills, report) if one is not None]
    if len(after) < len(report.players):
        return None
    if packed_without is None:
        return Swing(0.5, 0.5, [None] * len(after), after)
    without = replace(Skills.unpack(packed_without), who=skills.who)  # namesakes may have just met
    players, size = _numbers(without, report), len(report.team)
    game = without.contest(players[:size], players[size:]).game()
    return Swing(game.win, game.loss, _ratings(without, report), after)


def _numbers(skills: Skills, report: Report) -> list[int]:
    numbers = {skills.who(name): number for number, name in enumerate(skills.names)}
    return [numbers.get(skills.who(name), NEWCOMER) for name in report.players]


def _ratings(skills: Skills, report: Report) -> list[float | None]:
    ratings = skills.ratings()[-1, :, 0].tolist()
    return [None if one == NEWCOMER else ratings[one] for one in _numbers(skills, report)]
