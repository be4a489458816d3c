"""What the bot does with nobody asking. docs/privacy.md promises each of these."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord

from bot.chat.mentions import Mentions
from bot.logs import summary
from commands.kit import Backend, Context
from commands.kit.reply import Reply
from core.clock import Clock
from core.games.identity import drop_spellings
from core.limits import GRACE_DAYS
from core.models import NOBODY
from core.store.transaction import Store

log = logging.getLogger(__name__)

_EVERY_SECONDS = 300
_CLOSING_SECONDS = 1  # between looks for a question whose time has come
_AFTER_A_FAILURE_SECONDS = 10


class Upkeep:
    def __init__(
        self, client: discord.AutoShardedClient, backend: Backend, mentions: Mentions
    ) -> None:
        self._client, self._backend, self._mentions = client, backend, mentions
        # Gathered here and written in one go, so that no request pays for a write.
        self.visits: set[tuple[int, int]] = set()  # each a user and a server
        self.removals: set[int] = set()
        self._departed: set[int] = set()  # as of the last round, so that no reply pays for a read

    def with_any_warning(self, ctx: Context, reply: Reply) -> Reply:
        """A member's own install still works in a server that has removed the bot."""
        _, server_id = reply.language or ctx.language, ctx.caller.server_id or 0
        removed = server_id in self._departed or server_id in self.removals
        if not removed or self._client.get_guild(server_id):
            return reply
        warning = _(
            "I was removed from this server. Its records, matches and cards will be erased on "
            "{day}, unless I am added back or used here again.",
            day=Clock(ctx.caller.likely_zone).today() + timedelta(days=GRACE_DAYS),
        )
        return replace(reply, notes=[*reply.notes, warning])

    async def keep_up(self) -> None:
        await asyncio.gather(
            _repeat(self.do_a_round, _EVERY_SECONDS), _repeat(self.close_polls, _CLOSING_SECONDS)
        )

    async def close_polls(self) -> None:
        """They take no late answer anyway. This has their cards redrawn, once that can be done."""
        if not self._client.is_ready():
            return
        is_ours = partial(is_our_server, self._client)
        try:
            if due := await self._backend.read(NOBODY, lambda store: store.polls.due(is_ours)):
                await self._backend.write(NOBODY, lambda store: store.polls.close_due(due))
        except Exception as error:  # the next look will try again
            log.warning("Could not close questions: %s", summary(error))
            await asyncio.sleep(_AFTER_A_FAILURE_SECONDS)

    async def do_a_round(self) -> None:
        drop_spellings()
        visits, removals = set(self.visits), set(self.removals)
        # A server in an outage is still listed. Until the bot is ready, the list is incomplete.
        present = {guild.id for guild in self._client.guilds} if self._client.is_ready() else None

        def work(store: Store) -> tuple[dict[int, dict[str, int]], set[int]]:
            store.servers.note_use(visits)
            _drop_expired(store)
            erased, is_ours = {}, partial(is_our_server, self._client)
            if present is not None:
                erased = store.servers.call_the_roll(present, removals, is_ours)
            return erased, store.servers.departed()

        try:
            await self._mentions.store_names()
            erased, self._departed = await self._backend.write(NOBODY, work)
        except Exception:  # the next round will try again
            log.exception("Could not erase what has expired")
        else:
            self.visits -= visits
            self.removals -= removals
            for server_id, held in erased.items():
                counts = ", ".join(f"{kind}: {count}" for kind, count in held.items())
                log.warning("Erased server %d, which had removed the bot (%s)", server_id, counts)


async def keep_expiring(backend: Backend) -> None:
    """For a web server that runs alone: the part of the upkeep that needs no Discord."""

    async def do_a_round() -> None:
        drop_spellings()
        try:
            await backend.write(NOBODY, _drop_expired)
        except Exception:  # the next round will try again
            log.exception("Could not erase what has expired")

    await _repeat(do_a_round, _EVERY_SECONDS)


def _drop_expired(store: Store) -> None:
    store.waiting.drop_expired()
    store.journal.drop_expired()
    store.cards.drop_expired()
    store.overlays.drop_expired()
    store.polls.drop_expired()
    store.matches.expire()
    store.bulletins.drop_expired()
    store.receipts.drop_expired()
    store.servers.drop_expired_shares()


async def _repeat(job: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await job()
        await asyncio.sleep(seconds)


def is_our_server(client: discord.AutoShardedClient, server_id: int) -> bool:
    """Whether this process runs its shard, by Discord's formula."""
    shard = (server_id >> 22) % (client.shard_count or 1)
    return client.shard_ids is None or shard in client.shard_ids
