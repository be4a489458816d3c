"""Finds the four players of doubles: in a column each, or two to a cell as in `Aki/Ben`."""

from collections.abc import Sequence
from functools import cache

from core.games.details import SEATS, Field
from core.games.model import Game
from core.importers.logs.league import League, holds_names
from core.importers.logs.options import Role
from core.importers.logs.roles import Cast, mostly
from core.importers.logs.sides import DECIDED, NAME, NUMBERED, SIDES
from core.parsing.names import pair_in

_PARTNERS = Role.PARTNER, Role.OPPONENT_PARTNER
_PARTNER = "partner|teammate|パートナー|ペア|相方"
_FIRST_SEAT = f"(?:1|a|one|offen[cs]e|前衛)?(?:{NAME})?"
_SECOND_SEAT = f"の?(?:2|b|two|defen[cs]e|後衛|{_PARTNER})(?:{NAME})?"
_OPPONENT = "opponents?|opp|(?:対戦)?相手"


def find_doubles(cast: Cast) -> League | None:
    """Two sides with two columns each, as in `Winner 1` and `Winner 2`, or `red_1` and `red_2`."""
    for seats in (*SIDES, DECIDED, NUMBERED):
        roles = (Role.WINNER, Role.LOSER) if seats is DECIDED else (Role.FIRST, Role.SECOND)
        own, other = seats.headers(NAME)
        names = cast.find_pair(roles, [(own + _FIRST_SEAT, other + _FIRST_SEAT)], holds_names)
        seconds = [(own + _SECOND_SEAT, other + _SECOND_SEAT)]
        partners = cast.find_pair(_PARTNERS, seconds, holds_names)
        if len({*names.values(), *partners.values()}) == len(SEATS) and not cast.chose(*roles):
            cast.roles |= partners
            return League(names, seats)
    teams = [("winners", "losers")]
    names = cast.find_pair((Role.WINNER, Role.LOSER), teams, mostly(pair_in))
    return League(names, DECIDED) if names and not cast.chose(*names) else None


def cast_partners(cast: Cast) -> None:
    """In a log with two opponents. Beside one, a partner is a detail like any other."""
    headers = [(f"(?:my|自分の?)?(?:{_PARTNER})", f"(?:{_OPPONENT}){_SECOND_SEAT}")]
    if partners := cast.find_pair(_PARTNERS, headers, holds_names):
        cast.roles |= partners
        cast.fill(Role.OPPONENT, f"(?:{_OPPONENT}){_FIRST_SEAT}")


def with_pairs_split(games: Sequence[Game]) -> Sequence[Game]:
    """Pairs play pairs, whereas a team such as William & Mary mostly meets those with one name."""
    split = cache(pair_in)
    teams = [(split(game[Field.PLAYER]), split(game[Field.OPPONENT])) for game in games]
    if sum(map(all, teams)) <= sum(any(both) and not all(both) for both in teams):
        return games
    return [
        game.with_details(dict(zip(SEATS, (*own, *other), strict=True))) if own and other else game
        for game, (own, other) in zip(games, teams, strict=True)
    ]
