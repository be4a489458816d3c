"""`shoritsu run`: starts the bot, and stops it cleanly."""

import asyncio
import logging
import signal
from contextlib import closing, suppress

import aiohttp
import discord

from bot.chat.backend import PooledBackend
from bot.chat.client import Bot
from bot.chat.upkeep import erase_what_has_expired
from bot.settings import load_settings
from bot.workers import Workers
from commands.kit.language import LANGUAGE_CODES, Language, language_for
from commands.kit.problems import UserError
from core.store.database import Database

_AUTHENTICATION_FAILED = 4004  # the gateway's close code


def serve(_: Language) -> None:
    settings = load_settings(_)
    get_a_token = _(
        "Get one at https://discord.com/developers/applications (Bot → Reset Token), "
        "and set DISCORD_TOKEN in the environment or in .env."
    )
    if settings.token is None:
        raise UserError(_("DISCORD_TOKEN is not set, so the bot can't log in."), get_a_token)
    rejected = UserError(_("Discord rejected DISCORD_TOKEN."), get_a_token)
    token = settings.token.get_secret_value().strip().removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()):  # it could not even be sent
        raise rejected

    _set_up_logging(settings.log_level)
    for code in LANGUAGE_CODES:  # read the catalogues now, rather than on the event loop
        language_for(code)
    with (
        closing(Database(settings.database_url)) as database,
        closing(Workers(settings.workers)) as workers,
        closing(PooledBackend(database, workers)) as backend,
        suppress(KeyboardInterrupt, asyncio.CancelledError),
    ):
        try:
            asyncio.run(_run(Bot(backend), workers, token))
        except discord.LoginFailure:
            raise rejected from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            if getattr(error, "code", None) == _AUTHENTICATION_FAILED:
                raise rejected from None
            raise UserError(
                _("The connection to Discord failed: {reason}", reason=error),
                _("Check this machine's network and the application's settings, then start again."),
            ) from None


async def _run(bot: Bot, workers: Workers, token: str) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such handlers
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with bot:
        await bot.login(token)
        await workers.warm_up()
        erase_what_has_expired.start(bot.backend)
        await bot.connect()


def _set_up_logging(level: str) -> None:
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[level])
    # At DEBUG, discord.py logs whole payloads, with users' text and interaction tokens.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.root.level))
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice here
