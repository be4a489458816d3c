"""Finds a stored league, its players, and its ratings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from commands.kit import Context
from commands.options.suggestions import matching, recent_values
from commands.wording.phrases import record_label
from core.errors import ShoritsuError
from core.games.details import Field
from core.models import Record
from core.parsing.names import Roster, name_key, pair_in, person_key
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store


def visible_leagues(store: Store) -> list[Record]:
    return [record for record in store.records.visible() if record.league]


def named_league(ctx: Context, store: Store, typed: str) -> Record:
    record = store.records.named(typed)
    if not record.league:
        raise ShoritsuError(
            "{name} holds one player's games, so it is not a league.",
            "Leave {option[record]} out, or make a league with {command[record import]} "
            "and {option[league]}.",
            "Leagues: {leagues}",
            name=record_label(ctx, record),
            leagues=[record_label(ctx, league) for league in visible_leagues(store)],
        )
    return record


def likeliest_league(ctx: Context, store: Store, leagues: Sequence[Record]) -> Record:
    """The only one of these, or the caller's default, or the server's ladder."""
    if len(leagues) == 1:
        return leagues[0]
    for usual in (store.records.default(), *store.ladders.all()):
        if usual and usual in leagues:
            return usual
    raise ShoritsuError(
        "I don't know which league's games to go by.",
        "Name a league in {option[record]}, or attach its results in {option[file]}.",
        "Leagues: {leagues}",
        leagues=[record_label(ctx, league) for league in leagues],
    )


def ladder_named(ctx: Context, store: Store, typed: str | None) -> Record | None:
    """One of the server's own leagues. None if none is named, and the server has none."""
    server = access.server_of(ctx.caller)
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
    access.require_ladder(ctx.caller, league)
    return league


def usual_ladder(ctx: Context, store: Store, typed: str | None) -> Record:
    """Like `ladder_named`, but it makes a server's first league."""
    _ = ctx.language
    return ladder_named(ctx, store, typed) or store.records.start_ladder(_("club"))


def no_matches_yet() -> ShoritsuError:
    return ShoritsuError(
        "This server has no league yet.", "Report its first game with {command[match]}."
    )


def two_sources() -> ShoritsuError:
    return ShoritsuError(
        "You gave both a file and a league, and I can't tell which to use.",
        "Leave out {option[file]} or {option[record]}.",
    )


def plays_in(store: Store, league: Record, name: str) -> bool:
    """`name` may be a pair's."""
    is_seated = partial(store.ladders.seats, league)
    return is_seated(name) or all(map(is_seated, pair_in(name) or [name]))


def find_player(typed: str, games: Mapping[str, int]) -> str:
    """`games` has how many each has played, and its names are those of different people."""
    for key in (person_key, name_key):
        roster = Roster(Counter({(name, ""): count for name, count in games.items()}), key)
        if len(roster.games) == len(games):
            break
    if (person := roster.find(typed)) is None:
        raise ShoritsuError(
            "No one player in these games is called {name}.",
            "Spell the name as the leaderboard does.",
            "Perhaps one of: {candidates}",
            name=typed,
            candidates=roster.likeliest(typed),
        )
    return roster.names[person]


def find_team(typed: str, games: Mapping[str, int]) -> list[str]:
    """One player, or a pair such as `Aki/Ben`, unless someone has that whole name."""
    pair = pair_in(typed)
    if pair is None or any(name_key(typed) in name_key(name) for name in games):
        return [find_player(typed, games)]
    return [find_player(name, games) for name in pair]


async def suggest_leagues(ctx: Context, typed: str) -> list[str]:
    leagues = await ctx.read(visible_leagues)
    return matching((record_label(ctx, league) for league in leagues), typed)


async def suggest_ladders(ctx: Context, typed: str) -> list[str]:
    leagues = await ctx.read(lambda store: store.ladders.all())
    return matching((record_label(ctx, league) for league in leagues), typed)


def players_of(store: Store, leagues: Sequence[Record]) -> list[str]:
    """Each league's most recent first."""
    return [name for league in leagues for name in recent_values(store, league, Field.PLAYER)]
