"""Keeps messages in step with what the store announces. Nothing here need outlive the process."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import replace
from functools import lru_cache, partial

import discord

from bot.chat.kept_message import Refresher, Tools
from bot.turns import on_behalf_of
from commands.kit.reply import KeptMessage
from commands.registry import kept_messages
from core.models import NOBODY, Change

log = logging.getLogger(__name__)

_MESSAGES_REMEMBERED = 500


class Keeper:
    def __init__(self, client: discord.AutoShardedClient, tools: Tools) -> None:
        self.message = lru_cache(_MESSAGES_REMEMBERED)(lambda _message_id: Refresher(tools))
        self._client = client
        self._backend = tools.backend
        self._unread: set[Change] = set()
        self._reading = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def hear(self, changes: set[Change]) -> None:
        self._unread |= changes
        self._start(self._refresh_what_changed())

    def refresh(self, kept: KeptMessage, *, urgent: bool = False) -> None:
        """Unless it is urgent, it may wait and share an edit with others."""
        with on_behalf_of(kept.message_id):  # not behind the other work of whoever pressed
            self._start(self.message(kept.message_id).refresh(kept, urgent=urgent))

    async def finish(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def _refresh_what_changed(self) -> None:
        async with self._reading:  # in a crowd, one read serves all that came during the last
            changes, self._unread = self._unread, set()
            if changes:
                for kept in await self._backend.read(NOBODY, partial(kept_messages, changes)):
                    if self._serves(kept):
                        self.refresh(
                            kept if self._answers_for(kept) else replace(kept, if_stuck=None)
                        )

    def _serves(self, kept: KeptMessage) -> bool:
        """A message's lock is in the process that gets its presses, so no other may edit it."""
        ids, count = self._client.shard_ids, self._client.shard_count or 1
        shard = ((kept.viewer.server_id or 0) >> 22) % count  # Discord's formula
        return ids is None or shard in ids or self.message(kept.message_id).editor is not None

    def _answers_for(self, kept: KeptMessage) -> bool:
        """Presses from a server that the bot has not joined may be going to another process."""
        return bool(
            self._client.shard_ids is None
            or self.message(kept.message_id).editor
            or self._client.get_guild(kept.viewer.server_id or 0)
        )

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and task.exception():
            log.error("Could not bring a message into step", exc_info=task.exception())
