"""`shoritsu run` and `shoritsu serve`: starts the bot or the web server, and stops it cleanly."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)

import aiohttp
import discord

from bot.backend import PooledBackend
from bot.chat.client import Bot
from bot.chat.mentions import Mentions
from bot.chat.upkeep import keep_expiring
from bot.gate import Gate
from bot.logs import set_up_logging
from bot.settings import USUAL_WEB_PORT, Settings, load_settings
from bot.syncing.fetching import Fetcher, fetcher_for
from bot.web.server import serving
from bot.workers import LONG, Workers, keep_freed_memory
from commands.kit import language_for
from commands.kit.language import LANGUAGE_CODES
from core.errors import N_, ShoritsuError, Verbatim
from core.live.links import Site
from core.store.database import Database

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004  # the gateway's close code
_SECONDS_TO_FINISH = 60
_USUAL_GC_THRESHOLD = 700
_GET_A_TOKEN = N_(
    "Get one at https://discord.com/developers/applications (Bot → Reset Token), "
    "and set DISCORD_TOKEN in the environment or in .env."
)


def run_the_bot() -> None:
    settings = load_settings()
    token = token_in(settings)
    site = Site(settings.web_address, token.encode())
    with _running(settings) as (backend, quick):
        has_links = settings.web_port or settings.web_url  # another process may have the port
        bot = Bot(backend, settings.shard_count, settings.shard_ids, site if has_links else None)
        web: AbstractAsyncContextManager[None] = nullcontext()
        if port := settings.web_port:
            web = serving(backend, bot.gate, site, settings.web_host, port, bot.mentions.named)
        with reaching_discord():
            asyncio.run(_run(bot, token, quick, web, fetcher_for(settings)))


def token_in(settings: Settings) -> str:
    if settings.token is None:
        raise ShoritsuError("DISCORD_TOKEN is not set, so the bot can't log in.", _GET_A_TOKEN)
    token = settings.token.get_secret_value().strip().removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()):  # it could not even be sent
        raise _rejected()
    return token


@contextmanager
def reaching_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise _rejected() from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        if getattr(error, "code", None) == _AUTHENTICATION_FAILED:
            raise _rejected() from None
        raise ShoritsuError(
            "The connection to Discord failed: {reason}",
            "Check this machine's network and the application's settings, then start again.",
            reason=Verbatim(str(error) or type(error).__name__),
        ) from None


def _rejected() -> ShoritsuError:
    return ShoritsuError("Discord rejected DISCORD_TOKEN.", _GET_A_TOKEN)


def run_the_web_server(when_ready: Callable[[], None]) -> None:
    settings = load_settings()

    async def run(backend: PooledBackend) -> None:
        site, port = Site(settings.web_address), settings.web_port or USUAL_WEB_PORT
        with _asked_to_stop() as stop:
            async with (
                serving(
                    backend, Gate(), site, settings.web_host, port, Mentions(None, backend).named
                ),
                backend.linking_through(fetcher_for(settings)),
            ):
                upkeep = asyncio.create_task(keep_expiring(backend))
                gc.freeze()
                when_ready()
                await stop.wait()
                upkeep.cancel()

    with _running(settings) as (backend, _quick):
        asyncio.run(run(backend))


@contextmanager
def _running(settings: Settings) -> Iterator[tuple[PooledBackend, Workers]]:
    set_up_logging(settings.log_level)
    if settings.linking and not settings.contact:
        log.info("Set SHORITSU_CONTACT, or Chess.com and Lichess may refuse /record link")
    keep_freed_memory(2**20)  # or each thread keeps twice the largest file that it has handled
    # At the terminal's threshold, what outlives its request is as good as never collected.
    gc.set_threshold(_USUAL_GC_THRESHOLD)
    for code in LANGUAGE_CODES:  # read the catalogues now, rather than on the event loop
        language_for(code)
    with (
        closing(Database(settings.database_url, settings.bytes_per_owner)) as database,
        database.hearing_other_processes(),
        closing(Workers(settings.workers)) as quick,
        closing(Workers(max(settings.workers // 2, 2), LONG)) as long,
        closing(PooledBackend(database, quick, long)) as backend,
        suppress(KeyboardInterrupt),
    ):
        yield backend, quick


async def _run(
    bot: Bot,
    token: str,
    quick: Workers,
    web: AbstractAsyncContextManager[None],
    fetcher: Fetcher | None,
) -> None:
    async def connect() -> None:
        await asyncio.gather(bot.login(token), quick.warm_up())
        gc.freeze()  # a collection that had to scan every module would stall the loop
        await bot.connect()

    with _asked_to_stop() as stop:
        async with bot, web, bot.backend.linking_through(fetcher):
            connection = asyncio.create_task(connect())
            others = [asyncio.create_task(job) for job in (stop.wait(), bot.upkeep.keep_up())]
            await asyncio.wait([connection, *others], return_when=asyncio.FIRST_COMPLETED)
            log.info("Stopping, once what is in flight has been answered")
            await bot.finish(_SECONDS_TO_FINISH)
            if connection.done():
                connection.result()
            for task in (connection, *others):
                task.cancel()


@contextmanager
def _asked_to_stop() -> Iterator[asyncio.Event]:
    """The loop's own `add_signal_handler` does not exist on Windows."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    with ExitStack() as handlers:
        for number in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
            handlers.callback(signal.signal, number, before)
        yield stop
