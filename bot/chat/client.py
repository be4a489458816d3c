"""The Discord client."""

import asyncio
import logging
from contextlib import ExitStack, suppress

import discord

from bot.chat.backend import PooledBackend
from bot.chat.buttons import answer_press
from bot.chat.gate import Gate
from bot.chat.keeping import Keeper
from bot.chat.mentions import Mentions
from bot.chat.outgoing import Composer
from bot.chat.pictures import Pictures
from bot.chat.responding import Responder
from bot.chat.slash import CatalogueTranslator, Tree

log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    def __init__(
        self,
        backend: PooledBackend,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its own default
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.backend = backend
        composer = Composer(Pictures(backend), Mentions(self))
        self._keeper = Keeper(self, backend, composer)
        self._responder = Responder(backend, Gate(), composer, self._keeper)
        self._listening = ExitStack()
        self.tree = Tree(self, self._responder)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # discord.py's views would drop a press whose button has just been replaced.
        if interaction.type is discord.InteractionType.component:
            await answer_press(self._responder, interaction)

    async def setup_hook(self) -> None:
        """Runs once, after logging in, and not on reconnects."""
        self._listening.enter_context(self.backend.announcing_to(self._keeper.hear))
        await self.tree.set_translator(CatalogueTranslator())
        if self.shard_ids is None or 0 in self.shard_ids:  # one process speaks for them all
            synced = await self.tree.sync()
            log.info("Synced %d commands", len(synced))
        if self.application_id:
            link = discord.utils.oauth_url(self.application_id)
            log.info("Invite it to a server: %s", link)
            link = discord.utils.oauth_url(self.application_id, scopes=["applications.commands"])
            log.info("Add it to your account: %s&integration_type=1", link)

    async def finish(self, seconds: float) -> None:
        """Turn newcomers away, and wait this long at most for what has begun."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._responder.gate.close()
                await self._keeper.finish()

    async def close(self) -> None:
        self._listening.close()
        await super().close()
