"""The Discord client."""

import logging

import discord

from bot.chat.boards import new_boards
from bot.chat.buttons import answer_press
from bot.chat.gate import Gate
from bot.chat.pictures import Pictures
from bot.chat.responding import Responder
from bot.chat.slash import CatalogueTranslator, Tree
from commands.kit.context import Backend

log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    def __init__(
        self, backend: Backend, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        super().__init__(
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its own default
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.backend = backend
        self.gate = Gate()
        pictures = Pictures(backend)
        self._responder = Responder(backend, self.gate, pictures, new_boards(self, pictures))
        self.tree = Tree(self, self._responder)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # discord.py's views would drop a press whose button has just been replaced.
        if interaction.type is discord.InteractionType.component:
            await answer_press(self._responder, interaction)

    async def setup_hook(self) -> None:
        """Runs once, after logging in, and not on reconnects."""
        await self.tree.set_translator(CatalogueTranslator())
        if self.shard_ids is None or 0 in self.shard_ids:  # one process speaks for them all
            synced = await self.tree.sync()
            log.info("Synced %d commands", len(synced))
        if self.application_id:
            link = discord.utils.oauth_url(self.application_id)
            log.info("Invite it to a server: %s", link)
            link = discord.utils.oauth_url(self.application_id, scopes=["applications.commands"])
            log.info("Add it to your account: %s&integration_type=1", link)
