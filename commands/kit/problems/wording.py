"""Turns an error's facts into sentences."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from commands.kit.context import Context
from commands.kit.phrases import quoted, some_of
from core.errors import ShoritsuError


class UserError(ShoritsuError):
    """A problem that is already in the user's language."""

    def __init__(self, cause: str, *advice: str) -> None:
        super().__init__(cause, *advice)
        self.cause = cause
        self.advice = advice


@dataclass(frozen=True)
class _Spelling:
    spell: Callable[[str], str]

    def __getitem__(self, name: str) -> str:
        return self.spell(name)


class Wording:
    """A cause and its advice, as templates.

    They may use the error's fields, the given constants, `{command[record add]}` and
    `{option[player]}`. Text is quoted unless its field is listed as `verbatim`. Advice that
    would show an empty list is left out.
    """

    def __init__(
        self, cause: str, *advice: str, verbatim: tuple[str, ...] = (), **constants: object
    ) -> None:
        self._templates = cause, *advice
        self._verbatim = verbatim
        self._constants = constants

    def apply(self, ctx: Context, error: ShoritsuError) -> UserError:
        _, facts = ctx.language, vars(error)
        values = self._constants | facts
        values |= {"command": _Spelling(ctx.syntax.command), "option": _Spelling(ctx.syntax.option)}
        for name, fact in facts.items():
            if isinstance(fact, str) and name not in self._verbatim:
                values[name] = quoted(_, fact)
            elif isinstance(fact, list):
                values[name] = some_of(_, fact)
        cause, *advice = self._templates
        empty = [f"{{{name}}}" for name, fact in facts.items() if fact == []]
        advice = [line for line in advice if not any(slot in line for slot in empty)]
        return UserError(_(cause, **values), *(_(line, **values) for line in advice))


Wordings: TypeAlias = dict[type[ShoritsuError], Wording]
