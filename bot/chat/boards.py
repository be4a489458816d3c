"""Keeps messages in step with the database, with as few edits as will do.

Each edit reads the database afresh while it holds its message's lock, so an older state can never
land on a newer one. Nothing here has to outlive the process: it only saves work.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import lru_cache, partial

import aiohttp
import discord
from discord.utils import MISSING

from bot.chat.outgoing import NO_PINGS, prepare
from bot.chat.pictures import Pictures
from commands import ACTIONS
from commands.kit.context import Context
from commands.kit.reply import Call, Reply, Update

log = logging.getLogger(__name__)

REST_SECONDS = 1.2  # between edits that can wait; Discord allows a channel about one a second
EDIT_SECONDS = 10  # a hung edit would hold up every later one
_BOARDS_REMEMBERED = 500


class KeptMessage:
    def __init__(self, client: discord.Client, pictures: Pictures, message_id: int) -> None:
        self._client = client
        self._pictures = pictures
        self._edit_due = False  # an edit is waiting, and has yet to read the database
        self._message_id = message_id
        self._lock = asyncio.Lock()
        self._rested_at = 0.0
        self._shown: Reply | None = None
        self._through: discord.Interaction | None = None

    def claim(self, *, urgent: bool) -> bool:
        """Whether the caller must `refresh`. If not, an edit that is already due will do."""
        already_due, self._edit_due = self._edit_due, True
        return urgent or not already_due

    def edit_through(self, interaction: discord.Interaction) -> None:
        """Its original response is this message, which its token can edit for 15 minutes."""
        self._through = interaction

    def was_posted(self, interaction: discord.Interaction, reply: Reply) -> None:
        self.edit_through(interaction)
        self._shown = replace(reply, posting=None, updates=())
        self._edit_due = True  # it may have changed while it was on its way

    async def refresh(self, ctx: Context, update: Update) -> None:
        if not update.urgent:
            await asyncio.sleep(self._rested_at - time.monotonic())
        async with self._lock:
            if not self._edit_due:  # another edit has read the database since
                return
            self._edit_due = False
            self._rested_at = time.monotonic() + REST_SECONDS
            try:
                await self._edit(ctx, update.draw)
            except (TimeoutError, aiohttp.ClientError, discord.DiscordServerError):
                await self._edit(ctx, update.draw)

    async def _edit(self, ctx: Context, draw: Call) -> None:
        reply = await ACTIONS[draw.action].run(ctx, *draw.arguments)
        if reply == self._shown:
            return
        has_picture = self._shown is not None and self._shown.picture == reply.picture
        message = await prepare(ctx.language, reply, self._pictures, has_picture=has_picture)
        self._shown = None  # an edit that fails may still have landed
        try:
            async with asyncio.timeout(EDIT_SECONDS):
                await self._editor(ctx)(
                    embeds=message.embeds,
                    attachments=MISSING if has_picture else message.files,
                    view=message.view,
                    allowed_mentions=NO_PINGS,
                )
        except (discord.NotFound, discord.Forbidden) as error:
            log.info("Message %s is deleted or out of reach: %s", self._message_id, error)
        else:
            self._shown = message.reply

    def _editor(self, ctx: Context) -> Callable[..., Awaitable[object]]:
        if self._through and not self._through.is_expired():
            return self._through.edit_original_response
        # This needs the bot to be in the server. Elsewhere, the next press puts the message right.
        channel = self._client.get_partial_messageable(ctx.caller.channel_id)
        return channel.get_partial_message(self._message_id).edit


def new_boards(client: discord.Client, pictures: Pictures) -> Callable[[int], KeptMessage]:
    """Finds each message's board by its id."""
    return lru_cache(_BOARDS_REMEMBERED)(partial(KeptMessage, client, pictures))
