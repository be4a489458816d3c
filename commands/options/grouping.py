"""The options that name a detail to group a record's games by."""

from commands.kit import N_, Language
from commands.options.columns import field_word, find_column
from commands.wording.fitting import as_many_as_fit
from core.errors import ShoritsuError, Verbatim
from core.games.model import EARLIER, LATER
from core.parsing.names import nearest

HALF_WORDS = {EARLIER: N_("Earlier half"), LATER: N_("Later half")}


def column_named(_: Language, typed: str, names: list[str], room: int) -> str:
    """The column that was typed. A refusal offers as many of the others as fit in `room`."""
    if name := find_column(typed, names):
        return name
    words = [field_word(_, name) for name in names]
    raise ShoritsuError(
        "This record has no {column} to split by.",
        "Choose one of: {choices}",
        "To note a game's side, opponent or any other detail, use {command[record add]}.",
        column=typed,
        choices=offered(_, list(dict.fromkeys([*nearest(typed, words), *words])), room),
    )


def offered(_: Language, words: list[str], room: int) -> Verbatim | list[str]:
    """Choices for a refusal, which drops its advice if there are none."""
    return Verbatim(as_many_as_fit(_, words, room)) if words else []
