from discord.ext import commands

from bot.cogs import (
    armor,
    buttons,
    characters,
    damage,
    dice,
    fights,
    gear,
    importing,
    scenes,
    server,
    traits,
    weapons,
    wear,
)

COGS: tuple[type[commands.Cog], ...] = (
    armor.ArmorCog,
    buttons.ButtonCog,
    characters.CharacterCog,
    damage.DamageCog,
    dice.OddsCog,
    dice.RollCog,
    fights.FightCog,
    gear.GearCog,
    importing.FormCog,
    scenes.SceneCog,
    server.HelpCog,
    server.HistoryCog,
    server.SettingsCog,
    traits.BennyCog,
    traits.TraitCog,
    weapons.WeaponCog,
    wear.WearCog,
)
