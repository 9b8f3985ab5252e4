from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions import bennies
from bot.actions.traits import defend_fully, trait
from bot.cogs.options import Own, Words
from bot.lines.syntax import FULL_DEFENSE, TRAIT
from bot.trip import Interaction, answer, change


class TraitCog(commands.Cog):
    @app_commands.command()
    async def trait(self, interaction: Interaction, line: Annotated[str, Words(TRAIT)]) -> None:
        """Roll a trait with the Wild Die; your wounds and Fatigue apply by themselves

        Args:
            line: A die or a trait's name, and more, such as: d8 +2 tn:6
        """
        await change(interaction, trait, line)

    @app_commands.command()
    async def fulldefense(
        self, interaction: Interaction, line: Annotated[str, Words(FULL_DEFENSE)] = ""
    ) -> None:
        """Roll Fighting, and use the total as Parry until your next turn

        Args:
            line: Nothing if you have a sheet; otherwise such as: d8 parry:6
        """
        await change(interaction, defend_fully, line)


class BennyCog(commands.GroupCog, name="benny", description="Hand out and count Bennies"):
    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        count: int = 1,
        everyone: bool = False,
        character: Own | None = None,
        pool: bool = False,
    ) -> None:
        """Give Bennies to a character, or to the whole party

        Args:
            count: How many; one if left out
            everyone: To every player character (GM only)
            character: Who gets them, if not your active character
            pool: To the GM's own pool (GM only)
        """
        await change(interaction, bennies.give, character, count, everyone, pool)

    @app_commands.command()
    async def spend(self, interaction: Interaction, character: Own | None = None) -> None:
        """Spend a Benny on something that has no button

        Args:
            character: Who spends it, if not your active character
        """
        await change(interaction, bennies.spend, character)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """Show how many Bennies everyone has"""
        await answer(interaction, bennies.show)

    @app_commands.command()
    async def reset(self, interaction: Interaction) -> None:
        """Start a game night: 3 for each Wild Card, and a new pool for the GM (GM only)"""
        await change(interaction, bennies.reset)
