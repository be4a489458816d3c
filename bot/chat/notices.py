"""Tells someone, in private, of a problem that is not the answer to their request."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.delivery import SENDING_FAILED, Delivery
from bot.chat.outgoing import Outgoing
from commands.kit import N_, Language
from commands.wording.phrases import listed
from core.errors import ShoritsuError, Verbatim

# What it takes to edit a message once no interaction's token can.
_NAMES = {
    "view_channel": N_("View Channel"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))

_USERS_REMEMBERED = 2_000
_RECENT_SECONDS = 60


class Notices:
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
