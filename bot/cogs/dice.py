from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions import odds
from bot.actions.roll import roll
from bot.cogs.options import Words
from bot.lines.syntax import ABLATE, ATTACK, DAMAGE, MELEE, REPAIR, RESTORE, TRAIT
from bot.trip import Interaction, answer


class RollCog(commands.Cog):
    @app_commands.command()
    async def roll(self, interaction: Interaction, line: str) -> None:
        """Roll any dice, in SavageBot's notation

        Args:
            line: Such as: s8+2, 2d6!, 4d6k3, or: shooting s8 damage 2d6!+1
        """
        await answer(interaction, roll, line)


class OddsCog(commands.GroupCog, name="odds", description="Exact chances; nothing is rolled"):
    @app_commands.command()
    async def melee(self, interaction: Interaction, line: Annotated[str, Words(MELEE)]) -> None:
        """The chances that melee damage shakes or wounds

        Args:
            line: A line for /melee, such as: d10 warclub raise vs:8
        """
        await answer(interaction, odds.damage, line, MELEE)

    @app_commands.command()
    async def damage(self, interaction: Interaction, line: Annotated[str, Words(DAMAGE)]) -> None:
        """The chances that any damage shakes or wounds

        Args:
            line: A line for /damage, such as: 2d6+1 ap:1 vs:8(2)
        """
        await answer(interaction, odds.damage, line, DAMAGE)

    @app_commands.command()
    async def trait(self, interaction: Interaction, line: Annotated[str, Words(TRAIT)]) -> None:
        """The chances of a success, of raises and of a critical failure

        Args:
            line: A line for /trait, such as: d8 +2 tn:6
        """
        await answer(interaction, odds.trait, line)

    @app_commands.command()
    async def ablate(self, interaction: Interaction, line: Annotated[str, Words(ABLATE)]) -> None:
        """The chance of each result of an armor check

        Args:
            line: A line for /ablate, such as: vest wounded:2 blast
        """
        await answer(interaction, odds.ablate, line)

    @app_commands.command()
    async def repair(self, interaction: Interaction, line: Annotated[str, Words(REPAIR)]) -> None:
        """The chances that a repair works, and how fast

        Args:
            line: A line for /repair, such as: vest d8
        """
        await answer(interaction, odds.job, line, REPAIR)

    @app_commands.command()
    async def restore(self, interaction: Interaction, line: Annotated[str, Words(RESTORE)]) -> None:
        """The chances of restoring wrecked armor, before you risk scrapping it

        Args:
            line: A line for /restore, such as: vest d8
        """
        await answer(interaction, odds.job, line, RESTORE)

    @app_commands.command()
    async def roll(self, interaction: Interaction, line: str) -> None:
        """The chances of sums, kept dice and Savage Worlds dice

        Args:
            line: A line for /roll, such as: 2d6!t7 or s8+2
        """
        await answer(interaction, odds.roll, line)

    @app_commands.command()
    async def attack(
        self, interaction: Interaction, line: Annotated[str, Words(ATTACK)] = ""
    ) -> None:
        """The chances of a whole attack: to hit, to shake and to wound

        Args:
            line: A line for /attack, such as: vs:Ghoul 1 wild attack
        """
        await answer(interaction, odds.attack, line)
