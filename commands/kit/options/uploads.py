"""A file that a user hands to a command."""

from typing import Annotated, Protocol, TypeAlias

import aiohttp
import discord

from core.errors import ShoritsuError
from core.importers.errors import file_too_large
from core.limits import MAX_FILE_BYTES


class Upload(Protocol):
    @property
    def filename(self) -> str: ...

    @property
    def size(self) -> int: ...

    async def read(self) -> bytes: ...


File: TypeAlias = Annotated[Upload, discord.Attachment]


async def contents(file: Upload) -> bytes:
    if file.size > MAX_FILE_BYTES:  # known before anything is downloaded
        raise file_too_large()
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
        raise ShoritsuError(
            "The file could not be downloaded from Discord, so nothing changed.",
            "Run the command again, and attach the file afresh.",
        ) from error


def columns_without_a_table() -> ShoritsuError:
    return ShoritsuError(
        "{option[columns]} describes a table, and none is attached.",
        "Attach one in {option[file]}, or leave {option[columns]} out.",
    )
