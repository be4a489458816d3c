"""Keeps lists of users' text within the room that a message has."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate
from string import punctuation
from unicodedata import east_asian_width

from commands.kit import Language
from commands.kit.reply import Fact, Section
from commands.wording.phrases import listed, quoted

_PHONE_COLUMNS, _SHORT_REPLY_LINES = 44, 7
_SECTION_ROOM = 1_000
_FACT_MARKUP = 8  # emphasis, the colon and the end of the line


def within_a_short_reply(
    fixed: Iterable[str], wanted: Sequence[str]
) -> tuple[Sequence[str], Sequence[str]]:
    """The first of `wanted` and as many more as a phone shows at a glance, then the rest."""
    room = _SHORT_REPLY_LINES - sum(map(_phone_lines, fixed))
    count = max(sum(used <= room for used in accumulate(map(_phone_lines, wanted))), 1)
    return wanted[:count], wanted[count:]


def fitted_sections(_: Language, title: str, facts: Iterable[Fact]) -> list[Section]:
    """One section, or more if one could not hold all of the facts."""
    parts: list[list[Fact]] = []
    room = 0
    for fact in facts:
        length = fact_length(fact)
        if length > room:
            parts.append([])
            room = _SECTION_ROOM
        parts[-1].append(fact)
        room -= length
    return [
        Section(_("{title} (continued)", title=title) if place else title, part)
        for place, part in enumerate(parts)
    ]


def fact_length(fact: Fact) -> int:
    return _escaped_length(fact.term + fact.detail) + _FACT_MARKUP


def as_many_as_fit(_: Language, texts: Sequence[str], room: int) -> str:
    shown: list[str] = []
    for text in texts:
        room -= _escaped_length(quoted(_, text) + _(", "))
        if room < 0:
            rest = len(texts) - len(shown)
            return _("{some} and {count:,} more", some=listed(_, shown), count=rest)
        shown.append(quoted(_, text))
    return listed(_, shown)


def _phone_lines(text: str) -> int:
    columns = sum(1 + (east_asian_width(character) in "WF") for character in text)
    return math.ceil(columns / _PHONE_COLUMNS)


def _escaped_length(text: str) -> int:
    """At most this long, once a front end has escaped whatever could be markup."""
    return len(text) + sum(character in punctuation for character in text)
