"""Declares a command once, for every front end."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Annotated, Any, Protocol, TypeAlias

from discord import User, app_commands

from commands.kit.context import Context
from commands.kit.manual import Topic
from commands.kit.options import SHARED_DESCRIPTIONS
from commands.kit.reply import Reply

__all__ = [
    "Command",
    "Group",
    "Member",
    "MemberCommand",
    "MemberOption",
    "SlashCommand",
    "Suggester",
    "Topic",
    "command",
]

Handler = Callable[..., Coroutine[Any, Any, Reply]]
Suggester = Callable[[Context, str], Awaitable[list[str]]]
SlashCommand = app_commands.Command[Any, ..., None]


class Member(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def bot(self) -> bool: ...


MemberOption: TypeAlias = Annotated[Member, User]


@dataclass(frozen=True)
class MemberCommand:
    """What right-clicking a member offers. Its reply is private."""

    title: str
    run: Callable[[Context, Member], Awaitable[Reply]]


@dataclass(frozen=True)
class Group:
    name: str
    summary: str


@dataclass(frozen=True)
class Command:
    name: str  # "rate", or "record add" within a group
    summary: str
    topic: Topic | None
    run: Handler
    descriptions: Mapping[str, str]
    suggesters: Mapping[str, Suggester]
    examples: Sequence[Mapping[str, object]]
    private_by_default: bool

    def declare(self, callback: Callable[..., Coroutine[Any, Any, None]]) -> SlashCommand:
        """A slash command that has `run`'s options, then `private`, and calls `callback`."""
        signature = inspect.signature(self.run)
        private = inspect.Parameter(
            "private",
            inspect.Parameter.KEYWORD_ONLY,
            default=self.private_by_default,
            annotation=bool,
        )
        parameters = [*signature.parameters.values(), private]
        wraps(self.run)(callback)
        vars(callback)["__signature__"] = signature.replace(parameters=parameters)
        known = {**SHARED_DESCRIPTIONS, **self.descriptions}
        app_commands.describe(**{option.name: known[option.name] for option in parameters[1:]})(
            callback
        )
        return app_commands.Command(
            name=self.name.split()[-1], description=self.summary, callback=callback
        )

    @cached_property
    def options(self) -> list[app_commands.Parameter]:
        """The options as discord.py reads them from the annotations."""

        async def never_called() -> None: ...

        return self.declare(never_called).parameters

    @property
    def leading_options(self) -> list[str]:
        """Those before the `*` in `run`'s signature, which the terminal also takes by position."""
        return inspect.getfullargspec(self.run).args[1:]


def command(
    name: str,
    summary: str,
    *,
    topic: Topic | None,
    examples: Sequence[Mapping[str, object]],
    describe: Mapping[str, str] | None = None,
    suggest: Mapping[str, Suggester] | None = None,
    private_by_default: bool = False,
) -> Callable[[Handler], Command]:
    """Make a command of `async def run(ctx: Context, ...) -> Reply`."""
    return lambda run: Command(
        name, summary, topic, run, describe or {}, suggest or {}, examples, private_by_default
    )
