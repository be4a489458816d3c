"""Turns games that name both sides into one player's games."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from functools import lru_cache

from core.errors import ShoritsuError
from core.importers.errors import EmptyFileError
from core.importers.reading import SkipReason, Skips
from core.models import OPPOSITE, Game, Result
from core.parsing.text import fold

_NEARLY_ALL = 0.9
_CANDIDATES = 5
_NAMES_COMPARED = 2_000  # looking for a near miss is slow, so only regulars are tried

_NUMERAL = r"(?:十?[一二三四五六七八九]|[初十]|[12]?\d|30)"
_TITLE = (
    rf"(?:女流|アマ|永世|名誉|前|{_NUMERAL}世)?"
    rf"(?:{_NUMERAL}[段級冠]|竜王|龍王|名人|王位|王座|棋王|王将|棋聖|叡王|女王|白玲|清麗|倉敷藤花)"
    r"|アマ(?<=[一-龥]アマ)"  # after a kanji name only: a katakana one may just end so
)
_HONOURS = re.compile(rf"(?:[ ・]?(?:{_TITLE}|[(\[](?:r?\d{{1,4}}\??|{_TITLE})[)\]]))+$")
_LONGEST_HONOURS = 24
_LOOSE = str.maketrans("‘’–—", "''--", " ")  # as a phone or a word processor retypes a name


@dataclass(frozen=True, slots=True)
class Pairing:
    """One game, from neither player's view. Each pair holds the first player's, then the other."""

    place: int  # its row, or its number among the games, from 1
    first: str
    second: str
    result: Result | None  # for `first`; None if the game was not finished
    played: date | None = None
    sides: tuple[str | None, str | None] = (None, None)
    ratings: tuple[float | None, float | None] = (None, None)
    tag: str | None = None
    season: str | None = None
    extras: Mapping[str, str] = field(default_factory=dict)
    identity: str | None = None


def games_of(
    pairings: Iterable[Pairing], player: str | None, skips: Skips
) -> tuple[str, list[Game]]:
    """The player's name as the file spells it, and their games in the order given.

    With no `player`, it is the one who is in nearly every game. Games that are left out are
    counted in `skips`.
    """
    pairings = list(pairings)
    if not pairings:
        raise EmptyFileError
    name, names = identify(Counter((one.first, one.second) for one in pairings), player)

    games = []
    for pairing in pairings:
        is_first, is_second = pairing.first in names, pairing.second in names
        if not (is_first or is_second):
            skips.add(SkipReason.OTHER_PLAYERS, pairing.place)
        elif is_first and is_second:
            skips.add(SkipReason.AGAINST_SELF, pairing.place)
        elif pairing.result is None:
            skips.add(SkipReason.NO_RESULT, pairing.place)
        else:
            result = pairing.result if is_first else OPPOSITE[pairing.result]
            games.append(_game(pairing, result, seat=0 if is_first else 1))
    return name, games


def identify(meetings: Counter[tuple[str, str]], player: str | None) -> tuple[str, set[str]]:
    """The player's usual name and all its spellings, given how often each two names met."""
    roster = _Roster(meetings)
    person = roster.find(player) if player else roster.ever_present()
    return roster.usual_spelling(person), roster.spellings(person)


def _game(pairing: Pairing, result: Result, seat: int) -> Game:
    return Game(
        result,
        pairing.played,
        opponent=(pairing.second, pairing.first)[seat] or None,
        side=pairing.sides[seat],
        tag=pairing.tag,
        season=pairing.season,
        rating=pairing.ratings[seat],
        opponent_rating=pairing.ratings[1 - seat],
        extras=pairing.extras,
        identity=pairing.identity,
    )


class _Roster:
    """Who plays in a file. A person is the key that all spellings of their name share."""

    def __init__(self, meetings: Counter[tuple[str, str]]) -> None:
        self._uses: Counter[str] = Counter()
        for names, count in meetings.items():
            for name in names:
                self._uses[name] += count

        plain = {name: _plain(name) for name in self._uses}
        bare = {name: bare_name(name) for name in self._uses}
        # If "Alex (1)" meets "Alex (2)", the brackets are what tells them apart.
        namesakes = {bare[a] for a, b in meetings if bare[a] == bare[b] and plain[a] != plain[b]}
        self._person = {
            name: plain[name] if key in namesakes else key for name, key in bare.items()
        }

        self._total = meetings.total() - meetings["", ""]
        self._games: Counter[str] = Counter()
        for (first, second), count in meetings.items():
            self._games[self._person[first]] += count
            if self._person[second] != self._person[first]:
                self._games[self._person[second]] += count
        del self._games[""]

    def spellings(self, person: str) -> set[str]:
        return {name for name, owner in self._person.items() if owner == person}

    def usual_spelling(self, person: str) -> str:
        return max(sorted(self.spellings(person)), key=self._uses.__getitem__)

    def ever_present(self) -> str:
        regulars = self._games.most_common(_CANDIDATES)
        present = [person for person, games in regulars if games >= _NEARLY_ALL * self._total]
        if len(present) != 1:
            raise ShoritsuError(
                "I can't tell whose games to take from that file.",
                "Give a name in {option[player]}.",
                "Its most frequent names: {candidates}",
                candidates=self._candidates(person for person, _ in regulars),
            )
        return present[0]

    def find(self, typed: str) -> str:
        bare = bare_name(typed)
        for person in (_plain(typed), bare):
            if person in self._games:
                return person

        # Word by word, so that "Magnus Carlsen" finds "Carlsen, Magnus".
        words = fold(typed).replace(",", " ").split()
        people = [person for person, _ in self._games.most_common()]
        partial = [one for one in people if bare in one or all(word in one for word in words)]
        if len(partial) == 1:
            return partial[0]
        close = get_close_matches(bare, people[:_NAMES_COMPARED])
        raise ShoritsuError(
            "Nobody in that file is called {name}.",
            "Spell {option[player]} as the file does.",
            "Perhaps one of: {candidates}",
            name=typed,
            candidates=self._candidates(partial + close + people),
        )

    def _candidates(self, people: Iterable[str]) -> list[str]:
        return [self.usual_spelling(person) for person in list(dict.fromkeys(people))[:_CANDIDATES]]


def _plain(name: str) -> str:
    return fold(name).translate(_LOOSE).removesuffix(".")


@lru_cache(maxsize=4096)
def bare_name(name: str) -> str:
    """A name without case, spaces, or a trailing rank, title or rating (unless that is all)."""
    name = fold(name)
    honours = _HONOURS.search(name, max(len(name) - _LONGEST_HONOURS, 0))
    if honours and honours.start():
        name = name[: honours.start()]
    return name.translate(_LOOSE).removesuffix(".")
