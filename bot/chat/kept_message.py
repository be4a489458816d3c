"""Edits one message into step with the database, as seldom as will do.

Each edit reads the database afresh while it holds the message's lock, so an older state can never
land on a newer one.
"""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

import discord

from bot.chat.context import unprompted_context
from bot.chat.delivery import EDIT_SECONDS, SENDING_FAILED, Editor, edit_in_channel
from bot.chat.folding import Folded
from bot.chat.notices import Notices
from bot.chat.outgoing import Composer, Outgoing
from bot.logs import summary
from commands.kit import Backend, Context
from commands.kit.reply import KeptMessage, Reply
from commands.registry import run_call
from core.errors import ShoritsuError

log = logging.getLogger(__name__)

REST_SECONDS = 1.2  # between edits that can wait; Discord allows a channel about one a second
RETRY_SECONDS = 1, 3, 6, 12, 24
_TOO_MANY_EDITS = 30046  # to a message that is over an hour old


@dataclass(frozen=True)
class Tools:
    client: discord.Client
    backend: Backend
    composer: Composer
    notices: Notices


class Refresher:
    def __init__(self, tools: Tools) -> None:
        self.editor: Editor | None = None  # that of the latest interaction on it
        self._tools = tools
        self._shown: Reply | None = None
        self._asked = 0  # how many refreshes have been asked for
        self._served = 0  # and how many of them came before the latest read
        self._lock = asyncio.Lock()
        self._rested_at = 0.0
        self._out_of_reach = False  # Discord bans a bot that goes on making refused requests
        self._stuck = False
        self._told = False

    def edit_through(self, editor: Editor, *, showing: Reply | None = None) -> None:
        self.editor, self._out_of_reach = editor, False
        self._shown = showing or self._shown

    async def refresh(self, kept: KeptMessage, *, urgent: bool) -> None:
        ctx = unprompted_context(self._tools.backend, kept.viewer, kept.draw.language)
        self._asked = number = self._asked + 1
        if not urgent:
            await asyncio.sleep(self._rested_at - time.monotonic())
        message = None
        async with self._lock:
            if number > self._served:
                message = await self._land(ctx, kept, patient=not urgent)
                self._stuck = message is None
                self._told &= self._stuck
        if message:
            await self._add_picture(kept, message)
        elif self._stuck and kept.if_stuck and not self._told:
            self._told = True
            notice = await self._tools.composer.refusal(ctx, kept.if_stuck)
            await self._tools.notices.tell(kept.viewer.user_id, notice)

    async def _land(self, ctx: Context, kept: KeptMessage, *, patient: bool) -> Outgoing | None:
        """Each try reads afresh, so what lands after a back-off is the last state."""
        for pause in (0, *RETRY_SECONDS):
            await asyncio.sleep(pause)
            self._served, self._rested_at = self._asked, time.monotonic() + REST_SECONDS
            if self._out_of_reach:
                break
            editor = self.editor
            try:
                reply = await run_call(ctx, kept.draw)
                reply = Folded(ctx, reply, kept.draw).reply
                message = await self._tools.composer.compose(
                    ctx, reply, over=self._shown, patient=patient
                )
                await self._show(kept, message)
            except (*SENDING_FAILED, ShoritsuError) as error:
                log.info("Could not edit message %s: %s", kept.message_id, summary(error))
                if _is_final(error) and editor is self.editor:
                    self._out_of_reach = True
                    break
            else:
                return message
        return None

    async def _add_picture(self, kept: KeptMessage, text: Outgoing) -> None:
        """Newer text need not wait for it, and then has a picture of its own to come."""
        if text.late is None:
            return
        whole = await text.late.drawn()
        async with self._lock:
            with suppress(*SENDING_FAILED):
                if self._shown == text.reply:
                    await self._show(kept, whole)
                return
        await self.refresh(kept, urgent=False)

    async def _show(self, kept: KeptMessage, message: Outgoing) -> None:
        if message.reply == self._shown:
            return
        self._shown = None  # an edit that fails may still have landed
        async with asyncio.timeout(EDIT_SECONDS):
            if self.editor:
                await self.editor(message)
            else:
                channel_id, message_id = kept.viewer.channel_id, kept.message_id
                await edit_in_channel(self._tools.client, channel_id, message_id, message)
        self._shown = message.reply


def _is_final(error: Exception) -> bool:
    return (
        isinstance(error, discord.HTTPException)
        and not isinstance(error, discord.DiscordServerError)
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
        and error.code != _TOO_MANY_EDITS
    )
