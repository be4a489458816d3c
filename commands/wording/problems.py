"""Puts an error into the caller's language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from commands.kit import Context, Language
from commands.kit.reply import Button, Call, Reply
from commands.wording.phrases import quoted, some_of, tally_text
from core.errors import ShoritsuError, Verbatim
from core.models import Tally


class Problem(NamedTuple):
    cause: str
    advice: list[str]


@dataclass(frozen=True)
class _Spelling:
    spell: Callable[[str], str]

    def __getitem__(self, name: str) -> str:
        return self.spell(name)


def explain(ctx: Context, error: ShoritsuError) -> Problem:
    _ = ctx.language
    spellings = {"command": _Spelling(ctx.syntax.command), "option": _Spelling(ctx.syntax.option)}
    values = spellings | {name: _worded(_, fact) for name, fact in error.facts.items()}
    empty = [f"{{{name}}}" for name, fact in error.facts.items() if fact == []]
    cause, *advice = (
        sentence if isinstance(sentence, Verbatim) else _(sentence, **values)
        for sentence in error.args
        if not any(slot in sentence for slot in empty)
    )
    return Problem(cause, advice)


def offer_readings(ctx: Context, doubt: ShoritsuError, readings: Mapping[str, Call]) -> Reply:
    """A button for each way to read what was typed. With no buttons, the error says how to type."""
    _ = ctx.language
    if not ctx.has_menus:
        raise doubt
    buttons = [Button(label, call) for label, call in readings.items()]
    return Reply(_("Which did you mean?"), [explain(ctx, doubt).cause], buttons=buttons)


def _worded(_: Language, fact: object) -> object:
    match fact:
        case Verbatim():
            return fact
        case str():
            return quoted(_, fact)
        case list():
            return some_of(_, fact)
        case Tally():
            return tally_text(_, fact)
        case _:
            return fact
