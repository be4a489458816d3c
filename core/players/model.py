"""A player as what was typed tells of them: a name, a rating, results, or a name with either."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from core.errors import ShoritsuError, UnreadableResultsError
from core.games.model import Games
from core.limits import MAX_NAME_LENGTH
from core.models import History, Record
from core.parsing.names import Namesakes, Roster, name_key, pair_in
from core.parsing.notation import parse_results
from core.parsing.numbers import number
from core.parsing.text import tidy, visible

LOWEST_LIKELY_RATING = 200  # a smaller number is more often a count of games, or part of a name

_HIGHEST_RATING = 100_000
_MARKED_RATING = re.compile(r"(?:[rｒ]|elo|rating|レート|レーティング) ?(\d+)", re.IGNORECASE)
_WORD_AND_NUMBER = re.compile(r"([^\W\d]+)[ :：]+([\d,]+)")
# After a space, a bracket or Japanese. Not the 1 of p1, nor the 7 of Team 7 30-12.
_FIGURE_STARTS = re.compile(
    r"(?:[ :：]*[ :：(（\[]|(?<=[ぁ-龥]))(?=(?:[rｒ]|elo ?|レート ?)?\d(?!\d* \d))", re.IGNORECASE
)


@dataclass(frozen=True)
class Player:
    name: str = ""  # blank for a rating or results alone
    rating: float | None = None
    typed: History | None = None
    record: Record | None = None  # their own, or the league that they play in
    team: tuple[str, ...] = ()  # in that league: one name, or a pair's two
    games: Games = field(default_factory=Games)  # once they have been loaded

    @property
    def league(self) -> Record | None:
        return self.record if self.team else None

    @property
    def is_stranger(self) -> bool:
        """Whether there is nothing to go by but a name."""
        return self.rating is None and self.typed is None and self.record is None


def read_player(text: str) -> Player:
    """Reads `2090`, `R32`, `400-85`, `藤井 2090`, `藤井（400勝85敗）`, or else a name."""
    text = tidy(text)
    alone = _figure(text, lowest_rating=-_HIGHEST_RATING)
    if alone and alone.typed and (both := _WORD_AND_NUMBER.fullmatch(text)):
        rated = _figure(both[2], LOWEST_LIKELY_RATING)  # `D 1850` is not 1,850 draws
        return replace(rated, name=both[1]) if rated else alone
    if alone:
        return alone
    for start in _FIGURE_STARTS.finditer(text[: MAX_NAME_LENGTH + 1]):
        name, rest = text[: start.start()], text[start.end() :].rstrip(")）]")
        with suppress(ShoritsuError):  # faulty results after a word may just be a record's name
            if visible(name) and (figure := _figure(rest, LOWEST_LIKELY_RATING)):
                return replace(figure, name=name)
    return Player(text)


def read_name(text: str) -> Player:
    """Where a name is expected, letters alone are one, even if they spell results as `WD` does."""
    return Player(tidy(text)) if tidy(text).isalpha() else read_player(text)


def as_entrant(player: Player, typed: str) -> Player:
    """In a list such as `A, B, C, D`, a lone letter is a name and not one drawn game."""
    return Player(typed) if player.typed and len(typed) == 1 and typed.isalpha() else player


def typed_history(text: str | None) -> History | None:
    """None for what may be a name."""
    with suppress(UnreadableResultsError):
        return parse_results(tidy(text or ""))
    return None


def _figure(text: str, lowest_rating: float) -> Player | None:
    marked = _MARKED_RATING.fullmatch(text)
    if (rating := number(marked[1] if marked else text)) is not None:
        fits = (marked or rating >= lowest_rating) and rating <= _HIGHEST_RATING
        return Player(rating=rating) if fits else None
    history = typed_history(text)
    return Player(typed=history) if history else None


def find_among(typed: str, games: Mapping[str, int], who: Namesakes) -> str:
    """The player whom a name, or part of one, means. `games` has how many each has played."""
    for key in (who, name_key):  # members' own records are apart, whatever their names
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


def find_team(typed: str, games: Mapping[str, int], who: Namesakes) -> list[str]:
    """One player, or a pair such as `Aki/Ben`, unless someone has that whole name."""
    pair = pair_in(typed)
    if pair is None or any(name_key(typed) in name_key(name) for name in games):
        return [find_among(typed, games, who)]
    return [find_among(name, games, who) for name in pair]


def same_player(name: str) -> ShoritsuError:
    return ShoritsuError("Both names mean {name}.", "Name two different players.", name=name)
