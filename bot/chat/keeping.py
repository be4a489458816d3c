"""Keeps messages in step with what the store announces, with as few edits as will do.

Each edit reads the database afresh while it holds its message's lock, so an older state can never
land on a newer one. Nothing here has to outlive the process: it only saves work.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine
from functools import lru_cache, partial

import aiohttp
import discord

from bot.chat.context import unprompted_context
from bot.chat.delivery import Delivery, edit_in_channel
from bot.chat.outgoing import Composer
from commands import ACTIONS, kept_messages
from commands.kit.context import Backend, Context
from commands.kit.reply import Kept, Reply
from core.models import NOBODY, Change

log = logging.getLogger(__name__)

REST_SECONDS = 1.2  # between edits that can wait; Discord allows a channel about one a second
EDIT_SECONDS = 10  # a hung edit would hold up every later one
_MESSAGES_REMEMBERED = 500


class KeptMessage:
    def __init__(self, client: discord.Client, composer: Composer, message_id: int) -> None:
        self.through: Delivery | None = None  # the latest interaction whose token can edit it
        self.shown: Reply | None = None
        self._client = client
        self._composer = composer
        self._message_id = message_id
        self._edit_due = False  # an edit is waiting, and has yet to read the database
        self._lock = asyncio.Lock()
        self._rested_at = 0.0

    async def refresh(self, ctx: Context, kept: Kept, *, urgent: bool) -> None:
        already_due, self._edit_due = self._edit_due, True
        if not urgent:
            if already_due:
                return
            await asyncio.sleep(self._rested_at - time.monotonic())
        async with self._lock:
            if not self._edit_due:  # another edit has read the database since
                return
            self._edit_due = False
            self._rested_at = time.monotonic() + REST_SECONDS
            try:
                await self._edit(ctx, kept)
            except (TimeoutError, aiohttp.ClientError, discord.DiscordServerError):
                await self._edit(ctx, kept)

    async def _edit(self, ctx: Context, kept: Kept) -> None:
        reply = await ACTIONS[kept.draw.action].run(ctx, *kept.draw.arguments)
        message = await self._composer.compose(ctx, reply, over=self.shown)
        if message.reply == self.shown:
            return
        self.shown = None  # an edit that fails may still have landed
        try:
            async with asyncio.timeout(EDIT_SECONDS):
                if self.through and not self.through.interaction.is_expired():
                    await self.through.edit(message)
                else:  # this needs the bot to be in the server. Elsewhere, the next press does it
                    channel_id = kept.viewer.channel_id
                    await edit_in_channel(self._client, channel_id, self._message_id, message)
        except (discord.NotFound, discord.Forbidden) as error:
            log.info("Message %s is deleted or out of reach: %s", self._message_id, error)
        else:
            self.shown = message.reply


class Keeper:
    def __init__(
        self, client: discord.AutoShardedClient, backend: Backend, composer: Composer
    ) -> None:
        self.message = lru_cache(_MESSAGES_REMEMBERED)(partial(KeptMessage, client, composer))
        self._client = client
        self._backend = backend
        self._unread: set[Change] = set()
        self._reading = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def hear(self, changes: set[Change]) -> None:
        self._unread |= changes
        self._start(self._refresh_what_changed())

    def refresh(self, kept: Kept, *, urgent: bool = False) -> None:
        """Unless it is urgent, it may wait and share an edit with others."""
        ctx = unprompted_context(self._backend, kept.viewer, kept.draw.language)
        self._start(self.message(kept.message_id).refresh(ctx, kept, urgent=urgent))

    async def finish(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def _refresh_what_changed(self) -> None:
        async with self._reading:  # in a crowd, one read serves all that came during the last
            changes, self._unread = self._unread, set()
            if changes:
                for kept in await self._backend.read(NOBODY, partial(kept_messages, changes)):
                    if self._serves(kept.viewer.server_id or 0):
                        self.refresh(kept)

    def _serves(self, server_id: int) -> bool:
        """A message's lock is in one process, so no other may edit it."""
        ids, count = self._client.shard_ids, self._client.shard_count or 1
        return ids is None or (server_id >> 22) % count in ids  # Discord's formula

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and task.exception():
            log.error("Could not bring a message into step", exc_info=task.exception())
