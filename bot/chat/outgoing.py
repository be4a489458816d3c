"""Makes a reply ready to send: draws its picture, and gathers its embed, files and buttons."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO

import discord

from bot.chat.components import view_for
from bot.chat.messages import embed_for, problem_text
from bot.chat.pictures import Pictures
from commands.kit.language import Language
from commands.kit.reply import Picture, Reply
from commands.kit.wording.problems import Problem
from core.plots.specs import file_extension

log = logging.getLogger(__name__)

NO_PINGS = discord.AllowedMentions.none()


@dataclass(frozen=True)
class Outgoing:
    reply: Reply  # less its picture, if that could not be drawn
    content: str | None = None
    embeds: Sequence[discord.Embed] = ()
    files: Sequence[discord.File] = ()
    view: discord.ui.View | None = None


def refusal(problem: Problem) -> Outgoing:
    return Outgoing(Reply(problem.cause, private=True), problem_text(problem))


async def prepare(
    language: Language, reply: Reply, pictures: Pictures, *, has_picture: bool = False
) -> Outgoing:
    """`has_picture` is for an edit to a message that already holds this reply's picture."""
    _, files = reply.language or language, []
    if (picture := reply.picture) and not has_picture:
        try:
            image = await pictures.of(picture.spec)
        except Exception:  # the numbers are the answer, so they go out regardless
            log.exception("Could not draw a picture")
            notes = [*reply.notes, _("The picture could not be drawn.")]
            reply = replace(reply, picture=None, notes=notes)
        else:
            files.append(discord.File(BytesIO(image), _name(picture), description=picture.alt_text))

    embed = embed_for(_, reply)
    if reply.picture:
        embed.set_image(url=f"attachment://{_name(reply.picture)}")
    if download := reply.download:
        files.append(discord.File(BytesIO(download.content), download.name))
    return Outgoing(reply, None, [embed], files, view_for(reply))


def _name(picture: Picture) -> str:
    return f"shoritsu.{file_extension(picture.spec)}"
