"""Lets a picture follow its text, unless a press has changed the message meanwhile."""

import asyncio
from weakref import WeakValueDictionary

from bot.chat.delivery import EDIT_SECONDS, SENDING_FAILED, Delivery, Sent
from bot.chat.outgoing import Outgoing


class Revision:
    """What one message was last given to show."""

    def __init__(self) -> None:
        self._latest: Outgoing | None = None
        self._editing = asyncio.Lock()

    async def send(self, delivery: Delivery, message: Outgoing) -> Sent:
        self._latest = message
        if self._editing.locked():  # an older picture is on its way, and must land first
            await delivery.defer()
        async with self._editing:
            return await delivery.send(message)

    async def add_picture(self, sent: Sent, text: Outgoing) -> None:
        if text.late is None:
            return
        whole = await text.late.drawn()
        try:
            await self._replace(sent, text, whole)
        except SENDING_FAILED:
            await self._replace(sent, text, text.late.given_up())

    async def _replace(self, sent: Sent, text: Outgoing, newer: Outgoing) -> None:
        async with self._editing, asyncio.timeout(EDIT_SECONDS):
            if self._latest is text:
                await sent.edit(newer)


class Revisions:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, Revision] = WeakValueDictionary()

    def of(self, delivery: Delivery, message: Outgoing) -> Revision:
        """A message goes by the interaction that made it, which is known before its own id is."""
        made_by, pressed = delivery.interaction.id, delivery.interaction.message
        if delivery.in_place and not message.reply.private and pressed:
            made_by = (pressed.interaction_metadata or pressed).id
        return self._in_use.setdefault(made_by, Revision())
