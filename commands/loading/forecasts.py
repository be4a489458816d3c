"""Finds two players, loads what is known of them, and has their game forecast."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from commands.kit import SMALL, Context
from commands.loading.skills import packed_skills
from commands.loading.subjects import NoGamesError, load_games, load_recent
from commands.options.selecting import Asked
from commands.wording.phrases import record_label, tally_text
from core.errors import N_, ShoritsuError
from core.forecasts.forecasting import forecast, is_on_form, nothing_to_go_by
from core.forecasts.model import FORECAST_COLUMNS, Conditions, Forecast
from core.games.details import Field
from core.parsing.names import Roster
from core.parsing.notation import may_name_a_record
from core.players.finding import common_league, find_players
from core.players.model import LOWEST_LIKELY_RATING, Player, read_player
from core.ratings.skills import Skills

if TYPE_CHECKING:
    from core.store.transaction import Store

_LONGEST_COUNT = 6  # in digits


class CountsOrRatingsError(ShoritsuError):
    wording = (
        N_("{a} and {b} could be the wins in a head-to-head, or two ratings."),
        N_("For a head-to-head, give {a}-{b} and {b}-{a}. For ratings, R{a} and R{b}."),
    )


async def find_pair(
    ctx: Context, a: str, b: str, league: str | None = None, *, strangers: bool = False
) -> list[Player]:
    """Two figures alone need no look in the store."""
    players, counts = [read_player(a), read_player(b)], _as_counts(a, b)
    are_alike = (players[0].rating is None) == (players[1].rating is None)
    are_named = any(player.name for player in players) or any(map(may_name_a_record, (a, b)))
    if are_alike and not (league or counts or strangers or are_named):
        return players

    def read(store: Store) -> list[Player]:
        if counts and not (league or common_league(store, [a, b])):
            raise CountsOrRatingsError(a=counts[0], b=counts[1])
        return find_players(store, [a, b], league, strangers=strangers)

    return await ctx.read(read)


async def forecast_between(
    ctx: Context,
    a: str,
    b: str,
    conditions: Conditions,
    league: str | None = None,
) -> tuple[Forecast, str | None]:
    """Also a label for the league that it rests on."""
    first, second = await find_pair(ctx, a, b, league)
    if first.is_stranger or (second.is_stranger and not first.record):
        raise nothing_to_go_by(a, b)
    found = await forecast_for(ctx, first, await as_opponent(ctx, first, second, b), conditions)
    shared = first.league if first.league == second.league else None
    return found, record_label(ctx, shared) if shared else None


async def as_opponent(
    ctx: Context, player: Player, other: Player, typed: str, *, strangers: bool = False
) -> Player:
    """To one's own record, a name is first of all an opponent in it, whoever else has that name."""

    def read(store: Store) -> Player:
        assert player.record
        if spelling := store.vocabulary(player.record).holding(typed).get(Field.OPPONENT):
            return Player(spelling)
        if strangers or not other.is_stranger:
            return other
        met = store.games.recent_values(player.record, Field.OPPONENT)
        roster = Roster(Counter((name, "") for name in met), store.vocabulary(player.record).who)
        if person := roster.find(typed):
            return Player(roster.names[person])
        raise ShoritsuError(
            "No one opponent in {name} is called {opponent}.",
            "Give their rating or their record instead, as in 1800 or 30-12.",
            "Perhaps one of: {candidates}",
            name=player.name,
            opponent=typed,
            candidates=roster.likeliest(typed),
        )

    return await ctx.read(read) if player.record and not player.league else other


async def forecast_for(
    ctx: Context,
    first: Player,
    second: Player,
    conditions: Conditions,
    asked: Sequence[Asked] = (),
) -> Forecast:
    """`asked` chooses among the first player's saved games, and perhaps the second's."""
    if first.record or second.record:
        today = await ctx.read(lambda store: store.users.clock().today())
        conditions = replace(conditions, day=today)
    if first.league and first.league == second.league:
        packed = await packed_skills(ctx, first.league)
        return await ctx.run(_in_packed_league, first, second, conditions, packed)
    whole = Asked.of(ctx, None, None)
    own, other, *_rest = *asked, whole, whole
    size = max(first.record.size, SMALL) if first.record and is_on_form(first, second) else 0
    unnamed = not (first.name or first.record), not (second.name or second.record)
    first, second = (
        await loaded(ctx, first, own, whole=size > 0),
        await loaded(ctx, second, other),
    )
    return replace(await ctx.run(forecast, first, second, conditions, size=size), unnamed=unnamed)


async def loaded(ctx: Context, player: Player, asked: Asked, *, whole: bool = False) -> Player:
    """With a name to show, and any saved games."""
    if player.rating is not None:
        return replace(player, name=player.name or f"{player.rating:g}")
    if player.typed:
        return replace(player, name=player.name or tally_text(ctx.language, player.typed.tally))
    if not player.record:
        return player
    try:
        if whole:
            subject = await ctx.run(load_games, player, asked, _columns, size=player.record.size)
        else:
            subject = await load_recent(ctx, player, asked)
    except NoGamesError:  # the forecast says so
        return player
    name = player.name if player.league else subject.label or ""
    return replace(player, name=name, games=subject.games)


def _columns(_held: list[str]) -> Sequence[str]:
    return FORECAST_COLUMNS


def _in_packed_league(
    first: Player, second: Player, conditions: Conditions, packed: bytes
) -> Forecast:
    return forecast(first, second, conditions, Skills.unpack(packed))


def _as_counts(*typed: str) -> list[int]:
    """Two numbers, unless they can only be ratings."""
    counts = [int(one) for one in typed if one.isdecimal() and len(one) < _LONGEST_COUNT]
    return counts if len(counts) == len(typed) and min(counts) < LOWEST_LIKELY_RATING else []
