"""Keeps messages in step with what the store announces, in as few edits as will do.

A message's edits go one at a time, and each reads the database afresh, so an older state can never
land on a newer one. Nothing here need outlive the process.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from http import HTTPStatus
from typing import NamedTuple

import discord

from bot.chat.context import unprompted_context
from bot.chat.delivery import EDIT_SECONDS, SENDING_FAILED, Editor, Notices, edit_in_channel
from bot.chat.folding import Folded
from bot.chat.outgoing import Composer, Outgoing, PendingPicture
from bot.chat.upkeep import is_our_server
from bot.coalescer import Coalescer
from bot.logs import summary
from bot.turns import on_behalf_of
from commands.kit import Backend
from commands.kit.reply import KeptMessage, Reply
from commands.registry import kept_messages, run_call
from core.errors import ShoritsuError
from core.models import NOBODY, Change

log = logging.getLogger(__name__)

REST_SECONDS = 1.2  # between edits that can wait; Discord allows a channel about one a second
RETRY_SECONDS = 1, 3, 6, 12, 24
_TOO_MANY_EDITS = 30046  # to a message that is over an hour old
_MESSAGES_REMEMBERED = 500


class _Refresh(NamedTuple):
    kept: KeptMessage
    urgent: bool


@dataclass
class _MessageState:
    editor: Editor | None = None  # that of the latest interaction on it
    shown: Reply | None = None
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)
    out_of_reach: bool = False  # Discord bans a bot that goes on making refused requests
    owner_warned: bool = False


class Keeper:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        backend: Backend,
        composer: Composer,
        notices: Notices,
    ) -> None:
        self._client, self._backend = client, backend
        self._composer, self._notices = composer, notices
        self._state = lru_cache(_MESSAGES_REMEMBERED)(lambda _message_id: _MessageState())
        self._changes = Coalescer(self._find_messages)
        self._edits = Coalescer(self._edit, REST_SECONDS)
        # Newer text waits for neither of these.
        self._pictures, self._warnings = Coalescer(self._add_picture), Coalescer(self._warn)
        self.hear = self._changes.add

    def edit_through(self, message_id: int, editor: Editor, showing: Reply | None = None) -> None:
        state = self._state(message_id)
        state.editor, state.out_of_reach, state.shown = editor, False, showing or state.shown

    def refresh(self, kept: KeptMessage, *, urgent: bool = False) -> None:
        """Unless it is urgent, it may wait and share an edit with others."""
        with on_behalf_of(kept.message_id):  # not behind the other work of whoever pressed
            self._edits.add(_Refresh(kept, urgent), kept.message_id, urgent=urgent)

    async def finish(self) -> None:
        stages = self._changes, self._edits, self._pictures, self._warnings
        while tasks := [task for stage in stages for task in stage.tasks.values()]:
            await asyncio.wait(tasks)

    async def _find_messages(self, heard: list[set[Change]]) -> None:
        client, changes = self._client, set[Change]().union(*heard)
        for kept in await self._backend.read(NOBODY, partial(kept_messages, changes)):
            # Only the process that gets a message's presses may edit it, or edits could cross.
            server_id = kept.viewer.server_id or 0
            if client.shard_ids is None or self._state(kept.message_id).editor:
                self.refresh(kept)
            elif is_our_server(client, server_id):
                # If the bot has not joined it, its presses may be going to another process.
                self.refresh(kept if client.get_guild(server_id) else replace(kept, if_stuck=None))

    async def _edit(self, asked: list[_Refresh]) -> None:
        urgent = [one.kept for one in asked if one.urgent]
        kept = urgent[-1] if urgent else asked[-1].kept
        state = self._state(kept.message_id)
        async with state.editing:
            text = await self._land(kept, state, patient=not urgent)
        if text:
            state.owner_warned = False
            if text.late:
                self._pictures.add((kept, text.reply, text.late), kept.message_id)
        elif not state.owner_warned and (stuck := [one.kept for one in asked if one.kept.if_stuck]):
            state.owner_warned = True
            self._warnings.add(stuck[-1], kept.message_id)

    async def _land(
        self, kept: KeptMessage, state: _MessageState, *, patient: bool
    ) -> Outgoing | None:
        """Each try reads afresh, so what lands after a back-off is the last state."""
        ctx = unprompted_context(self._backend, kept)
        for pause in (0, *RETRY_SECONDS):
            await asyncio.sleep(pause)
            if state.out_of_reach:
                break
            editor = state.editor
            try:
                reply = Folded(ctx, await run_call(ctx, kept.draw), kept.draw).reply
                text = await self._composer.compose(ctx, reply, over=state.shown, patient=patient)
                await self._show(kept, state, text)
            except (*SENDING_FAILED, ShoritsuError) as error:
                log.info("Could not edit message %s: %s", kept.message_id, summary(error))
                if _is_final(error) and editor is state.editor:
                    state.out_of_reach = True
                    break
            else:
                return text
        return None

    async def _add_picture(self, late: list[tuple[KeptMessage, Reply, PendingPicture]]) -> None:
        kept, text, picture = late[-1]
        whole, state = await picture.drawn(), self._state(kept.message_id)
        async with state.editing:
            if state.shown == text:
                with suppress(*SENDING_FAILED):
                    await self._show(kept, state, whole)
            else:
                self.refresh(kept)

    async def _warn(self, stuck: list[KeptMessage]) -> None:
        kept = stuck[-1]
        assert kept.if_stuck
        notice = await self._composer.refusal(
            unprompted_context(self._backend, kept), kept.if_stuck
        )
        await self._notices.tell(kept.viewer.user_id, notice)

    async def _show(self, kept: KeptMessage, state: _MessageState, message: Outgoing) -> None:
        if message.reply == state.shown:
            return
        state.shown = None  # an edit that fails may still have landed
        async with asyncio.timeout(EDIT_SECONDS):
            if state.editor:
                await state.editor(message)
            else:
                await edit_in_channel(
                    self._client, kept.viewer.channel_id, kept.message_id, message
                )
        state.shown = message.reply
        if not (message.reply.buttons or message.reply.picture):
            state.editor = None  # it is over, and an editor holds a whole interaction


def _is_final(error: Exception) -> bool:
    return (
        isinstance(error, discord.HTTPException)
        and not isinstance(error, discord.DiscordServerError)
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
        and error.code != _TOO_MANY_EDITS
    )
