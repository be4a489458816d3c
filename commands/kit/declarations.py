"""Declares a command once, for every front end."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, wraps
from typing import Annotated, Any, Protocol, TypeAlias

from discord import Message, User, app_commands

from commands.kit.context import Context
from commands.kit.reply import Reply
from core.errors import N_

Handler = Callable[..., Coroutine[Any, Any, Reply]]
Suggester = Callable[[Context, str], Awaitable[list[str]]]
SlashCommand = app_commands.Command[Any, ..., None]

_SHARED_DESCRIPTIONS = {
    "record": N_("A saved record's name, or a typed one such as 28-0 or WWLW"),
    "beta": N_("How strong the prior is: it counts as β wins and β losses (usually 2)"),
    "period": N_("Only some games: today, last 20, a season, or 2025-04-01..2025-09-30"),
    "where": N_("Only games with these details: deck=Ember, side=first, opponent rating>=1500"),
    "page": N_("Which page to show"),
    "prior_mean": N_("The win rate you expected beforehand, from 1% to 99% (default 50%)"),
    "first_to": N_("The wins that take a series: 4 for a best of seven"),
    "score": N_("Where the series stands, own wins first, such as 1-2"),
    "private": N_("Show the reply only to you"),
}


class Topic(Enum):
    """The page of /help that a command is on."""

    ESTIMATES = N_("Estimates")
    LIVE = N_("Live broadcasts")
    CLUB = N_("Clubs")
    LOGGING = N_("Saving games")
    CORRECTING = N_("Correcting")
    ORGANISING = N_("Organising")
    PRIVACY = N_("Sharing and privacy")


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
class MessageCommand:
    """What right-clicking a message offers, for its files. Its reply is private."""

    title: str
    run: Callable[[Context, Message], Awaitable[Reply]]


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
        known = {**_SHARED_DESCRIPTIONS, **self.descriptions}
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
