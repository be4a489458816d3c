"""Makes an interaction change the database once, however often it is delivered."""

from collections.abc import Callable, Coroutine
from hashlib import blake2b
from typing import Any, TypeVar, TypeVarTuple

import discord

from commands.kit.context import Backend, Context
from core.models import Caller
from core.store.transaction import Store

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class OnceBackend:
    """One interaction's view of the backend. Its first write also stores a receipt."""

    def __init__(self, backend: Backend, interaction: discord.Interaction) -> None:
        self.compute, self.crunch = backend.compute, backend.crunch
        self.syncing = backend.syncing
        self.wrote = False
        self.used_the_store = False
        self._backend = backend
        # A digest, so that the database does not tell who asked for what.
        identity = f"{interaction.id} {interaction.token} {interaction.data}"
        self._request = blake2b(identity.encode(errors="replace"), digest_size=16).hexdigest()

    async def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        self.used_the_store = True
        return await self._backend.read(caller, work)

    async def study(
        self, ctx: Context, job: Callable[[Context, *Ts], Coroutine[Any, Any, T]], *arguments: *Ts
    ) -> T:
        self.used_the_store = True
        return await self._backend.study(ctx, job, *arguments)

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        def with_receipt(store: Store) -> T:
            store.receipts.take(self._request)
            return work(store)

        self.used_the_store = True
        outcome = await self._backend.write(caller, work if self.wrote else with_receipt)
        self.wrote = True
        return outcome
