from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions import scenes, turns
from bot.cogs.options import Joiners, Own
from bot.trip import Interaction, change

Names = Annotated[str, Joiners()]


class SceneCog(commands.GroupCog, name="scene", description="A fight that the bot remembers"):
    @app_commands.command()
    async def start(self, interaction: Interaction) -> None:
        """Start a fight in this channel (GM only)"""
        await change(interaction, scenes.start)

    @app_commands.command()
    async def join(self, interaction: Interaction, character: Own | None = None) -> None:
        """Bring your character into the fight

        Args:
            character: Who joins, if not your active character
        """
        await change(interaction, scenes.join, character)

    @app_commands.command()
    async def add(self, interaction: Interaction, name: Names, count: int = 1) -> None:
        """Bring in a character, the party, a group of Extras, or just a name (GM only)

        Args:
            name: A sheet's name, party, or any name that only needs a card
            count: How many Extras; they are numbered, and share a card
        """
        await change(interaction, scenes.add, name, count)

    @app_commands.command()
    async def remove(self, interaction: Interaction, name: Own) -> None:
        """Take someone out of the fight; armor that was struck still gets its check

        Args:
            name: A figure, or a whole group
        """
        await change(interaction, scenes.remove, name)

    @app_commands.command()
    async def deal(self, interaction: Interaction, names: Names = "") -> None:
        """Deal the next round's cards, starting a fight if need be (GM only)

        Args:
            names: Anyone to add first, such as: party, Ghouls
        """
        await change(interaction, scenes.deal, names)

    @app_commands.command(name="next")
    async def next_turn(self, interaction: Interaction) -> None:
        """End this turn, and show whose turn is next"""
        await change(interaction, turns.next_turn)

    @app_commands.command()
    async def hold(self, interaction: Interaction, character: Own | None = None) -> None:
        """Go on Hold or, if you are on it, act now

        Args:
            character: Who holds or acts, if not your active character
        """
        await change(interaction, turns.hold, character)

    @app_commands.command()
    async def redraw(self, interaction: Interaction, character: Own | None = None) -> None:
        """Spend a Benny on another card, and keep the better (Adventure Edition)

        Args:
            character: Who draws, if not your active character
        """
        await change(interaction, turns.redraw, character)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Post the tracker again, with what has struck each piece of armor"""
        await change(interaction, scenes.show)

    @app_commands.command()
    async def end(self, interaction: Interaction, ablate: bool = True) -> None:
        """End the fight, and roll ablation for all the armor that was struck (GM only)

        Args:
            ablate: False to skip the armor checks
        """
        await change(interaction, scenes.end, ablate)
