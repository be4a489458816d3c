"""Gets a reply, its late picture or a notice to Discord, by whichever route is still open."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import ClassVar
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import TTLCache

from bot.chat.outgoing import Outgoing
from commands.kit import N_, Language
from commands.wording.phrases import listed
from core.errors import ShoritsuError, Verbatim

Editor = Callable[[Outgoing], Awaitable[object]]

SENDING_FAILED = discord.HTTPException, aiohttp.ClientError, OSError
EDIT_SECONDS = 10  # for an edit that holds up later ones

_ALREADY_ACKNOWLEDGED = 40060  # by a try whose answer was lost, or by another process
_TOKEN_REFUSED = 10015, 10062, 50027  # unknown webhook, unknown interaction, invalid token

# What it takes to edit a message once no interaction's token can.
_NAMES = {
    "view_channel": N_("View Channel"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))

_USERS_REMEMBERED = 2_000
_RECENT_SECONDS = 60


@dataclass(frozen=True)
class Sent:
    id: int
    private: bool  # Discord may have made it so unasked
    edit: Editor


class Delivery:
    def __init__(self, interaction: discord.Interaction, *, private: bool, in_place: bool) -> None:
        """With `in_place`, a reply that is not private replaces the pressed message."""
        self.interaction = interaction
        self.finished = asyncio.Event()  # set by whoever is answering
        self._private = private
        self.in_place = in_place
        self._original: Sent | None = None  # the response, or with `in_place` the pressed message
        self._acknowledged = False
        self._deferring = asyncio.Lock()
        self._token_spent = False  # it no longer reaches the original
        if in_place and (pressed := interaction.message):
            self._note_original(pressed.id, private=pressed.flags.ephemeral)

    async def defer(self, *, private: bool = False) -> None:
        """This fixes who will see the original response."""
        async with self._deferring:
            if self._acknowledged:
                return
            self._private |= private and not self.in_place
            with _unless_acknowledged():
                response = await self.interaction.response.defer(
                    ephemeral=self._private, thinking=not self.in_place
                )
                if response and response.message_id and not self.in_place:
                    self._note_original(response.message_id, private=response.is_ephemeral())
            self._acknowledged = True

    async def send(self, message: Outgoing) -> Sent:
        if message.reply.download:  # its upload would count towards the deadline
            await self.defer(private=message.reply.private)
        if not self._acknowledged:
            with _unless_acknowledged():
                return await self._respond(message)
            self._acknowledged = True  # by whatever, and this reply takes its place
        if not message.reply.private or (self._private and not self.in_place):
            return await self._with_ping(await self.edit(message), message)
        if self.in_place:
            return await self.follow_up_privately(message)
        # A first follow-up would take the public placeholder's place.
        await self.interaction.edit_original_response(content="…")
        sent = await self.follow_up_privately(message)
        with suppress(*SENDING_FAILED):  # the reply has arrived, whatever becomes of this
            await self.interaction.delete_original_response()
        return sent

    async def open_form(self, modal: discord.ui.Modal) -> bool:
        """Discord takes one only as the first response."""
        if self._acknowledged:
            return False
        await self.interaction.response.send_modal(modal)
        self._acknowledged = True
        return True

    async def send_without_replacing(self, refusal: Outgoing) -> None:
        """For what must never take the place of another process's reply."""
        if not self._acknowledged:
            await self._respond(refusal)
        elif self.in_place:
            await self.follow_up_privately(refusal)
        else:  # this leaves that reply's embed, and that reply clears this if it comes later
            await self.interaction.edit_original_response(content=refusal.content)

    async def edit(self, message: Outgoing) -> Sent:
        """Replace the original response: by this token while it lasts, and then by its channel."""
        original = self._original
        if original and (self._token_spent or self.interaction.is_expired()):
            channel_id = self.interaction.channel_id or 0
            await edit_in_channel(self.interaction.client, channel_id, original.id, message)
            return original
        try:
            await self.defer()
            edited = await self.interaction.edit_original_response(**message.as_edit())
        except discord.HTTPException as error:
            refused = error.status == HTTPStatus.UNAUTHORIZED or error.code in _TOKEN_REFUSED
            if not (refused and original and not original.private):
                raise
            self._token_spent = True
            return await self.edit(message)
        return self._note_original(edited.id, private=edited.flags.ephemeral)

    async def follow_up_privately(self, message: Outgoing) -> Sent:
        sent = await self.interaction.followup.send(**message.as_new(), ephemeral=True, wait=True)
        return Sent(sent.id, True, lambda new: sent.edit(**new.as_edit()))

    async def follow_up_publicly(self, message: Outgoing) -> Sent:
        interaction = self.interaction
        sent = await interaction.followup.send(**message.as_new(), wait=True)

        async def edit(new: Outgoing) -> None:
            if interaction.is_expired():
                await edit_in_channel(interaction.client, interaction.channel_id or 0, sent.id, new)
            else:
                await sent.edit(**new.as_edit())

        return Sent(sent.id, sent.flags.ephemeral, edit)

    async def _respond(self, message: Outgoing) -> Sent:
        interaction, private = self.interaction, self._private or message.reply.private
        if self._original and not private:
            await interaction.response.edit_message(**message.as_edit())
            self._acknowledged = True
            return await self._with_ping(self._original, message)
        answer = await interaction.response.send_message(**message.as_new(), ephemeral=private)
        self._acknowledged, message_id = True, answer.message_id or 0
        if not self.in_place:
            return self._note_original(message_id, private=answer.is_ephemeral())
        self._token_spent = True  # it now reaches this reply, and not the pressed message
        return Sent(
            message_id, True, lambda new: interaction.edit_original_response(**new.as_edit())
        )

    async def _with_ping(self, edited: Sent, message: Outgoing) -> Sent:
        """A mention that an edit adds notifies nobody, so it follows by itself."""
        if (ping := message.as_ping()) and not edited.private:
            with suppress(*SENDING_FAILED):
                await self.interaction.followup.send(**ping)
        return edited

    def _note_original(self, message_id: int, *, private: bool) -> Sent:
        self._original = Sent(message_id, private, self.edit)
        return self._original


async def edit_in_channel(
    client: discord.Client, channel_id: int, message_id: int, message: Outgoing
) -> None:
    """The bot must be in the server with `PERMISSIONS`, and the message must be public."""
    channel = client.get_partial_messageable(channel_id)
    await channel.get_partial_message(message_id).edit(**message.as_edit())


@contextmanager
def _unless_acknowledged() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise


class Revision:
    """Lets a picture follow its text, unless a press has changed the message meanwhile."""

    _in_use: ClassVar[WeakValueDictionary[int, "Revision"]] = WeakValueDictionary()

    def __init__(self) -> None:
        self._latest: Outgoing | None = None
        self._editing = asyncio.Lock()

    @classmethod
    def of(cls, delivery: Delivery, message: Outgoing) -> "Revision":
        """A message goes by the interaction that made it, which is known before its own id is."""
        made_by, pressed = delivery.interaction.id, delivery.interaction.message
        if delivery.in_place and not message.reply.private and pressed:
            made_by = (pressed.interaction_metadata or pressed).id
        return cls._in_use.setdefault(made_by, cls())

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


class Notices:
    """Tells someone, in private, of a problem that is not the answer to their request."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._latest: TTLCache[int, Delivery] = TTLCache(_USERS_REMEMBERED, _RECENT_SECONDS)

    def note(self, delivery: Delivery) -> None:
        self._latest[delivery.interaction.user.id] = delivery

    async def tell(self, user_id: int, notice: Outgoing) -> None:
        """After the answer to their latest request if that is recent, or else by direct message."""
        if delivery := self._latest.get(user_id):
            await delivery.finished.wait()
            with suppress(*SENDING_FAILED):
                await delivery.follow_up_privately(notice)
                return
        with suppress(*SENDING_FAILED):
            await (await self._client.create_dm(discord.Object(user_id))).send(notice.content)


def forced_private() -> ShoritsuError:
    return ShoritsuError(
        "Discord showed that only to you, so nobody else can follow it.",
        "To post it for everyone, you need Send Messages and Use External Apps in this channel.",
    )


def missing_permissions(_: Language, interaction: discord.Interaction) -> ShoritsuError | None:
    """Where only its user has installed the bot, there are none to be given."""
    if not (interaction.guild_id and interaction.is_guild_integration()):
        return None
    missing = [name for name in _NAMES if not getattr(interaction.app_permissions, name)]
    if not missing:
        return None
    return ShoritsuError(
        "In this channel I can update that message only for 15 minutes after each press.",
        "Ask a server manager to give me {permissions} here.",
        permissions=Verbatim(listed(_, (_(_NAMES[name]) for name in missing))),
    )
