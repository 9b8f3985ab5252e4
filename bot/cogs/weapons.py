from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions import items
from bot.cogs.options import Anyone, Items, Own
from bot.trip import Interaction, answer, change

Name = Annotated[str, Items("weapon")]


class WeaponCog(commands.GroupCog, name="weapon", description="Weapons that the bot knows by name"):
    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: str,
        damage: str,
        ap: int | None = None,
        parry: int | None = None,
        reach: int | None = None,
        skill: str | None = None,
        blast: bool | None = None,
        worn: bool | None = None,
        price: float | None = None,
        shared: bool = False,
        range: str | None = None,
        character: Own | None = None,
    ) -> None:
        """Add a weapon, so that nobody has to remember its damage

        Args:
            name: What you will call it
            damage: Such as Str+d8, the old Str+3, or 2d6+1
            ap: The armor that it pierces
            parry: What it adds to Parry, or takes away
            reach: Its reach in inches
            skill: If not Fighting (with Strength damage) or Shooting (without)
            blast: Whether it hits an area, and so every piece of armor
            worn: Second-hand: half price, and it fails sooner and worse
            price: Its listed price
            shared: For everyone on the server (GM only)
            range: Such as 3/6/12; a melee weapon with a range can be thrown
            character: Whose it is, if not your active character's
        """
        options = dict(
            name=name,
            damage=damage,
            ap=ap,
            parry=parry,
            reach=reach,
            skill=skill,
            blast=blast,
            worn=worn,
            price=price,
            range=range,
        )
        await change(interaction, items.add, "weapon", character, options, shared=shared)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Show a character's weapons, and the server's shared ones

        Args:
            character: Whose weapons, if not your active character's
        """
        await answer(interaction, items.show, "weapon", character)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        name: Name,
        equipped: bool | None = None,
        fixed: bool | None = None,
        damage: str | None = None,
        ap: int | None = None,
        parry: int | None = None,
        reach: int | None = None,
        skill: str | None = None,
        blast: bool | None = None,
        worn: bool | None = None,
        price: float | None = None,
        shared: bool = False,
        range: str | None = None,
        rename: str | None = None,
        character: Own | None = None,
    ) -> None:
        """Ready a weapon, clear its malfunction, or correct it

        Args:
            name: The weapon to change
            equipped: Whether it is the one in hand
            fixed: Clears its malfunction
            damage: Such as Str+d8, the old Str+3, or 2d6+1
            ap: The armor that it pierces
            parry: What it adds to Parry, or takes away
            reach: Its reach in inches
            skill: The skill that attacks with it
            blast: Whether it hits an area, and so every piece of armor
            worn: Second-hand: half price, and it fails sooner and worse
            price: Its listed price
            shared: The server's weapon of this name, not your own (GM only)
            range: Such as 3/6/12; a melee weapon with a range can be thrown
            rename: Its new name
            character: Whose it is, if not your active character's
        """
        options = dict(
            name=rename,
            equipped=equipped,
            fixed=fixed,
            damage=damage,
            ap=ap,
            skill=skill,
            parry=parry,
            reach=reach,
            blast=blast,
            worn=worn,
            price=price,
            range=range,
        )
        await change(interaction, items.edit, "weapon", character, name, options, shared=shared)

    @app_commands.command()
    async def remove(
        self,
        interaction: Interaction,
        name: Name,
        shared: bool = False,
        character: Own | None = None,
    ) -> None:
        """Discard a weapon

        Args:
            name: The weapon to discard
            shared: The server's weapon of this name, not your own (GM only)
            character: Whose it is, if not your active character's
        """
        await change(interaction, items.remove, "weapon", character, name, shared=shared)
