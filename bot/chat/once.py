"""Makes an interaction change the database once, however often it is delivered."""

from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar

import discord

from commands.kit import Backend
from core.models import Caller
from core.store.transaction import Store

T = TypeVar("T")


class OnceBackend:
    """One interaction's view of the backend. Its first write also stores a receipt."""

    def __init__(self, backend: Backend, interaction: discord.Interaction) -> None:
        self.run = backend.run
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

    def for_a_worker(self) -> Backend | None:
        self.used_the_store = True
        return self._backend.for_a_worker()

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        def with_receipt(store: Store) -> T:
            store.receipts.take(self._request)
            return work(store)

        self.used_the_store = True
        outcome = await self._backend.write(caller, work if self.wrote else with_receipt)
        self.wrote = True
        return outcome
