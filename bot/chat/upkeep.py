"""What the bot does with nobody asking. docs/privacy.md promises each of these."""

import asyncio
import logging
from functools import partial

import discord

from commands.kit import Backend
from core.models import NOBODY
from core.store.transaction import Store

log = logging.getLogger(__name__)

_EVERY_SECONDS = 300


class Upkeep:
    def __init__(self, client: discord.AutoShardedClient, backend: Backend) -> None:
        self._client, self._backend = client, backend
        # Gathered here and written in one go, so that no request pays for a write.
        self.visits: set[tuple[int, int]] = set()  # each a user and a server
        self.removals: set[int] = set()

    async def keep_up(self) -> None:
        while True:
            await self.do_a_round()
            await asyncio.sleep(_EVERY_SECONDS)

    async def do_a_round(self) -> None:
        visits, removals = set(self.visits), set(self.removals)
        # A server in an outage is still listed. Until the bot is ready, the list is incomplete.
        present = {guild.id for guild in self._client.guilds} if self._client.is_ready() else None

        def work(store: Store) -> None:
            store.waiting.drop_expired()
            store.journal.drop_expired()
            store.cards.drop_expired()
            store.matches.expire()
            store.bulletins.drop_expired()
            store.receipts.drop_expired()
            store.servers.note_use(visits)
            store.servers.drop_expired_shares()
            if present is not None:
                store.servers.call_the_roll(present, removals, partial(is_our_server, self._client))

        try:
            await self._backend.write(NOBODY, work)
        except Exception:  # the next round will try again
            log.exception("Could not erase what has expired")
        else:
            self.visits -= visits
            self.removals -= removals


def is_our_server(client: discord.AutoShardedClient, server_id: int) -> bool:
    """Whether this process runs its shard, by Discord's formula."""
    shard = (server_id >> 22) % (client.shard_count or 1)
    return client.shard_ids is None or shard in client.shard_ids
