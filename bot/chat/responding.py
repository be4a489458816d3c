"""Answers an interaction in time, whatever the command does. This is the one error handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.chat.context import Interaction, context_for
from bot.chat.delivery import Delivery
from bot.chat.outgoing import Outgoing, prepare, refusal
from commands.kit.context import Context
from commands.kit.problems import UserError, explain
from commands.kit.reply import Reply, Update
from core.errors import ShoritsuError

log = logging.getLogger(__name__)

Handler = Callable[[Context], Awaitable[Reply]]

# Discord allows 3 s, and that must also cover the trip here and a picture's upload.
DEFER_AFTER_SECONDS = 1.2


async def respond(
    interaction: Interaction,
    handler: Handler,
    *,
    private: bool,
    in_place: bool = False,
    language: str | None = None,
) -> None:
    """Send `handler`'s reply, or with `in_place` put it where the pressed button is."""
    ctx = context_for(interaction, language, private=private)
    delivery = Delivery(interaction, private=private, in_place=in_place)
    preparing = asyncio.create_task(_prepare(ctx, handler))
    try:
        await asyncio.wait([preparing], timeout=DEFER_AFTER_SECONDS)
        if not preparing.done():
            await delivery.defer()
        await _deliver(interaction, ctx, delivery, await preparing)
    except Exception:
        log.exception("Could not answer interaction %s", interaction.id)
        await _apologise(interaction, ctx, delivery)


async def _prepare(ctx: Context, handler: Handler) -> Outgoing:
    try:
        reply = await handler(ctx)
    except ShoritsuError as error:
        return refusal(explain(ctx, error))
    return await prepare(ctx, reply)


async def _deliver(
    interaction: Interaction, ctx: Context, delivery: Delivery, message: Outgoing
) -> None:
    reply, client = message.reply, interaction.client
    pressed = interaction.message.id if interaction.message else 0
    updates = {update.message_id or pressed: update for update in reply.updates}
    # In a crowd, one press carries the edit for all of those that come while it waits.
    updates = {
        id_: one for id_, one in updates.items() if one.urgent or not client.board(id_).edit_due
    }
    for message_id in updates:
        client.board(message_id).edit_due = True
    try:
        if pressed in updates:  # only a deferred press's token can edit the pressed message
            await delivery.defer()
            client.board(pressed).edit_through(interaction)
        sent = None if reply.silent else await delivery.send(message)
        if sent and reply.posting:
            client.board(sent).was_posted(interaction, reply)
            await reply.posting.remember(sent)
            updates[sent] = Update(reply.posting.draw)  # it may have changed on the way
    finally:
        await asyncio.gather(
            *(client.board(id_).refresh(client, ctx, update) for id_, update in updates.items())
        )


async def _apologise(interaction: Interaction, ctx: Context, delivery: Delivery) -> None:
    _ = ctx.language
    problem = UserError(
        _("Something went wrong on my side, and it has been logged."),
        _(
            "Please try again. If you were saving or undoing a game, first check {show}",
            show=ctx.syntax.example("record show"),
        ),
    )
    try:
        await delivery.send(refusal(problem))
    except discord.HTTPException as error:
        log.warning("Could not report the failure of interaction %s: %s", interaction.id, error)
