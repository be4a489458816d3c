"""Gets a message to Discord by whichever route an interaction still has open."""

import asyncio
from contextlib import suppress

import aiohttp
import discord

from bot.chat.outgoing import Outgoing

SENDING_FAILED = discord.HTTPException, aiohttp.ClientError, OSError

_ALREADY_ACKNOWLEDGED = 40060  # by a try whose answer was lost, or by another process


class Delivery:
    def __init__(self, interaction: discord.Interaction, *, private: bool, in_place: bool) -> None:
        """With `in_place`, a reply that is not private replaces the pressed message."""
        self.interaction = interaction
        self.message_id: int | None = None  # of the reply, once it is a message of its own
        self._private = private
        self._in_place = in_place
        self._acknowledged = False
        self._deferring = asyncio.Lock()

    async def defer(self) -> None:
        """This fixes who will see the original response."""
        async with self._deferring:
            if self._acknowledged:
                return
            try:
                await self.interaction.response.defer(
                    ephemeral=self._private, thinking=not self._in_place
                )
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
            self._acknowledged = True

    async def send(self, message: Outgoing) -> None:
        if not self._acknowledged:
            try:
                return await self._respond(message)
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
            self._acknowledged = True  # by whatever, and this reply takes its place
        if not message.reply.private or (self._private and not self._in_place):
            await self.edit(message)
        elif self._in_place:
            await self._follow_up_privately(message)
        else:  # a first follow-up would take the public placeholder's place
            await self.interaction.edit_original_response(content="…")
            await self._follow_up_privately(message)
            with suppress(*SENDING_FAILED):  # the reply has arrived, whatever becomes of this
                await self.interaction.delete_original_response()
        return None

    async def send_without_replacing(self, message: Outgoing) -> None:
        """For what must never take the place of another process's reply."""
        if self._acknowledged:  # this fills the placeholder only if nobody else has
            await self._follow_up_privately(message)
        else:
            await self._respond(message)

    async def edit(self, message: Outgoing) -> None:
        """Replace the original response, which after a deferred press is the pressed message."""
        await self.defer()
        self.message_id = (await self.interaction.edit_original_response(**message.as_edit())).id

    async def _respond(self, message: Outgoing) -> None:
        response = self.interaction.response
        if self._in_place and not message.reply.private:
            await response.edit_message(**message.as_edit())
        else:
            private = self._private or message.reply.private
            sent = await response.send_message(**message.as_new(), ephemeral=private)
            self.message_id = sent.message_id
        self._acknowledged = True

    async def _follow_up_privately(self, message: Outgoing) -> None:
        await self.interaction.followup.send(**message.as_new(), ephemeral=True)


async def edit_in_channel(
    client: discord.Client, channel_id: int, message_id: int, message: Outgoing
) -> None:
    channel = client.get_partial_messageable(channel_id)
    await channel.get_partial_message(message_id).edit(**message.as_edit())
