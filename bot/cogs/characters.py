from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import characters, transfer
from bot.cogs.importing import start_import
from bot.cogs.options import Anyone, Own
from bot.trip import Interaction, answer, change

Kind = Literal["wild card", "extra"]


class CharacterCog(commands.GroupCog, name="character", description="Sheets that supply the dice"):
    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        traits: str = "",
        kind: Kind = "wild card",
        npc: bool = False,
    ) -> None:
        """Make a character, so that your rolls need no dice on the line

        Args:
            name: The character's name
            traits: As in a stat block: Strength d10, Fighting d8, Size 1, Quick
            kind: An Extra has no Wild Die, and is out at one wound
            npc: The GM's own, with a sheet that players cannot see (GM only)
        """
        await change(interaction, characters.create, name, traits, kind == "wild card", npc)

    @app_commands.command()
    async def use(self, interaction: Interaction, name: Own) -> None:
        """Choose the character that your commands are for

        Args:
            name: One of your characters
        """
        await change(interaction, characters.use, name)

    @app_commands.command()
    async def show(self, interaction: Interaction, name: Anyone | None = None) -> None:
        """Show a sheet: traits, Parry, Toughness, wounds, Bennies, weapons and armor

        Args:
            name: Whose sheet, if not your active character's
        """
        await answer(interaction, characters.show_sheet, name)

    @app_commands.command(name="set")
    async def set_traits(
        self, interaction: Interaction, traits: str, character: Own | None = None
    ) -> None:
        """Add, change or remove traits and Edges

        Args:
            traits: Such as: Fighting d10, Parry 8, Level Headed, -Quick
            character: Whose sheet, if not your active character's
        """
        await change(interaction, characters.set_traits, character, traits)

    @app_commands.command()
    async def rename(
        self, interaction: Interaction, name: str, character: Own | None = None
    ) -> None:
        """Give a character a new name

        Args:
            name: The new name
            character: Who is renamed, if not your active character
        """
        await change(interaction, characters.rename, character, name)

    @app_commands.command()
    async def assign(self, interaction: Interaction, name: Own, player: discord.User) -> None:
        """Hand a character, or an NPC, over to a player

        Args:
            name: The character to hand over
            player: Who will play it
        """
        await change(interaction, characters.assign, name, player.id, player.display_name)

    @app_commands.command(name="list")
    async def list_sheets(self, interaction: Interaction) -> None:
        """List this server's characters"""
        await answer(interaction, characters.list_sheets)

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: Own | None = None) -> None:
        """Delete a character and its items, after asking

        Args:
            name: Who is deleted, if not your active character
        """
        await change(interaction, characters.delete, name)

    @app_commands.command(name="import")
    async def import_sheet(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        kind: Kind | None = None,
        npc: bool | None = None,
        name: str | None = None,
    ) -> None:
        """Paste a stat block, or attach one or a savaged.us export; a name you own is updated

        Args:
            file: A text or JSON file; leave it out to paste
            kind: An Extra has no Wild Die, and is out at one wound
            npc: The GM's own, with a sheet that players cannot see (GM only)
            name: What to call it, if not the name that it comes with
        """
        await start_import(interaction, file, kind and kind == "wild card", npc, name)

    @app_commands.command()
    async def export(self, interaction: Interaction, name: Own | None = None) -> None:
        """Get a character as a file, to keep or to import on another server

        Args:
            name: Who is exported, if not your active character
        """
        await answer(interaction, transfer.export_character, name)
