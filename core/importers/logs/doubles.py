"""Finds doubles teams by what their headers share, as in `blue_1`, `blue_2` or `spieler_A1`."""

import re
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from core.importers.logs.mapping import ColumnMap, holds_names, holds_scores
from core.importers.logs.values import DECIDED, NAME, NUMBERED, PARTIES, SCORE, SIDES, SideWords
from core.importers.tables.model import Column
from core.parsing.text import fold

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W_]")
_WINNERS_SAMPLED = 10
_PLACES = (0, 1, 2, -1, -2)  # at which a header's words may name the team


class Teams(NamedTuple):
    words: SideWords
    first: list[Column]
    second: list[Column]


def labelled_teams(mapping: ColumnMap) -> Teams | None:
    """Four headers pair off in two ways. The teams are what the scores or the winner go by."""
    if len(named := [one for one in mapping.spare if len(_WORD.findall(one.name)) > 1]) < 4:
        return None
    decided = mapping.headed("winn(?:er|ing)(?:team)?|勝者")
    winners = [cell for one in decided for cell in islice(one.counts, _WINNERS_SAMPLED)]

    def decides(words: SideWords) -> bool:
        scores = (mapping.headed(f"(?=.*(?:{SCORE})){one}") for one in words.headers(SCORE))
        scored = all(any(map(holds_scores, columns)) for columns in scores)
        return scored or any(map(words.result_for_first, winners))

    found: dict[tuple[bool, ...], Teams] = {}
    for one, other, own, theirs, says_team in _pairings(named):
        teams = _teams(one, other, own, theirs)
        signs = (
            decides(SideWords(one, other)),
            says_team,
            teams.words is DECIDED,
            decides(teams.words),
        )
        if any(signs) and _share_players(teams):
            found.setdefault(signs, teams)
    return found[max(found)] if found else None


def _pairings(columns: list[Column]) -> Iterator[tuple[str, str, list[Column], list[Column], bool]]:
    """Each way to pair them off by one word: both words and pairs, and whether `team` precedes."""
    for place in _PLACES:
        groups: dict[str, dict[tuple[str, ...], Column]] = {}
        for column in columns:
            words = [*map(fold, _WORD.findall(column.name))]
            if -len(words) <= place < len(words) and holds_names(column):
                label = words.pop(place)
                groups.setdefault(label, {})[tuple(words)] = column
        for (one, own), (other, theirs) in combinations(groups.items(), 2):
            mine = re.fullmatch(PARTIES.second, one) or re.fullmatch(PARTIES.second, other)
            if len(own) == 2 and own.keys() == theirs.keys() and not mine:
                before = next(iter(own))[: place if place >= 0 else (place + 1) or None][-1:]
                says_team = before in (("team",), ("t",))
                yield one, other, [*own.values()], [*map(theirs.__getitem__, own)], says_team


def _teams(one: str, other: str, own: list[Column], theirs: list[Column]) -> Teams:
    for sides in (*SIDES, DECIDED, NUMBERED):
        if re.fullmatch(sides.first, one) and re.fullmatch(sides.second, other):
            return Teams(sides, own, theirs)
        if re.fullmatch(sides.first, other) and re.fullmatch(sides.second, one):
            return Teams(sides, theirs, own)
    return Teams(SideWords(one, other, meaningful=False), own, theirs)


def _share_players(teams: Teams) -> bool:
    """Whether all four columns hold players, unlike `home_team` and `home_coach`."""
    own, other = ({*one.counts, *two.counts} for one, two in zip(*teams[1:], strict=True))
    subjects = "|".join(fold(one.name) for one in teams.first)
    return bool(own & other) or len(re.findall(rf"(?:{NAME}|spieler)[^|]*\d", subjects)) == 2
