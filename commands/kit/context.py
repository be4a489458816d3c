"""All that a command knows of the world, supplied by whichever front end is running it."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, TypeVarTuple

from commands.kit.language import Language
from commands.kit.manual import ManualEntry
from core.live.links import Site
from core.models import Caller

if TYPE_CHECKING:  # a typed record must not pay for importing the store
    from core.accounts.model import Account, GameSite, Profile
    from core.store.transaction import Store

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

FEW_BYTES = 1_000_000  # about 3,000 games, which take less time to load than a worker to start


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

    async def compute(self, function: Callable[[*Ts], T], *arguments: *Ts, slow: bool = False) -> T:
        """Run maths that takes a moment. The function, its arguments and its result must pickle.

        What is `slow`, such as drawing an animation, leaves a worker free for the rest.
        """

    async def crunch(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Like `compute`, for what may take seconds, such as parsing a file."""

    async def study(
        self, ctx: Context, job: Callable[[Context, *Ts], Coroutine[Any, Any, T]], *arguments: *Ts
    ) -> T:
        """Like `crunch`, for a part of a command that reads many games. It must not write."""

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
    manual: Sequence[ManualEntry]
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

    async def study(
        self, size: int, job: Callable[[Context, *Ts], Coroutine[Any, Any, T]], *arguments: *Ts
    ) -> T:
        """Run a job that reads up to `size` stored bytes: here if they are few, or in a worker.

        It must not write. The job, its arguments and its result must pickle.
        """
        if size <= FEW_BYTES:
            return await job(self, *arguments)
        return await self.backend.study(self, job, *arguments)
