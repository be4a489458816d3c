"""The backend for a process in which nobody else is waiting: the terminal's, or a worker."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from commands.kit.context import Syncing
from core.accounts.model import linking_is_off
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

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts, size: int = 0) -> T:  # noqa: ARG002
        return function(*arguments)

    def for_a_worker(self) -> None:
        return None

    def syncing(self) -> Syncing:
        if self.open_syncing and (syncing := self.open_syncing(self)):
            return syncing
        raise linking_is_off()
