"""The one resolver: which saved record or league player a typed name stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from core.errors import ShoritsuError
from core.games.details import SEATS
from core.models import Record
from core.parsing.names import (
    MENTION,
    Roster,
    find_name,
    mention_of,
    name_key,
    nearest,
    pair_in,
    person_key,
    spelling_key,
)
from core.parsing.notation import may_name_a_record, tosses_in
from core.players.model import Player, as_entrant, find_team, read_name, read_player
from core.ratings.errors import MAX_RATED_PLAYERS
from core.records.references import full_name, parse_reference, visible_name

if TYPE_CHECKING:
    from core.store.transaction import Store


def find_player(store: Store, typed: str) -> Player:
    """A saved record comes first, then a league's player, and then what the text itself says."""
    return _or_tosses(_find_player(store, typed))


def _or_tosses(player: Player) -> Player:
    """`HHTH` may be a name, so it is a coin's record only once nobody is found to have it."""
    tosses = tosses_in(player.name) if player.is_stranger else None
    return Player(typed=tosses) if tosses else player


def _find_player(store: Store, typed: str, *, as_a_name: bool = False) -> Player:
    player = read_name(typed) if as_a_name else read_player(typed)
    if player.typed and not (player.name or may_name_a_record(typed)):
        return player
    if record := store.records.find(typed):
        return Player(record.name, record=record)
    reference = parse_reference(typed)
    name, leagues = typed, visible_leagues(store) if player.name else []
    if reference.user_id is not None:  # a mention may be followed by the name of a league
        name, wanted = mention_of(reference.user_id), parse_reference(reference.key)
        leagues = [*filter(wanted.fits, leagues)]
    if playing := [league for league in leagues if plays_in(store, league, name)]:
        return in_league(store, usual_league(store, playing), name)
    return player


def find_players(
    store: Store, typed: Sequence[str], league: str | None = None, *, strangers: bool = False
) -> list[Player]:
    """Players who are to be set against each other. A league that they all play in comes first.

    Part of a name is enough there. With `strangers`, it is no error if nobody knows any of them,
    so letters alone are always a name.
    """
    if found := named_league(store, league) if league else common_league(store, typed):
        return [in_league(store, found, name) for name in typed]
    players = [_find_player(store, one, as_a_name=strangers) for one in typed]
    with_tosses = players if strangers else list(map(_or_tosses, players))
    leagues = [player.league for player in players if player.league]
    if any(player.is_stranger for player in players) and all(
        player.is_stranger or player.league for player in players
    ):
        try:
            if among := leagues or visible_leagues(store):
                return [in_league(store, usual_league(store, among), name) for name in typed]
        except ShoritsuError:
            if with_tosses == players and (leagues or not strangers):
                raise
    return with_tosses


def find_entrants(store: Store, typed: Sequence[str], league: str | None = None) -> list[Player]:
    """Any number of players, of any kinds. One whom nobody knows stays a stranger.

    The league is the one that they all play in, or else the one that has the most of them.
    """
    chosen = named_league(store, league) if league else common_league(store, typed)
    players = [as_entrant(find_player(store, one), one) for one in typed]
    leagues = [player.league for player in players if player.league]
    chosen = chosen or max(leagues, key=leagues.count, default=None)
    if chosen is None and all(player.is_stranger for player in players):
        with suppress(ShoritsuError):
            chosen = usual_league(store, visible_leagues(store))
    for at, name in enumerate(typed):
        if chosen and (players[at].is_stranger or plays_in(store, chosen, name)):
            with suppress(ShoritsuError):
                players[at] = in_league(store, chosen, name)
    return players


def visible_leagues(store: Store) -> list[Record]:
    return [record for record in store.records.visible() if record.league]


def common_league(store: Store, names: Sequence[str]) -> Record | None:
    leagues = visible_leagues(store)
    common = [one for one in leagues if all(plays_in(store, one, name) for name in names)]
    return usual_league(store, common) if common else None


def named_league(store: Store, typed: str) -> Record:
    record = store.records.named(typed)
    if not record.league:
        raise ShoritsuError(
            "{name} holds one player's games, so it is not a league.",
            "Leave {option[record]} out, or make a league with {command[record import]} "
            "and {option[league]}.",
            "Leagues: {leagues}",
            name=full_name(store.caller, record),
            leagues=[full_name(store.caller, league) for league in visible_leagues(store)],
        )
    return record


def usual_league(store: Store, leagues: Sequence[Record]) -> Record:
    """Of these: the server's ladder, the caller's default, or the only one here or anywhere."""
    preferred = [one for one in (*store.ladders.all(), store.records.default()) if one in leagues]
    for chosen in (preferred[:1], [one for one in leagues if one.share], leagues):
        if len({*chosen}) == 1 and chosen[0]:
            return chosen[0]
    raise ShoritsuError(
        "I don't know which league's games to go by.",
        "Name a league in {option[record]}.",
        "Leagues: {leagues}",
        leagues=[full_name(store.caller, league) for league in leagues],
    )


def plays_in(store: Store, league: Record, name: str) -> bool:
    """Whether a player, or each of a pair, is in any of its games."""
    name = _as_linked(store, league, name)
    return _is_seated(store, league, name) or all(
        _is_seated(store, league, one) for one in pair_in(name) or [name]
    )


def spelt_for(store: Store, league: Record, typed: str) -> str | None:
    """How the league spells a name that is to go in a game. None if it is new, or has a new rank.

    That stays as it was typed, since the game may be the one that shows it to be a namesake's.
    """
    vocabulary, spelling = store.vocabulary(league), spelling_key(typed)
    is_bare, known = spelling == person_key(typed), vocabulary.spellings(typed)
    found = find_name(typed, known, spelling_key) or (known[0] if known and is_bare else None)
    if not found and spelling in vocabulary.who and vocabulary.member_for(())(typed) == typed:
        raise ShoritsuError(
            "More than one player in {league} is called {name}.",
            "Add the rank or the rating that tells them apart.",
            "Perhaps one of: {candidates}",
            league=league.name,
            name=typed,
            candidates=nearest(typed, [*_roster_of(store, league).names.values()]),
        )
    return found


def typed_name(store: Store, league: Record, typed: str) -> str:
    """A member's mention, or a guest's name as the league already spells it."""
    name = visible_name(typed)
    if (mention := MENTION.fullmatch(name)) and "&" not in name:
        return mention_of(int(mention["id"]))
    if spelling := spelt_for(store, league, name):
        return spelling
    if MENTION.search(name) or name.startswith(("@", "＠")) or pair_in(name):
        raise ShoritsuError(
            "{name} is not one member, or one guest's name.",
            "Type @ and pick a member from the list, or write a guest's name without it. "
            "For doubles, use {option[partner]} and {option[opponent2]}.",
            name=name,
        )
    return name


def _as_linked(store: Store, league: Record, typed: str) -> str:
    """A name that a manager has linked goes on meaning that member, also in a pair."""
    names = dict(zip(SEATS, pair_in(typed) or [typed], strict=False))
    linked = store.vocabulary(league).as_linked(names)
    return typed if linked == names else "/".join(linked.values())


def _is_seated(store: Store, league: Record, name: str) -> bool:
    return not store.vocabulary(league).holding(name).keys().isdisjoint(SEATS)


def in_league(store: Store, league: Record, typed: str) -> Player:
    """The player or the pair whom a name, or part of one, means there."""
    vocabulary, typed = store.vocabulary(league), _as_linked(store, league, typed)
    held = vocabulary.holding(typed)
    team = [find_name(typed, held.values(), name_key) or typed]
    if held.keys().isdisjoint(SEATS):
        roster = _roster_of(store, league)
        games = {roster.names[one]: uses for one, uses in roster.games.items()}
        team = find_team(typed, games, vocabulary.who)
    return Player("/".join(team), record=league, team=tuple(team))


def _roster_of(store: Store, league: Record) -> Roster:
    vocabulary = store.vocabulary(league)
    values = (vocabulary.values(seat, MAX_RATED_PLAYERS) for seat in SEATS)
    return Roster(Counter((name, "") for names in values for name in names), vocabulary.who)
