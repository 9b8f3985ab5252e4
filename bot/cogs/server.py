from typing import Annotated

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import server_data, settings
from bot.actions.help import show_help
from bot.actions.history import history
from bot.actions.undo import undo
from bot.cogs.options import Entries, Topics
from bot.trip import Interaction, answer, change
from rules.settings import Edition, RepairRaises


class SettingsCog(commands.GroupCog, name="settings", description="This server's rules and data"):
    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the edition and the house rules in force"""
        await answer(interaction, settings.show)

    @app_commands.command(name="set")
    async def set_rules(
        self,
        interaction: Interaction,
        edition: Edition | None = None,
        damage_cap: int | None = None,
        ablation_aces: bool | None = None,
        repair_raises: RepairRaises | None = None,
        malfunction_steps: str | None = None,
        gm_role: discord.Role | None = None,
        no_gm_role: bool = False,
    ) -> None:
        """Choose the edition, house rules and the GM's role (GM only)

        Args:
            edition: classic is Explorer's and Deluxe; swade is Adventure Edition
            damage_cap: The most wounds that one hit causes; 0 is off
            ablation_aces: Whether the ablation d6 aces
            repair_raises: Whether each raise halves the time of a repair, or only the first
            malfunction_steps: From mild to worst, such as: glitch, jam, breakdown, ruined
            gm_role: A role whose members are GMs, besides those with Manage Server
            no_gm_role: Go back to having no such role
        """
        options = dict(
            edition=edition,
            damage_cap=damage_cap,
            ablation_aces=ablation_aces,
            repair_raises=repair_raises,
            malfunction_steps=malfunction_steps,
            gm_role=gm_role.id if gm_role else None,
        )
        await change(interaction, settings.change, options, no_gm_role=no_gm_role)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get all that is stored for this server, as one JSON file (GM only)"""
        # It changes nothing, but takes the lock so that the file shows a single moment.
        await change(interaction, server_data.export_server)

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """Remove all that is stored for this server, after asking (GM only)"""
        await change(interaction, server_data.erase)


class HistoryCog(commands.Cog):
    @app_commands.command()
    async def history(self, interaction: Interaction, page: int = 1) -> None:
        """List what has been changed on this server, the latest first

        Args:
            page: A higher page goes further back
        """
        await answer(interaction, history, page)

    @app_commands.command()
    async def undo(
        self, interaction: Interaction, entry: Annotated[str, Entries()] | None = None
    ) -> None:
        """Take back your latest change; a GM takes back anyone's in this channel

        Args:
            entry: Its number in /history, if it is not the latest
        """
        await change(interaction, undo, entry)


class HelpCog(commands.Cog):
    @app_commands.command()
    async def help(
        self, interaction: Interaction, topic: Annotated[str, Topics()] | None = None
    ) -> None:
        """Learn the three commands that you need first, or look one up

        Args:
            topic: A command's name, or a topic such as armor, fights or gm
        """
        await answer(interaction, show_help, topic)
