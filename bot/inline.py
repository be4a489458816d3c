"""The backend for a process in which nobody else is waiting: the terminal's, or a worker."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from commands.kit.context import Context, Syncing
from core.accounts.errors import linking_is_off
from core.models import Caller

if TYPE_CHECKING:
    from core.store.database import Database
    from core.store.transaction import Store

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass(frozen=True)
class InlineBackend:
    """Does everything on the spot."""

    open_database: Callable[[], Database]
    open_syncing: Callable[[InlineBackend], Syncing | None] | None = None

    async def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        with closing(self.open_database()) as database:
            return database.read(caller, work)

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        with closing(self.open_database()) as database:
            return database.write(caller, work)

    async def compute(
        self,
        function: Callable[[*Ts], T],
        *arguments: *Ts,
        slow: bool = False,  # noqa: ARG002  (there is no queue)
    ) -> T:
        return function(*arguments)

    crunch = compute

    async def study(
        self, ctx: Context, job: Callable[[Context, *Ts], Coroutine[Any, Any, T]], *arguments: *Ts
    ) -> T:
        return await job(ctx, *arguments)

    def syncing(self) -> Syncing:
        if self.open_syncing and (syncing := self.open_syncing(self)):
            return syncing
        raise linking_is_off()
