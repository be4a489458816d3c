"""Runs the action that a button, a menu's choice or a form stands for."""

import discord

from bot.chat.components import call_in, offered_by, picked_in
from bot.chat.folding import UNFOLD, unfold
from bot.chat.responding import Responder
from commands.registry import action_named
from core.errors import ShoritsuError


async def answer_press(responder: Responder, interaction: discord.Interaction) -> None:
    # A press comes with its message as it is now, which may not be what the presser saw.
    message = interaction.message
    if message is None or picked_in(interaction) not in offered_by(message):
        await responder.refuse(interaction, _too_late())
    else:
        await run_action(responder, interaction)


async def run_action(responder: Responder, interaction: discord.Interaction) -> None:
    message, call = interaction.message, call_in(picked_in(interaction))
    if call and call.action == UNFOLD:
        await responder.respond(
            interaction,
            lambda ctx: unfold(ctx, call.arguments),
            private=True,
            language=call.language,
        )
        return
    if call is None or (action := action_named(call.action)) is None:
        await responder.refuse(interaction, _too_new())
        return
    # A bystander gets a private copy, and leaves the channel's message as it was.
    own = action.shared  # a form that a command opened has no message
    if message:
        origin = message.interaction_metadata
        own = own or origin is None or origin.user.id == interaction.user.id
    await responder.respond(
        interaction,
        lambda ctx: action.run(ctx, *call.arguments),
        private=not own,
        in_place=own and message is not None,
        language=call.language,
        reads_a_file=action.reads_a_file,
        asked=call if interaction.type is discord.InteractionType.component else None,
        redraw=action.redraw(*call.arguments) if action.redraw else None,
    )


def _too_late() -> ShoritsuError:
    return ShoritsuError(
        "The message changed just before your press, so yours was not counted.",
        "It may have been a double tap. Check the message before pressing again.",
    )


def _too_new() -> ShoritsuError:
    return ShoritsuError(
        "This button comes from a newer release of Shoritsu.",
        "Run the command again for buttons that work.",
    )
