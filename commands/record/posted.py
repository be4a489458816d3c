"""Import this file: what right-clicking a message offers. It is /record import, with no options."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from zipfile import ZipFile

from discord import Attachment, Message

from commands.kit import N_, Context
from commands.kit.declarations import MessageCommand
from commands.kit.reply import Reply
from commands.options.files import Upload, contents, name_of
from commands.record.importing import import_
from core.errors import ShoritsuError
from core.parsing.names import mention_of

_MEDIA = "image/", "video/", "audio/"
_GAME_FILES = ".pgn", ".kif", ".kifu", ".ki2", ".csa", ".sgf"


@dataclass(frozen=True)
class _Bundle:
    """Several game files as the ZIP that /record import would take."""

    files: Sequence[Attachment]
    filename: str
    size: int

    async def read(self) -> bytes:
        downloaded = await asyncio.gather(*map(contents, self.files))
        with ZipFile(archive := BytesIO(), "w") as writer:
            for folder, (file, content) in enumerate(zip(self.files, downloaded, strict=True)):
                writer.writestr(f"{folder}/{name_of(file)}", content)  # names may repeat
        return archive.getvalue()


async def _import_posted(ctx: Context, message: Message) -> Reply:
    _ = ctx.language
    reply = await import_.run(ctx, _file_in(message))
    lines = list(reply.lines)
    if message.author.id != ctx.caller.user_id:
        poster = mention_of(message.author.id)
        lines.insert(
            0, _("{name} posted this file. Its games would be saved as yours.", name=poster)
        )
    elsewhere = _("To choose the record, use {command}.", command=ctx.syntax.command(import_.name))
    return replace(reply, lines=lines, notes=[*reply.notes, elsewhere])


def _file_in(message: Message) -> Upload:
    forwarded = (file for one in message.message_snapshots for file in one.attachments)
    attached = [*message.attachments, *forwarded]
    files = [file for file in attached if not (file.content_type or "").startswith(_MEDIA)]
    if not files:
        raise ShoritsuError(
            "That message has no file that I can import.",
            "Choose one with a spreadsheet or a game file attached. I can't read pictures.",
        )
    if len(files) == 1:
        return files[0]
    names = list(map(name_of, files))
    if not all(name.lower().endswith(_GAME_FILES) for name in names):
        raise ShoritsuError(
            "That message has several files, and I take only game files together: {names}",
            "Post each table by itself, or attach one to {command[record import]}.",
            names=names,
        )
    return _Bundle(files, f"{names[0]} +{len(files) - 1}", sum(file.size for file in files))


IMPORT_THIS_FILE = MessageCommand(N_("Import this file"), _import_posted)
