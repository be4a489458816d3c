"""Runs actions for buttons. A button's whole state is its `custom_id`, so it outlives restarts."""

import re
from typing import Any, Self

import discord

from bot.chat.context import Interaction
from bot.chat.messages import CUSTOM_ID, call_in
from bot.chat.responding import respond
from commands import ACTIONS
from commands.kit.context import Context
from commands.kit.problems import UserError
from commands.kit.reply import Reply


class ActionButton(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=CUSTOM_ID):
    def __init__(self, custom_id: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=custom_id.string))
        self._call = call_in(custom_id)

    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction, _item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(match)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        # A bystander gets a private copy, and leaves the channel's message as it was.
        own = _asked_for_the_message(interaction)
        await respond(interaction, self._run, private=not own, in_place=own)

    async def _run(self, ctx: Context) -> Reply:
        _ = ctx.language
        if self._call.action not in ACTIONS:
            raise UserError(
                _("This button comes from a newer release of Shoritsu."),
                _("Run the command again for buttons that work."),
            )
        return await ACTIONS[self._call.action].run(ctx, *self._call.arguments)


def _asked_for_the_message(interaction: Interaction) -> bool:
    origin = interaction.message.interaction_metadata if interaction.message else None
    return origin is None or origin.user.id == interaction.user.id
