from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions import recovery, turns
from bot.actions.attack import attack
from bot.actions.status import status
from bot.cogs.options import Words
from bot.lines.syntax import ATTACK, SOAK, STATUS, UNSHAKE
from bot.trip import Interaction, answer, change


class FightCog(commands.Cog):
    @app_commands.command()
    async def attack(
        self, interaction: Interaction, line: Annotated[str, Words(ATTACK)] = ""
    ) -> None:
        """Roll to hit; then one press rolls the damage and applies it

        Args:
            line: The target and more, such as: vs:Ghoul 1 wild attack, or: d8 dagger vs:5
        """
        await change(interaction, attack, line)

    @app_commands.command()
    async def soak(self, interaction: Interaction, line: Annotated[str, Words(SOAK)] = "") -> None:
        """Spend a Benny on a Vigor roll, to cancel the wounds of a hit

        Args:
            line: Nothing for your latest hit in the scene; otherwise such as: d8 wounds:2
        """
        await change(interaction, recovery.soak, line)

    @app_commands.command()
    async def unshake(
        self, interaction: Interaction, line: Annotated[str, Words(UNSHAKE)] = ""
    ) -> None:
        """Roll Spirit, or spend a Benny, to stop being Shaken

        Args:
            line: Nothing if you have a sheet; otherwise a die; or: benny
        """
        await change(interaction, recovery.unshake, line)

    @app_commands.command()
    async def status(
        self, interaction: Interaction, line: Annotated[str, Words(STATUS)] = ""
    ) -> None:
        """Show or set wounds, Fatigue and conditions

        Args:
            line: Nothing to show them; otherwise such as: distracted wounds:1 shaken:off
        """
        await answer(interaction, status, line)

    @app_commands.command()
    async def card(self, interaction: Interaction, line: str = "") -> None:
        """Draw loose cards from this channel's deck

        Args:
            line: How many; one if left out
        """
        await change(interaction, turns.card, line)
