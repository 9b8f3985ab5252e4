from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.actions import items
from bot.cogs.options import Anyone, Items, Own
from bot.trip import Interaction, answer, change
from rules.items import GearKind

Name = Annotated[str, Items("gear")]


class GearCog(commands.GroupCog, name="gear", description="Shields, tech and all other belongings"):
    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: str,
        kind: GearKind,
        worn: bool | None = None,
        price: float | None = None,
        parry: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Add a shield, a device or anything else that is no weapon or armor

        Args:
            name: What you will call it
            kind: Vehicles, rent and food can never be bought worn
            worn: Second-hand: half price, and it fails sooner and worse
            price: Its listed price
            parry: What a shield adds to Parry
            character: Whose it is, if not your active character's
        """
        options = dict(name=name, kind=kind, worn=worn, price=price, parry=parry)
        await change(interaction, items.add, "gear", character, options)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Show a character's gear, with its prices and malfunctions

        Args:
            character: Whose gear, if not your active character's
        """
        await answer(interaction, items.show, "gear", character)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        name: Name,
        equipped: bool | None = None,
        fixed: bool | None = None,
        kind: GearKind | None = None,
        worn: bool | None = None,
        price: float | None = None,
        parry: int | None = None,
        rename: str | None = None,
        character: Own | None = None,
    ) -> None:
        """Put gear to use or away, clear its malfunction, or correct it

        Args:
            name: The item to change
            equipped: Whether it is in use
            fixed: Clears its malfunction
            kind: Vehicles, rent and food can never be bought worn
            worn: Second-hand: half price, and it fails sooner and worse
            price: Its listed price
            parry: What a shield adds to Parry
            rename: Its new name
            character: Whose it is, if not your active character's
        """
        options = dict(
            name=rename,
            equipped=equipped,
            fixed=fixed,
            kind=kind,
            worn=worn,
            price=price,
            parry=parry,
        )
        await change(interaction, items.edit, "gear", character, name, options)

    @app_commands.command()
    async def remove(
        self, interaction: Interaction, name: Name, character: Own | None = None
    ) -> None:
        """Discard an item of gear

        Args:
            name: The item to discard
            character: Whose it is, if not your active character's
        """
        await change(interaction, items.remove, "gear", character, name)

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        name: Annotated[str, Items(None)],
        to: Anyone,
        character: Own | None = None,
    ) -> None:
        """Hand over armor, a weapon or gear, damage and all; from an Extra, a copy

        Args:
            name: The item to give
            to: The character who gets it
            character: Who gives it, if not your active character
        """
        await change(interaction, items.give, character, name, to)
