from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions.damage import damage
from bot.cogs.options import Words
from bot.lines.syntax import DAMAGE, MELEE
from bot.lines.words import joined
from bot.trip import Interaction, answer


class DamageCog(commands.Cog):
    # The named options are strings because, in a pasted line, more words may follow each.
    @app_commands.command()
    @app_commands.rename(raised="raise")
    async def melee(
        self,
        interaction: Interaction,
        line: Annotated[str, Words(MELEE)],
        weapon: Annotated[str, Words(MELEE, "weapon")] | None = None,
        raised: Annotated[str, Words(MELEE, "raise")] | None = None,
        vs: Annotated[str, Words(MELEE, "vs")] | None = None,
    ) -> None:
        """Roll melee damage: Strength and the weapon's die, both acing

        Args:
            line: Strength die, weapon and more, such as: d10 warclub raise vs:8(2)
            weapon: A weapon's name, or its damage such as str+d6
            raised: True if the attack hit with a raise, which adds a d6
            vs: The target's name, or its Toughness such as 8(2)
        """
        line = joined(line, weapon=weapon, vs=vs, **{"raise": raised})
        await answer(interaction, damage, line, MELEE)

    @app_commands.command()
    async def damage(self, interaction: Interaction, line: Annotated[str, Words(DAMAGE)]) -> None:
        """Roll any damage, or deal a known total, to one target or several

        Args:
            line: Dice, a weapon or a total, such as: 2d6+1 raise ap:1 vs:8(2)
        """
        await answer(interaction, damage, line, DAMAGE)
