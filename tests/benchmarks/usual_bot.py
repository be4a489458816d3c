"""The bot to compare with: it defers, then draws with pyplot on the event loop.

The stand-in's launcher runs this file in place of Shoritsu.
"""

import os
import runpy
from io import BytesIO
from pathlib import Path

import discord
from discord import app_commands

# The launcher does not have `tests` on its path.
render = runpy.run_path(Path(__file__).with_name("usual_picture.py"))["render"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


@tree.command()
async def rate(interaction: discord.Interaction, wins: int, losses: int):
    await interaction.response.defer()
    picture = discord.File(BytesIO(render(wins, losses, 2)), "rate.png")
    await interaction.edit_original_response(attachments=[picture])


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
raise SystemExit
