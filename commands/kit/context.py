"""All that a command knows of the world, supplied by whichever front end is running it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass, field, replace
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, TypeVarTuple, overload

from commands.kit.language import Language
from core.live.links import Site
from core.models import Caller

if TYPE_CHECKING:  # a typed record must not pay for importing the store
    from core.accounts.model import Account, GameSite, Profile
    from core.store.transaction import Store

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# The `size` of a job: the bytes that it goes through, or one of these where they are not known.
SMALL = 1_000_000  # about 3,000 games, which take less time to load than a worker to start
LARGE = 100 * SMALL  # for what may take seconds however few they are, such as parsing or sampling


class Syncing(Protocol):
    """Talks to the game sites."""

    goes_on_alone: bool  # after the reply has been sent

    @property
    def look_up(self) -> Callable[[GameSite, str], Coroutine[Any, Any, Profile]]: ...

    async def sync(self, account: Account) -> None:
        """Carry out what the store says is wanted, for as long as a reply can wait."""


class Backend(Protocol):
    """Runs blocking work somewhere that it holds nobody else up."""

    async def read(self, caller: Caller, work: Callable[[Store], T]) -> T: ...

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T: ...

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts, size: int = 0) -> T: ...

    def for_a_worker(self) -> Backend | None:
        """One that pickles, and can only read. None if nobody is waiting for this process."""

    def syncing(self) -> Syncing:
        """Refuses if the operator has turned linking off."""


class Syntax(Protocol):
    """How this front end spells commands, for hints and help."""

    def command(self, name: str) -> str: ...

    def option(self, name: str) -> str: ...

    def example(self, name: str, /, **options: object) -> str:
        """A whole command for a hint, in the same names as `command` and `option`."""

    def to_paste(self, name: str, /, **options: object) -> str:
        """A whole command that can be pasted and run."""


def no_site() -> None:
    return None


@dataclass(frozen=True)
class Context:
    language: Language
    caller: Caller
    backend: Backend
    syntax: Syntax
    private: bool = False  # whether only the caller will see the reply
    has_menus: bool = True  # if not, a question is answered by running the command again
    label: str | None = None  # after a button press, the label of the reply that it was on
    privacy_url: str | None = None  # the operator's page
    site: Callable[[], Site | None] = no_site  # the web server, looked up only if it is needed
    # In autocomplete, the other options. After a form, its answers.
    filled: Mapping[str, str] = field(default_factory=dict)

    async def read(self, work: Callable[[Store], T]) -> T:
        return await self.backend.read(self.caller, work)

    async def write(self, work: Callable[[Store], T]) -> T:
        """Run `work` as one transaction, which is on disk when this returns."""
        return await self.backend.write(self.caller, work)

    @overload
    async def run(
        self, job: Callable[[Context, *Ts], Awaitable[T]], *given: *Ts, size: int
    ) -> T: ...

    @overload
    async def run(self, job: Callable[[*Ts], T], *given: *Ts, size: int = 0) -> T: ...

    async def run(self, job: Callable[..., Any], *given: Any, size: int = 0) -> Any:  # type: ignore[misc]
        """Run heavy work where a job of its size holds nobody up. All of it must pickle.

        An `async` job is part of a command that loads games. It takes a `Context`, and only reads.
        """
        if not iscoroutinefunction(job):
            return await self.backend.run(job, *given, size=size)
        if size <= SMALL or (backend := self.backend.for_a_worker()) is None:
            return await job(self, *given)
        detached = replace(self, backend=backend, site=no_site)
        return await self.backend.run(_to_the_end, job, (detached, *given), size=size)


def _to_the_end(job: Callable[..., Coroutine[Any, Any, T]], arguments: tuple[Any, ...]) -> T:
    return asyncio.run(job(*arguments))
