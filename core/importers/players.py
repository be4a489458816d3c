"""Sorts out who played: whose games to take, which names are one person's, and who is a pair."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from itertools import chain, combinations, islice

from core.errors import N_
from core.games.details import PARTNERS, PLAYERS, SEATS, Field, named_twice, with_both_sides
from core.games.model import Game
from core.games.packing import GameRows
from core.importers.errors import EmptyFileError
from core.importers.forfeits import WHY_UNPLAYED, why_no_result
from core.importers.questions import WHO, Offer, Question
from core.importers.reading import SkipReason, Skips
from core.models import OPPOSITE
from core.parsing.names import (
    Aliases,
    Namesakes,
    Roster,
    name_key,
    one_slip_apart,
    pair_in,
    without_honours,
)
from core.parsing.text import fold

_NEARLY_ALL = 0.9
_NAMES_OFFERED, _PAIRS_OFFERED, _FEW_GAMES = 50, 3, 3
_WHO = N_("Which player are you?")
_NOT_KEPT: dict[str, str] = dict.fromkeys((Field.PLAYER, Field.OPPONENT_SIDE), "")
# Rows also mirror one another by chance, and far more often with no dates to tell them apart.
_MIRRORED_IF_DATED = 0.5
_MIRRORED_IF_UNDATED = 0.9
_TOO_MANY_FOR_CHANCE = 20


def between_two(listed: Iterable[Game], skips: Skips, *, unplayed: bool = False) -> list[Game]:
    """A league's games: those that two different players finished, and perhaps `unplayed` ones."""
    games = []
    for game in listed:
        if game.result is None and game[WHY_UNPLAYED]:
            skips.add(why_no_result(game), game.place)
        elif not all(game.players):
            skips.add(SkipReason.NOT_A_GAME, game.place)
        elif named_twice(chain(*game.teams)):
            skips.add(SkipReason.AGAINST_SELF, game.place)
        elif game.result is None and not unplayed:
            skips.add(SkipReason.NO_RESULT, game.place)
        else:
            details = with_both_sides(game.details)
            complete = details is game.details and all(details.values())  # so it needs no copy
            games.append(game if complete else game.with_details(details))
    return games


def games_of(listed: Iterable[Game], player: str | None, skips: Skips) -> tuple[str, list[Game]]:
    """The player's name as the file spells it, and their games in the order given.

    With no `player`, it is the one who is in nearly every game. Games that are left out are
    counted in `skips`.
    """
    listed = list(listed)
    if not listed:
        raise EmptyFileError
    name, spellings = identify(meetings_in(listed), player)
    games = []
    for game in listed:
        is_first, is_second = (not spellings.isdisjoint(team) for team in game.teams)
        if not (is_first or is_second):
            skips.add(SkipReason.OTHER_PLAYERS, game.place)
        elif is_first and is_second:
            skips.add(SkipReason.AGAINST_SELF, game.place)
        elif game.result is None:
            skips.add(why_no_result(game), game.place)
        else:
            own = game if is_first else game.turned()
            if own[Field.PARTNER] in spellings:
                own = own.with_details({Field.PARTNER: own[Field.PLAYER]})
            games.append(own.with_details(_NOT_KEPT))
    return name, games


def meetings_in(games: Sequence[Game]) -> Counter[tuple[str, str]]:
    """How often each two names met. In doubles, the partners meet each other."""
    if isinstance(games, GameRows):
        return meetings_by(lambda seat: games.details.get(seat) or [""] * len(games))
    return meetings_by(lambda seat: [game.details.get(seat, "") for game in games])


def meetings_by(names_in: Callable[[str], Iterable[str]]) -> Counter[tuple[str, str]]:
    """The same, given the name in a seat for every game."""
    players, partners = (
        zip(names_in(own), names_in(other), strict=True) for own, other in (PLAYERS, PARTNERS)
    )
    meetings = Counter(chain(players, filter(all, partners)))
    if any(any(names_in(seat)) for seat in PARTNERS):  # the rest were together, but add no games
        for seats in combinations(SEATS, 2):
            meetings.update(dict.fromkeys(filter(all, zip(*map(names_in, seats), strict=True)), 0))
    return meetings


class _Seeded(Namesakes):
    """In one player's file, the 2 of `Alex (2)` is a seed, unless that Alex meets another."""

    _key = staticmethod(lru_cache(2**14)(lambda name: name_key(without_honours(fold(name)))))


def identify(meetings: Counter[tuple[str, str]], player: str | None) -> tuple[str, set[str]]:
    """The player's usual name and all its spellings, given how often each two names met."""
    roster = Roster(meetings, _Seeded.of(meetings))
    least = _NEARLY_ALL * (meetings.total() - meetings["", ""])
    usual = [person for person, games in roster.games.items() if games >= least]
    person = roster.find(player) if player else usual[0] if len(usual) == 1 else None
    if not roster.games:
        raise EmptyFileError
    if person is None:
        nobody = N_("Nobody in that file is called {name}.")
        doubt = nobody if player else N_("I can't tell whose games to take from that file.")
        raise Question(doubt, _WHO, choices=_players(roster, player or ""), name=player)
    return roster.names[person], {name for name, one in roster.person.items() if one == person}


def renamed(games: Sequence[Game], aliases: Aliases) -> Sequence[Game]:
    if not aliases.joined:
        return games
    return [game.with_details({seat: aliases(game[seat]) for seat in SEATS}) for game in games]


def about_names(games: Sequence[Game], aliases: Aliases, player: str | None) -> list[Question]:
    """Ask about names a slip apart. It is a doubt if the player or a league would lose games."""
    meetings = meetings_in(games)
    roster = Roster(meetings, Namesakes.of(meetings))
    apart = aliases.apart | {frozenset(map(roster.person.__getitem__, two)) for two in meetings}
    pairs = one_slip_apart(roster.likeliest(most=len(roster.games)))
    pairs = (two for two in pairs if frozenset(map(roster.person.__getitem__, two)) not in apart)
    asked = [Question(_WHO, choices=_players(roster))] if player else []
    for two in [
        *islice(sorted(pairs, key=lambda two: player not in two), _PAIRS_OFFERED),
        *aliases.joined,
    ]:
        rare = 0 < roster.games[roster.person.get(two[0], "")] <= _FEW_GAMES
        matters = player in two if player else rare and all(games[0].players)
        doubt = [N_("{one} and {other} are counted as two players.")] * (
            matters and two not in aliases.joined
        )
        choices = Offer({"same": two}), Offer({"different": two})
        asked.append(
            Question(
                *doubt,
                N_("Are {one} and {other} one person?"),
                choices=choices,
                one=two[0],
                other=two[1],
            )
        )
    return asked


def _players(roster: Roster, typed: str = "") -> list[Offer]:
    return [Offer({WHO: name}) for name in roster.likeliest(typed, _NAMES_OFFERED)]


def with_pairs_split(games: Sequence[Game]) -> Sequence[Game]:
    """Read `Aki/Ben` as doubles, if pairs mostly play pairs, as William & Mary does not."""
    split = cache(pair_in)
    teams = [(split(game[Field.PLAYER]), split(game[Field.OPPONENT])) for game in games]
    if sum(map(all, teams)) <= sum(any(both) and not all(both) for both in teams):
        return games
    return [
        game.with_details(dict(zip(SEATS, (*own, *other), strict=True))) if own and other else game
        for game, (own, other) in zip(games, teams, strict=True)
    ]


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
    """Count each game once, if every row has a mirror. With fewer, those are rematches."""
    if len(games) < _TOO_MANY_FOR_CHANCE or not games[0].played:
        return games
    mirrors = _mirrors(games)
    return _without(mirrors, games, skips) if 2 * len(mirrors) == len(games) else games


def _mirrors(games: Sequence[Game]) -> dict[int, int]:
    """The place of each game that tells an earlier one from the other side, by its `id`."""
    awaited: Counter[tuple[object, ...]] = Counter()
    mirrors = {}
    for one in games:
        day = one.played.date() if isinstance(one.played, datetime) else one.played
        if awaited[view := (*one.players, one.result, day)]:
            awaited[view] -= 1
            mirrors[id(one)] = one.place  # several games may share a row
        else:
            awaited[*one.players[::-1], one.result and OPPOSITE[one.result], day] += 1
    return mirrors


def _without(mirrors: dict[int, int], games: Sequence[Game], skips: Skips) -> list[Game]:
    for place in sorted(mirrors.values()):
        skips.add(SkipReason.REPEATED, place)
    return [game for game in games if id(game) not in mirrors]
