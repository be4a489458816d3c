"""A file that a user hands to a command."""

from typing import Annotated, Protocol, TypeAlias

import aiohttp
import discord

from commands.kit.context import Context
from commands.kit.problems import UserError
from core.importers.errors import FileTooLargeError
from core.limits import MAX_FILE_BYTES


class Upload(Protocol):
    @property
    def filename(self) -> str: ...

    @property
    def size(self) -> int: ...

    async def read(self) -> bytes: ...


File: TypeAlias = Annotated[Upload, discord.Attachment]


async def contents(ctx: Context, file: Upload) -> bytes:
    _ = ctx.language
    if file.size > MAX_FILE_BYTES:  # known before anything is downloaded
        raise FileTooLargeError
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
        raise UserError(
            _("The file could not be downloaded from Discord, so nothing changed."),
            _("Run the command again, and attach the file afresh."),
        ) from error
