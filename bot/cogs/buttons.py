"""Every press comes here. Its button's id says what to do, so nothing is lost in a restart."""

from collections.abc import Callable

import discord
from discord.ext import commands

from bot.actions import history, plays, turns
from bot.reply import Reply
from bot.trip import Interaction, change

_HANDLERS: dict[str, Callable[..., Reply]] = {
    "roll": plays.press,
    "scene": turns.press,
    "history": history.press,
}


class ButtonCog(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        is_press = interaction.type is discord.InteractionType.component
        if is_press and interaction.data and interaction.client.is_new(interaction):
            kind, *arguments = str(interaction.data.get("custom_id")).split(":")
            await change(interaction, _HANDLERS[kind], *arguments)
