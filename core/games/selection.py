"""Which games are meant: a period, and terms that their details must meet."""

import operator
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.games.details import (
    SEATS,
    TEAMS,
    Details,
    Field,
    for_the_other,
    numbers_of,
    team_of,
    value_key,
)
from core.games.model import RESULT_WORDS, Games, changed
from core.games.roles import find_detail
from core.games.sittings import sitting_numbers
from core.models import OPPOSITE
from core.parsing.cells import Flags
from core.parsing.names import NO_NAMESAKES, Namesakes
from core.parsing.periods import Days, LastGames, Period, Season, Session
from core.parsing.terms import Term

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Selection:
    """The terms come first, so the last 20 games with a deck are 20 games.

    Carried-over totals have no date and no order, so no period includes them.
    """

    period: Period | None = None
    terms: tuple[Term, ...] = ()  # each with a name. A comparison's one value is a plain number

    def __bool__(self) -> bool:
        return bool(self.period or self.terms)

    @property
    def conditions(self) -> tuple[Term, ...]:
        """A season is a detail like any other."""
        if isinstance(self.period, Season):
            return (*self.terms, Term(Field.SEASON, "=", (self.period.name,)))
        return self.terms

    @property
    def filter(self) -> str:
        return ", ".join(map(str, self.terms))

    @property
    def details(self) -> Details:
        """Those that every chosen game is bound to have."""
        exact = (term for term in self.terms if term.operator == "=" and len(term.values) == 1)
        return changed(
            {}, {term.name: term.values[0] for term in exact if term.name != Field.RESULT}
        )

    @property
    def player(self) -> str | None:
        """The one player of a league whose games these are."""
        return self.details.get(Field.PLAYER)

    def admits(self, details: Details) -> bool:
        """Whether a new game with these details meets the terms."""
        return all(
            meeting(term, [details.get(find_detail(term.name, details) or "", "")])[0]
            for term in self.terms
        )

    def turned(self) -> "Selection":
        """The same games, for those that a league has stored from the other player's view."""
        return replace(self, terms=tuple(map(_turned, self.terms)))

    def of(self, games: Games) -> Games:
        """For games in memory. A league's come from the view of whichever player meets the terms,
        and its last games are each player's last.
        """
        games = replace(games, namesakes=games.who)
        chosen = self._met_by(games)
        if Field.PLAYER in games.details and self.terms:
            by_opponent = self.turned()._met_by(games) & ~chosen
            games, chosen = games.turned(by_opponent), chosen | by_opponent
        games = self._named_first(games)
        if isinstance(self.period, Days):
            days, (first, last) = games.column(Field.DATE), vars(self.period).values()
            within = [day and str(first or day) <= day <= str(last or day) for day in days.texts]
            chosen &= np.array(list(map(bool, within)), np.bool_)[days.codes]
        elif isinstance(self.period, Session):
            chosen &= _in_session(games, self.period)
        kept = games.take(np.flatnonzero(chosen))
        if isinstance(self.period, LastGames):
            everyone = Field.PLAYER in games.details and not self.player
            count = self.period.count
            latest = _latest_of_each(kept, count) if everyone else range(len(kept))[-count:]
            kept = kept.take(np.array(latest, np.int64))
        return kept

    def _met_by(self, games: Games) -> Flags:
        chosen = np.ones(len(games), dtype=np.bool_)
        for term in self.conditions:
            met = [_rows_meeting(games, one) for one in for_each_seat(term, games.details)]
            chosen &= (np.all if term.operator == "!=" else np.any)(met, axis=0)
        return chosen

    def _named_first(self, games: Games) -> Games:
        """In doubles, whoever was asked for is the player or the opponent, and not the partner."""
        for term in self.terms:
            for first, second in TEAMS:
                if (term.name, term.operator) == (first, "=") and second in games.details:
                    rows = ~_rows_meeting(games, term)
                    games = games.exchanged(rows, {first: second, second: first})
        return games


EVERYTHING = Selection()


def meeting(term: Term, values: Sequence[str], who: Namesakes = NO_NAMESAKES) -> list[bool]:
    """Which of a detail's values meet the term. A blank stands for a game that has none."""
    if compare := COMPARISONS.get(term.operator):
        bound = float(term.values[0])
        return [one is not None and compare(one, bound) for one in numbers_of(term.name, values)]
    keys = {value_key(term.name, value, who) for value in term.values}
    return [
        (value_key(term.name, value, who) in keys) == (term.operator == "=") for value in values
    ]


def for_each_seat(term: Term, names: Collection[str]) -> list[Term]:
    """A pair has no order, so someone is looked for in both of its seats. A blank is in one."""
    if not all(term.values):
        return [term]
    others = (seat for seat in team_of(term.name) if seat != term.name and seat in names)
    return [term, *(term._replace(name=seat) for seat in others)]


def _rows_meeting(games: Games, term: Term) -> Flags:
    cells = games.column(find_detail(term.name, games.details) or term.name)
    return np.array(meeting(term, cells.texts, games.who), np.bool_)[cells.codes]


def _in_session(games: Games, session: Session) -> Flags:
    if session.began:
        return games.instants() >= session.began.timestamp()
    sittings = sitting_numbers(games)
    return np.asarray(sittings == sittings.max(initial=0))


def _turned(term: Term) -> Term:
    if term.name == Field.RESULT:
        opposites = {RESULT_WORDS[one]: RESULT_WORDS[other] for one, other in OPPOSITE.items()}
        return term._replace(values=tuple(opposites[word] for word in term.values))
    return term._replace(name=for_the_other(term.name))


def _latest_of_each(games: Games, count: int) -> Sequence[int]:
    seats = [list(games.column(name).map(games.who)) for name in SEATS]
    seen, latest = Counter[str](), []
    for row in reversed(range(len(games))):
        players = [seat[row] for seat in seats if seat[row]]
        seen.update(players)
        if min(seen[player] for player in players) <= count:
            latest.append(row)
    return latest[::-1]
