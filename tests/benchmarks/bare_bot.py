"""The yardstick: discord.py alone, answering with a fixed embed."""

import os
import sys

import discord

from tests.end_to_end.launcher import point_at_stand_in

point_at_stand_in(int(sys.argv[1]))
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def melee(interaction: discord.Interaction, line: str):
    await interaction.response.send_message(embed=discord.Embed(title="7 damage", description=line))


client.run(os.environ["WILDDIE_TOKEN"])
