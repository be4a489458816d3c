"""Keeps lists of users' text within the room that a message has."""

from collections.abc import Iterable, Sequence
from string import punctuation

from commands.kit.language import Language
from commands.kit.reply import Fact, Section
from commands.kit.wording.phrases import listed, quoted

_SECTION_ROOM = 1_000
_FACT_MARKUP = 8  # emphasis, the colon and the end of the line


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


def _escaped_length(text: str) -> int:
    """At most this long, once a front end has escaped whatever could be markup."""
    return len(text) + sum(character in punctuation for character in text)
