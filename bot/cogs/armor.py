from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions import items
from bot.cogs.options import Anyone, Items, Own
from bot.trip import Interaction, answer, change
from rules.items import Quality

Piece = Annotated[str, Items("armor")]


class ArmorCog(commands.GroupCog, name="armor", description="The armor that a character owns"):
    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: str,
        value: int,
        covers: str | None = None,
        quality: Quality | None = None,
        worn: bool | None = None,
        price: float | None = None,
        natural: bool | None = None,
        character: Own | None = None,
    ) -> None:
        """Add a piece of armor, and equip it

        Args:
            name: What you will call it
            value: The armor that it gives when undamaged
            covers: Any of head, torso, arms, legs; the torso if left out
            quality: Exceptional is +1 on ablation, and low is -1
            worn: Second-hand: half price, and -1 on ablation
            price: Its listed price
            natural: Hide or scales, which never ablate
            character: Whose it is, if not your active character's
        """
        options = dict(
            name=name,
            value=value,
            covers=covers,
            quality=quality,
            worn=worn,
            price=price,
            natural=natural,
        )
        await change(interaction, items.add, "armor", character, options)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Show each piece of armor, with its points and whether it needs maintenance

        Args:
            character: Whose armor, if not your active character's
        """
        await answer(interaction, items.show, "armor", character)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        name: Piece,
        current: int | None = None,
        equipped: bool | None = None,
        value: int | None = None,
        covers: str | None = None,
        quality: Quality | None = None,
        worn: bool | None = None,
        price: float | None = None,
        natural: bool | None = None,
        fixed: bool | None = None,
        rename: str | None = None,
        character: Own | None = None,
    ) -> None:
        """Put a piece of armor on or off, set its points, or correct it

        Args:
            name: The piece to change
            current: The points that it has left
            equipped: Whether it is on the body
            value: The armor that it gives when undamaged; lost points stay lost
            covers: Any of head, torso, arms, legs
            quality: Exceptional is +1 on ablation, and low is -1
            worn: Second-hand: half price, and -1 on ablation
            price: Its listed price
            natural: Hide or scales, which never ablate
            fixed: Clears a malfunction's mark; /repair gives points back
            rename: Its new name
            character: Whose it is, if not your active character's
        """
        options = dict(
            name=rename,
            current=current,
            equipped=equipped,
            value=value,
            covers=covers,
            quality=quality,
            worn=worn,
            price=price,
            natural=natural,
            fixed=fixed,
        )
        await change(interaction, items.edit, "armor", character, name, options)

    @app_commands.command()
    async def remove(
        self, interaction: Interaction, name: Piece, character: Own | None = None
    ) -> None:
        """Discard a piece of armor

        Args:
            name: The piece to discard
            character: Whose it is, if not your active character's
        """
        await change(interaction, items.remove, "armor", character, name)
