"""What a reader asks about a file, and what the user has answered."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from core.errors import ShoritsuError

ASK, NONE = "?", "none"  # for a column: which is to be asked next, or that there is none
WHO, AFRESH = "who", "afresh"  # the settings that stand for the player, and for no answers

_SYNTAX = re.compile(r"""[|=:]|%(?=\w\w)|^["'“”「」]|[,、;"'“”「」]$""")
_NEXT_SETTING = re.compile(r", (?=\w+=)")
_ENCODING = re.compile(r"(?:encoding|文字コード) ?[=:] ?([-\w]+)", re.IGNORECASE)
OF_MANY_VALUES = {"win", "loss", "draw", "skip", "undated", "same", "different"}

Settings = Mapping[str, str | Sequence[str]]  # of the `columns` option


class Offer(NamedTuple):
    """An answer that a question offers."""

    settings: Settings
    sample: str = ""  # from the file, to choose by


class Question(ShoritsuError):  # noqa: N818  (a reader that can go on records it instead)
    """Something to ask about a file, with the answers to pick from.

    Its last sentence asks. One before it tells of a doubt: without that, it offers a change.
    """

    def __init__(self, *sentences: str, choices: Iterable[Offer] = (), **facts: object) -> None:
        super().__init__(*sentences, **facts)
        self.choices = list(choices)

    @property
    def is_doubt(self) -> bool:
        return len(self.args) > 1

    @property
    def about(self) -> str:
        return next(iter(self.choices[0].settings))


class WhichColumn(Question):
    """Asks for a column without which the table is no log, but perhaps a summary."""


class OutdatedAnswersError(Exception):
    """The remembered answers were for a file of another kind."""


class Answers(NamedTuple):
    """The two options that say how to read a file. A menu's choice adds to them."""

    columns: str = ""
    player: str = ""
    layout: Sequence[str] = ()  # if they are remembered, what the file had that they were for

    @property
    def encoding(self) -> str | None:
        """The stated encoding, which is needed before the other settings can be read."""
        return next(reversed(_ENCODING.findall(unicodedata.normalize("NFKC", self.columns))), None)

    def plus(self, settings: Settings) -> "Answers":
        columns, player, _ = Answers() if AFRESH in settings else self
        parts = [part for part in _NEXT_SETTING.split(columns) if part and part != NONE]
        for key, value in settings.items():
            if key == WHO:
                player = str(value)
            elif key != AFRESH:
                spelt = "|".join(map(_spelt, [value] if isinstance(value, str) else value))
                outdated = rf"\w+={re.escape(spelt)}" if key in OF_MANY_VALUES else f"{key}=[^=]*"
                parts = [part for part in parts if not re.fullmatch(outdated, part)]
                parts.append(f"{key}={spelt}")
        return Answers(", ".join(parts) or NONE * (AFRESH in settings), player)

    def over(self, remembered: "Answers") -> "Answers":
        """These answers, with the remembered one for each option that was not given."""
        if self.columns == NONE:
            return self
        both = Answers(self.columns or remembered.columns, self.player or remembered.player)
        return self if both == self else both._replace(layout=remembered.layout)

    def require_fit(self, layouts: Iterable[Iterable[str]]) -> None:
        if self.layout and not any(map(set(self.layout).issubset, layouts)):
            raise OutdatedAnswersError


def _spelt(value: str) -> str:
    """A value with the option's own punctuation escaped, as in a URL."""
    return _SYNTAX.sub(lambda mark: quote(mark[0]), unicodedata.normalize("NFKC", value))
