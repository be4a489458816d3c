"""Turns games that name both sides into one player's games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from core.errors import ShoritsuError
from core.games.details import Field, with_both_sides
from core.games.model import Game
from core.importers.errors import EmptyFileError
from core.importers.reading import SkipReason, Skips
from core.parsing.names import Roster, name_key, without_honours
from core.parsing.text import fold

_NEARLY_ALL = 0.9
_NOT_KEPT: dict[str, str] = dict.fromkeys((Field.PLAYER, Field.OPPONENT_SIDE), "")


class WhichPlayerError(ShoritsuError):
    """No one name is in nearly every game, so the file may be a league's."""


def between_two(listed: Iterable[Game], skips: Skips) -> list[Game]:
    """A league's games: those that two different players finished."""
    games = []
    for game in listed:
        if not all(game.players):
            skips.add(SkipReason.NOT_A_GAME, game.place)
        elif _has_someone_twice(game):
            skips.add(SkipReason.AGAINST_SELF, game.place)
        elif game.result is None:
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
            skips.add(SkipReason.NO_RESULT, game.place)
        else:
            own = game if is_first else game.turned()
            if own[Field.PARTNER] in spellings:
                own = own.with_details({Field.PARTNER: own[Field.PLAYER]})
            games.append(own.with_details(_NOT_KEPT))
    return name, games


def meetings_in(games: Sequence[Game]) -> Counter[tuple[str, str]]:
    """How often each two names met. In doubles, the partners meet each other."""
    partners = ((game[Field.PARTNER], game[Field.OPPONENT_PARTNER]) for game in games)
    return Counter(chain((game.players for game in games), filter(all, partners)))


def _has_someone_twice(game: Game) -> bool:
    names = [name_key(name) for team in game.teams for name in team]
    return len(set(names)) < len(names)


def identify(meetings: Counter[tuple[str, str]], player: str | None) -> tuple[str, set[str]]:
    """The player's usual name and all its spellings, given how often each two names met."""
    # In one file, the 2 of `Alex (2)` is a seed, unless that Alex meets another.
    roster = Roster(meetings, key=lambda name: name_key(without_honours(fold(name))))
    if player:
        if (person := roster.find(player)) is None:
            raise ShoritsuError(
                "Nobody in that file is called {name}.",
                "Spell {option[player]} as the file does.",
                "Perhaps one of: {candidates}",
                name=player,
                candidates=roster.likeliest(player),
            )
    else:
        least = _NEARLY_ALL * (meetings.total() - meetings["", ""])
        present = [person for person, games in roster.games.items() if games >= least]
        if len(present) != 1:
            raise WhichPlayerError(
                "I can't tell whose games to take from that file.",
                "Give a name in {option[player]}.",
                "To keep everyone's games, use {option[league]} with a new record.",
                "Its most frequent names: {candidates}",
                candidates=roster.likeliest(),
            )
        [person] = present
    return roster.names[person], {name for name, one in roster.person.items() if one == person}
