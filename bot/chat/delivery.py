"""Gets a message to Discord by whichever route an interaction still has open."""

from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import discord
from discord.utils import MISSING

from bot.chat.outgoing import NO_PINGS, Outgoing

SENDING_FAILED = discord.HTTPException, aiohttp.ClientError, OSError

_ALREADY_ACKNOWLEDGED = 40060  # by a try whose answer was lost, or by another process


@dataclass
class Delivery:
    interaction: discord.Interaction
    private: bool
    in_place: bool  # a reply that is not private replaces the message whose button was pressed
    deferred: bool = False

    async def defer(self) -> None:
        """This fixes who will see the original response."""
        if self.deferred:
            return
        try:
            await self.interaction.response.defer(
                ephemeral=self.private, thinking=not self.in_place
            )
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self.deferred = True

    async def send(self, message: Outgoing) -> int | None:
        """Returns the id of the original response, if that is where the message went."""
        if not self.deferred:
            try:
                return await self._respond(message)
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
            self.deferred = True  # whatever acknowledged it, this reply takes its place
            for file in message.files:
                file.reset()
        if not message.reply.private or (self.private and not self.in_place):
            return await self._edit(message)
        if self.in_place:
            await self._follow_up_privately(message)
            return None
        # A first follow-up would take the public placeholder's place.
        await self.interaction.edit_original_response(content="…")
        await self._follow_up_privately(message)
        with suppress(*SENDING_FAILED):  # the reply has arrived, whatever becomes of this
            await self.interaction.delete_original_response()
        return None

    async def send_without_replacing(self, message: Outgoing) -> None:
        """For what must never take the place of another process's reply."""
        if self.deferred:  # this fills the placeholder only if nobody else has
            await self._follow_up_privately(message)
        else:
            await self._respond(message)

    async def _respond(self, message: Outgoing) -> int | None:
        response = self.interaction.response
        if self.in_place and not message.reply.private:
            await response.edit_message(
                embeds=message.embeds,
                attachments=message.files,
                view=message.view,
                allowed_mentions=NO_PINGS,
            )
            return None
        sent = await response.send_message(
            message.content,
            embeds=message.embeds,
            files=message.files,
            view=message.view or MISSING,
            ephemeral=self.private or message.reply.private,
            allowed_mentions=NO_PINGS,
        )
        return sent.message_id

    async def _edit(self, message: Outgoing) -> int:
        edited = await self.interaction.edit_original_response(
            content=message.content,
            embeds=message.embeds,
            attachments=message.files,
            view=message.view,
            allowed_mentions=NO_PINGS,
        )
        return edited.id

    async def _follow_up_privately(self, message: Outgoing) -> None:
        await self.interaction.followup.send(
            message.content or MISSING,
            embeds=message.embeds,
            files=message.files,
            view=message.view or MISSING,
            ephemeral=True,
            allowed_mentions=NO_PINGS,
        )
