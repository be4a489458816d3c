"""The ways in which a table may lay out everyone's games, in the order that they are tried.

The first layout that finds what it needs, and that nothing rules out, is the table's. A table that
fits none is one player's log.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic, TypeVar

from core.importers.logs.doubles import labelled_teams
from core.importers.logs.mapping import ColumnMap, holds_names, holds_scores, mostly
from core.importers.logs.values import (
    DECIDED,
    FIRST_SEAT,
    LOSS,
    NAME,
    NUMBERED,
    OPPONENT_HEADER,
    RATING,
    REPEATED,
    SECOND_SEAT,
    SIDES,
    SideWords,
    result_word,
    scoreline,
)
from core.importers.options import Role
from core.importers.tables.model import Column
from core.parsing.names import pair_in

S = TypeVar("S")
T = TypeVar("T")

_PARTNERS = Role.PARTNER, Role.OPPONENT_PARTNER
_OF_ONE_PLAYER = (
    f"{OPPONENT_HEADER}|.*(?:deck|opp|enemy|char|デッキ|キャラ|相手|自分|使用).*|my.*|me"
)
_FIRST_AND_SECOND, _WINNER_AND_LOSER = (Role.FIRST, Role.SECOND), (Role.WINNER, Role.LOSER)


@dataclass(frozen=True)
class Layout(Generic[S, T]):
    """One way to read a table. `needs` gives what it found there, or None."""

    needs: Callable[[S], T | None]
    unless: Sequence[Callable[[S], object]] = ()

    def fit(self, table: S) -> T | None:
        return None if any(rules_out(table) for rules_out in self.unless) else self.needs(table)


def first_fit(layouts: Mapping[str, Layout[S, T]], table: S) -> T | None:
    return next(filter(None, (layout.fit(table) for layout in layouts.values())), None)


@dataclass(frozen=True)
class Pairing:
    """The columns that name the two sides of each game."""

    names: dict[Role, Column]  # the first side's, then the second's
    words: SideWords
    partners: dict[Role, Column] = field(default_factory=dict)  # in doubles
    result: Column | None = None  # if its place shows it, whatever its header

    @property
    def first(self) -> Column:
        return next(iter(self.names.values()))

    @property
    def second(self) -> Column:
        return next(reversed(self.names.values()))

    @property
    def sides(self) -> tuple[str | None, str | None]:
        return self.words.names(self.first.name, self.second.name)

    def pair(
        self, mapping: ColumnMap, roles: tuple[Role, Role], subject: str
    ) -> dict[Role, Column]:
        """The columns that hold a number for each side."""
        # Headers that name no side go with the sides in the order that these stand.
        step = 1 if self.first.index < self.second.index or self.words is NUMBERED else -1
        patterns = [self.words.headers(subject)]
        for sides in (NUMBERED, REPEATED):
            left, right = (f"(?=.*(?:{subject})){one}" for one in sides.headers(subject))
            patterns.append((left, right) if step == 1 else (right, left))
        if subject == RATING:
            patterns[0] = (f"(?=.*(?:{RATING})){patterns[0][0]}", patterns[0][1])
        found = mapping.find_pair(roles, patterns, holds_scores)
        if not found:
            mapping.require_both(*roles)
        return found


def find_league(mapping: ColumnMap) -> Pairing | None:
    """The two sides, if the table has them. The user is asked for one that they left unnamed."""
    if league := first_fit(OF_SIDES, mapping):
        return league
    mapping.require_both(*_FIRST_AND_SECOND)
    if _user_named_a_loser(mapping):
        mapping.require_both(*_WINNER_AND_LOSER)
    return None


def _four_names(kinds: Sequence[SideWords], mapping: ColumnMap) -> Pairing | None:
    """Two columns for each side, as in `Winner 1` and `Winner 2`, or `red_1` and `red_2`."""
    for sides in kinds:
        own, other = sides.headers(NAME)
        firsts, seconds = ([(own + seat, other + seat)] for seat in (FIRST_SEAT, SECOND_SEAT))
        names = mapping.find_pair(_roles_of(sides), firsts, holds_names)
        partners = mapping.find_pair(_PARTNERS, seconds, holds_names)
        if len({*names.values(), *partners.values()}) == 4:
            return Pairing(names, sides, partners)
    return None


def _labelled_teams(mapping: ColumnMap) -> Pairing | None:
    if not (teams := labelled_teams(mapping)):
        return None
    names, partners = zip(teams.first, teams.second, strict=True)
    return Pairing(
        dict(zip(_roles_of(teams.words), names, strict=True)),
        teams.words,
        dict(zip(_PARTNERS, partners, strict=True)),
    )


def _numbers_are_seats(mapping: ColumnMap) -> bool:
    """Whether `Player 1 A` partners `Player 2 A`, as `Score A` would show."""
    numbered = _four_names([NUMBERED], mapping)
    labelled = numbered and _labelled_teams(mapping)
    return bool(numbered and labelled and numbered.second is labelled.partners[Role.PARTNER])


def _same_names(mapping: ColumnMap) -> Pairing | None:
    """`Aki, win, Ben` under any headers or none: the same people are on both sides of a result."""
    spare = mapping.spare
    for one, two, three in zip(spare, spare[1:], spare[2:], strict=False):
        for first, result, second in [(one, two, three), *[(one, three, two)] * (not one.name)]:
            shared = first.counts.keys() & second.counts.keys()
            if not (shared and mostly(_verdict)(result) and all(map(holds_names, (first, second)))):
                continue
            # One player's decks also come on both sides, but meet themselves, or are only a few.
            alike = 2 * len(shared) >= len(first.counts | second.counts) > 2
            alike &= not result.name or mostly(scoreline)(result)
            if (
                (alike or LOSS not in map(_verdict, result.counts))
                and not any(a == b != "" for a, b in zip(first.cells, second.cells, strict=True))
                and not any(mapping.is_headed(side, _OF_ONE_PLAYER) for side in (first, second))
            ):
                return Pairing({Role.FIRST: first, Role.SECOND: second}, NUMBERED, result=result)
    return None


def _verdict(cell: str) -> object:
    return result_word(cell) or scoreline(cell)


def _two_pairs(mapping: ColumnMap) -> Pairing | None:
    names = mapping.find_pair(_WINNER_AND_LOSER, [("winners", "losers")], mostly(pair_in))
    return Pairing(names, DECIDED) if names else None


def _two_names(kinds: Sequence[SideWords], mapping: ColumnMap) -> Pairing | None:
    """A column for each side. Numbers are names under an ID header, or if a winner is one."""
    winners = {name for column in mapping.headed("winner|勝者") for name in column.counts}

    def has_a_winner(column: Column) -> bool:
        return not winners.isdisjoint(column.counts)

    for sides in kinds:
        says_name = f"(?=.*(?:{NAME}))" if sides in (NUMBERED, REPEATED) else ""
        tries = [(says_name, NAME, holds_names), ("(?=.*id)", "id", bool)]
        if winners and sides is not REPEATED:
            tries.append(("", NAME, bool if sides is DECIDED else has_a_winner))
        for start, subject, check in tries:
            first, second = (start + pattern for pattern in sides.headers(subject))
            if names := mapping.find_pair(_roles_of(sides), [(first, second)], check):
                return Pairing(names, sides)
    return None


def _named_sides(mapping: ColumnMap) -> Pairing | None:
    """The columns given as `first` or `second`. Their headers may still say which side is which."""
    league = _user_named_a_side(mapping) and _two_names([*SIDES, NUMBERED, REPEATED], mapping)
    if not league:
        return None
    names = league.names.values()
    fitting = (one for one in SIDES if all(map(mapping.is_headed, names, one.headers(NAME))))
    return replace(league, words=next(fitting, NUMBERED))


def _roles_of(sides: SideWords) -> tuple[Role, Role]:
    return _WINNER_AND_LOSER if sides is DECIDED else _FIRST_AND_SECOND


def _user_named_a_side(mapping: ColumnMap) -> bool:
    return mapping.chose(*_FIRST_AND_SECOND)


def _user_named_a_loser(mapping: ColumnMap) -> bool:
    return mapping.chose(Role.LOSER)


def _user_named_a_winner(mapping: ColumnMap) -> bool:
    return mapping.chose(Role.WINNER)


def _third_player(mapping: ColumnMap) -> bool:
    return bool(mapping.headed(f"(?:{NAME})+3"))


def _is_one_players_log(mapping: ColumnMap) -> bool:
    told = mapping.options.columns.keys() & {Role.PLAYER, Role.OPPONENT, Role.SCORE, Role.WINS}
    return bool(told or mapping.headed(OPPONENT_HEADER))


def _beside_an_opponent(mapping: ColumnMap) -> bool:
    """Whether `Win` and `Lose` name pitchers, as they do beside a column of opponents."""
    return bool(mapping.find(Role.OPPONENT, OPPONENT_HEADER)) and not _user_named_a_loser(mapping)


OF_SIDES: dict[str, Layout[ColumnMap, Pairing]] = {
    "doubles by side": Layout(partial(_four_names, SIDES), unless=[_user_named_a_side]),
    "doubles by winners and losers": Layout(
        partial(_four_names, [DECIDED]), unless=[_user_named_a_winner, _user_named_a_loser]
    ),
    "doubles by number": Layout(
        partial(_four_names, [NUMBERED]), unless=[_user_named_a_side, _numbers_are_seats]
    ),
    "a pair in each cell": Layout(_two_pairs, unless=[_user_named_a_winner, _user_named_a_loser]),
    "the user's two sides": Layout(_named_sides, unless=[_user_named_a_loser]),
    "two sides": Layout(partial(_two_names, SIDES), unless=[_user_named_a_loser]),
    "players 1 and 2": Layout(
        partial(_two_names, [NUMBERED]), unless=[_user_named_a_loser, _third_player]
    ),
    "winner and loser": Layout(
        partial(_two_names, [DECIDED]), unless=[_user_named_a_side, _beside_an_opponent]
    ),
    "one header twice": Layout(partial(_two_names, [REPEATED]), unless=[_user_named_a_loser]),
    "doubles by a shared prefix or suffix": Layout(
        _labelled_teams, unless=[_user_named_a_side, _user_named_a_loser]
    ),
    "the same names around a result": Layout(
        _same_names, unless=[_user_named_a_side, _user_named_a_loser, _is_one_players_log]
    ),
}
