"""Runs the action that a button or a menu's choice stands for."""

import re
from typing import Any, Self

import discord

from bot.chat.components import CALL, MENU_ID, call_in
from bot.chat.context import Interaction
from bot.chat.responding import respond
from commands import ACTIONS
from commands.kit.context import Context
from commands.kit.reply import Call, Reply
from core.errors import ShoritsuError


class ActionButton(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=CALL):
    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction, _item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await _press(interaction, call_in(self.custom_id))


class ActionMenu(discord.ui.DynamicItem[discord.ui.Select[discord.ui.View]], template=MENU_ID):
    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction, _item: discord.ui.Item[Any], _: re.Match[str], /
    ) -> Self:
        return cls(discord.ui.Select(custom_id=MENU_ID))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await _press(interaction, call_in(self.item.values[0]))


async def _press(interaction: Interaction, call: Call) -> None:
    action = ACTIONS.get(call.action)
    if action is None:
        await respond(interaction, _too_new, private=True)
        return
    # A bystander gets a private copy, and leaves the channel's message as it was.
    own = action.shared or _asked_for_the_message(interaction)
    await respond(
        interaction,
        lambda ctx: action.run(ctx, *call.arguments),
        private=not own,
        in_place=own,
        language=call.language,
    )


async def _too_new(_ctx: Context) -> Reply:
    raise ShoritsuError(
        "This button comes from a newer release of Shoritsu.",
        "Run the command again for buttons that work.",
    )


def _asked_for_the_message(interaction: Interaction) -> bool:
    origin = interaction.message.interaction_metadata if interaction.message else None
    return origin is None or origin.user.id == interaction.user.id
