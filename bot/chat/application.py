"""The bot's application at Discord: the commands registered for it, and its install links."""

from typing import Any

import discord
from discord.http import Route

from bot.chat.delivery import PERMISSIONS

ENTRY_POINT = 4  # the type of the command that Discord makes for an app with an Activity

_ENTRY_POINT_MISSING = 50240


async def sync_commands(tree: discord.app_commands.CommandTree[discord.Client]) -> None:
    """Discord refuses a list that lacks its entry point, which discord.py does not know of."""
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.code != _ENTRY_POINT_MISSING:
            raise
        client, translator = tree.client, tree.translator
        assert client.application_id
        assert translator
        own = [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
        kept = [one for one in await registered_commands(client) if one["type"] == ENTRY_POINT]
        await client.http.bulk_upsert_global_commands(client.application_id, [*own, *kept])


async def registered_commands(client: discord.Client) -> list[dict[str, Any]]:
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


def install_links(application_id: int) -> tuple[str, str]:
    """For a server, and for a user's own account."""
    own = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    server = discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
    return server, f"{own}&integration_type=1"
