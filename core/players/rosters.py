"""Finds a typed name among the players of a league or a file."""

from collections import Counter
from collections.abc import Mapping

from core.errors import ShoritsuError
from core.parsing.names import Roster, name_key, pair_in, person_key


def find_among(typed: str, games: Mapping[str, int]) -> str:
    """The player whom a name, or part of one, means. `games` has how many each has played."""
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
        return [find_among(typed, games)]
    return [find_among(name, games) for name in pair]


def same_player(name: str) -> ShoritsuError:
    return ShoritsuError("Both names mean {name}.", "Name two different players.", name=name)
