"""Sets up a log that holds no token and nothing from a record."""

import logging
import traceback
from types import TracebackType

import discord

_Failure = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


def summary(error: BaseException) -> str:
    """Not its message, which may quote a user's text."""
    name = type(error).__qualname__
    if isinstance(error, discord.HTTPException):
        name += f": status {error.status}, code {error.code}"
    return name


class _Discreet(logging.Formatter):
    def formatException(self, failure: _Failure) -> str:  # noqa: N802  (logging's name for it)
        error, seen, parts = failure[1], set(), []
        while error and id(error) not in seen:
            seen.add(id(error))
            parts.append("".join(traceback.format_tb(error.__traceback__)) + summary(error))
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(reversed(parts))


def set_up_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("{asctime} {levelname} {name}: {message}", style="{"))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG, libraries log whole payloads, with users' text and interaction tokens.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.root.level))
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice here
