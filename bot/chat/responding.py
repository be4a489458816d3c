"""Answers an interaction in time, whatever the command does. This is the one error handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from io import BytesIO

import discord
from discord.utils import MISSING

from bot.chat.components import view_for
from bot.chat.context import Interaction, context_for
from bot.chat.messages import embed_for, problem_text
from bot.workers import draw
from commands.kit.context import Context
from commands.kit.problems import UserError, explain
from commands.kit.reply import Reply
from core.errors import ShoritsuError
from core.plots.specs import file_extension

log = logging.getLogger(__name__)

Handler = Callable[[Context], Awaitable[Reply]]

# Discord allows 3 s, and that must also cover the trip here and a picture's upload.
DEFER_AFTER_SECONDS = 1.2

_NO_PINGS = discord.AllowedMentions.none()


@dataclass(frozen=True)
class _Message:
    content: str | None = None
    embeds: Sequence[discord.Embed] = ()
    files: Sequence[discord.File] = ()
    view: discord.ui.View | None = None
    private: bool = False


async def respond(
    interaction: Interaction,
    handler: Handler,
    *,
    private: bool,
    in_place: bool = False,
    language: str | None = None,
) -> None:
    """Send `handler`'s reply, or with `in_place` put it where the pressed button is."""
    ctx = context_for(interaction, language)
    preparing = asyncio.create_task(_prepare(interaction, ctx, handler))
    try:
        await asyncio.wait([preparing], timeout=DEFER_AFTER_SECONDS)
        if preparing.done():
            await _send(interaction, preparing.result(), private=private, in_place=in_place)
        else:
            await interaction.response.defer(ephemeral=private, thinking=not in_place)
            await _finish(interaction, await preparing, private=private, in_place=in_place)
    except Exception:
        log.exception("Could not answer interaction %s", interaction.id)
        await _apologise(interaction, ctx, private=private, in_place=in_place)


async def _prepare(interaction: Interaction, ctx: Context, handler: Handler) -> _Message:
    try:
        reply = await handler(ctx)
    except ShoritsuError as error:
        return _Message(problem_text(explain(ctx, error)), private=True)

    _, files = ctx.language, []
    if picture := reply.picture:
        try:
            image = await ctx.backend.compute(draw, picture.spec)
        except Exception:  # the numbers are the answer, so they go out regardless
            log.exception("Could not draw for interaction %s", interaction.id)
            reply = replace(reply, notes=[*reply.notes, _("The picture could not be drawn.")])
        else:
            name = f"shoritsu.{file_extension(picture.spec)}"
            files.append(discord.File(BytesIO(image), name, description=picture.alt_text))

    embed = embed_for(_, reply)
    if files:
        embed.set_image(url=files[0].uri)
    if download := reply.download:
        files.append(discord.File(BytesIO(download.content), download.name))
    return _Message(None, [embed], files, view_for(reply), reply.private)


async def _send(
    interaction: Interaction, message: _Message, *, private: bool, in_place: bool
) -> None:
    if in_place and not message.private:
        await interaction.response.edit_message(
            embeds=message.embeds,
            attachments=message.files,
            view=message.view,
            allowed_mentions=_NO_PINGS,
        )
    else:
        await interaction.response.send_message(
            message.content,
            embeds=message.embeds,
            files=message.files,
            view=message.view or MISSING,
            ephemeral=private or message.private,
            allowed_mentions=_NO_PINGS,
        )


async def _finish(
    interaction: Interaction, message: _Message, *, private: bool, in_place: bool
) -> None:
    """Deliver after a defer, which has already fixed who sees the original response."""
    if not message.private or (private and not in_place):
        await interaction.edit_original_response(
            content=message.content,
            embeds=message.embeds,
            attachments=message.files,
            view=message.view,
            allowed_mentions=_NO_PINGS,
        )
        return
    if not in_place:  # else the follow-up would take the public placeholder's place
        await interaction.edit_original_response(content="…")
    await interaction.followup.send(
        message.content or MISSING,
        embeds=message.embeds,
        files=message.files,
        view=message.view or MISSING,
        ephemeral=True,
        allowed_mentions=_NO_PINGS,
    )
    if not in_place:
        await interaction.delete_original_response()


async def _apologise(
    interaction: Interaction, ctx: Context, *, private: bool, in_place: bool
) -> None:
    _ = ctx.language
    problem = UserError(
        _("Something went wrong on my side, and it has been logged."),
        _(
            "Please try again. If you were saving or undoing a game, first check {show}",
            show=ctx.syntax.example("record show"),
        ),
    )
    deliver = _finish if interaction.response.is_done() else _send
    message = _Message(problem_text(problem), private=True)
    try:
        await deliver(interaction, message, private=private, in_place=in_place)
    except discord.HTTPException as error:
        log.warning("Could not report the failure of interaction %s: %s", interaction.id, error)
