"""The Discord client: wires the front end together, logs its shards in, and stops it."""

import asyncio
import itertools
import logging
import math
import time
from contextlib import ExitStack, suppress

import discord

from bot.backend import PooledBackend
from bot.chat.delivery import PERMISSIONS, Notices
from bot.chat.keeper import Keeper
from bot.chat.mentions import Mentions
from bot.chat.outgoing import Composer, Pictures
from bot.chat.responding import Responder
from bot.chat.routing import CatalogueTranslator, Tree, answer_press, run_action
from bot.chat.upkeep import Upkeep
from bot.gate import Gate
from commands.kit import Backend
from core.errors import AlreadyDoneError, ShoritsuError
from core.limits import GRACE_DAYS
from core.live.links import Site
from core.models import NOBODY
from core.store.transaction import Store

log = logging.getLogger(__name__)

TURN_SECONDS = 6  # Discord's 5, and 1 for clocks that differ


class Bot(discord.AutoShardedClient):
    def __init__(
        self,
        backend: PooledBackend,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        site: Site | None = None,
    ) -> None:
        super().__init__(
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its own default
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.backend, self.gate, self.mentions = backend, Gate(), Mentions(self)
        composer = Composer(Pictures(backend), self.mentions)
        notices = Notices(self)
        self._keeper = Keeper(self, backend, composer, notices)
        self.upkeep = Upkeep(self, backend)
        self._responder = Responder(
            backend, self.gate, composer, self._keeper, notices, self.upkeep, site
        )
        self._listening = ExitStack()
        self._identifies_at_once = 1
        self.tree = Tree(self, self._responder)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id:
            self.upkeep.visits.add((interaction.user.id, interaction.guild_id))
        # discord.py's views would drop a press whose button has just been replaced.
        if interaction.type is discord.InteractionType.component:
            await answer_press(self._responder, interaction)
        elif interaction.type is discord.InteractionType.modal_submit:
            await run_action(self._responder, interaction)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info(
            "Removed from server %d, whose data goes after %d days unused", guild.id, GRACE_DAYS
        )
        self.upkeep.removals.add(guild.id)

    async def setup_hook(self) -> None:
        """Runs once, after logging in, and not on reconnects."""
        self._listening.enter_context(self.backend.announcing_to(self._keeper.hear))
        await self.tree.set_translator(CatalogueTranslator())
        if self.shard_ids is None or 0 in self.shard_ids:  # one process speaks for them all
            synced = await self.tree.sync()
            log.info("Synced %d commands", len(synced))
        if self.shard_ids is not None:
            self._identifies_at_once = (await self.fetch_session_start_limits()).max_concurrency
        if self.application and not self.application.privacy_policy_url:
            log.warning("Set a Privacy Policy URL in the developer portal, for /help to link to")
        if self.application_id:
            link = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
            log.info("Invite it to a server: %s", link)
            link = discord.utils.oauth_url(self.application_id, scopes=["applications.commands"])
            log.info("Add it to your account: %s&integration_type=1", link)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.shard_ids is None:  # discord.py staggers the shards of one process
            await super().before_identify_hook(shard_id, initial=initial)
        else:
            await _wait_to_identify(self.backend, (shard_id or 0) % self._identifies_at_once)

    async def finish(self, seconds: float) -> None:
        """Turn newcomers away, and wait this long at most for what has begun."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.gate.close()
                await self._keeper.finish()

    async def close(self) -> None:
        self._listening.close()
        await super().close()


async def _wait_to_identify(backend: Backend, bucket: int) -> None:
    """Staggers the shards of several processes, since Discord limits their identifies together.

    Each turn goes to whoever first stores its receipt in the database that they all share.
    """

    def take(store: Store) -> None:
        store.receipts.take(f"identify {bucket} {turn}")

    with suppress(ShoritsuError):  # with no database, chance it: a refused shard tries again
        for turn in itertools.count(math.ceil(time.time() / TURN_SECONDS)):
            with suppress(AlreadyDoneError):
                await backend.write(NOBODY, take)
                await asyncio.sleep(turn * TURN_SECONDS - time.time())
                return
