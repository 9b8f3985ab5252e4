from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions.armor import ablate, maintain
from bot.actions.malfunction import malfunction
from bot.actions.repair import work
from bot.cogs.options import Words
from bot.lines.syntax import ABLATE, MAINTAIN, MALFUNCTION, REPAIR, RESTORE
from bot.lines.words import joined
from bot.trip import Interaction, answer, change


class WearCog(commands.Cog):
    @app_commands.command()
    async def ablate(
        self,
        interaction: Interaction,
        armor: Annotated[str, Words(ABLATE)],
        wounded: Annotated[str, Words(ABLATE, "wounded")] | None = None,
        blast: Annotated[str, Words(ABLATE, "blast")] | None = None,
        unpenetrated: Annotated[str, Words(ABLATE, "unpenetrated")] | None = None,
        character: Annotated[str, Words(ABLATE, "as")] | None = None,
    ) -> None:
        """Check a piece of armor for damage after a fight, and remember the result

        Args:
            armor: Its name, or the whole line, such as: vest wounded:2 blast
            wounded: How many attacks wounded its wearer where it covers
            blast: True if its wearer was inside a blast or burst
            unpenetrated: True if no attack got through it
            character: Whose armor, if not your active character's
        """
        line = joined(
            armor, wounded=wounded, blast=blast, unpenetrated=unpenetrated, character=character
        )
        await change(interaction, ablate, line)

    @app_commands.command()
    async def maintain(
        self, interaction: Interaction, line: Annotated[str, Words(MAINTAIN)] = ""
    ) -> None:
        """Declare upkeep of your armor, so that its next check takes no penalty

        Args:
            line: One piece, or nothing for all; routine keeps it up for good
        """
        await change(interaction, maintain, line)

    @app_commands.command()
    async def repair(self, interaction: Interaction, line: Annotated[str, Words(REPAIR)]) -> None:
        """Roll Repair to give damaged armor its points back

        Args:
            line: The armor and more, such as: vest d8 points:1 for:Orla
        """
        await change(interaction, work, line, REPAIR)

    @app_commands.command()
    async def restore(self, interaction: Interaction, line: Annotated[str, Words(RESTORE)]) -> None:
        """Roll Repair to bring back wrecked armor as worn gear; failure makes it scrap

        Args:
            line: The armor, and a Repair die if none is on the sheet, such as: vest d8
        """
        await change(interaction, work, line, RESTORE)

    @app_commands.command()
    async def malfunction(
        self, interaction: Interaction, line: Annotated[str, Words(MALFUNCTION)]
    ) -> None:
        """Roll to see whether a weapon or a piece of gear fails or breaks

        Args:
            line: The item and more, such as: radio worn, or: axe breakage
        """
        await answer(interaction, malfunction, line)
