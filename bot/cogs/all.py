from discord.ext import commands

from bot.cogs import armor, buttons, characters, damage, gear, server, traits, weapons, wear

COGS: tuple[type[commands.Cog], ...] = (
    armor.ArmorCog,
    buttons.ButtonCog,
    characters.CharacterCog,
    damage.DamageCog,
    gear.GearCog,
    server.HelpCog,
    server.HistoryCog,
    server.SettingsCog,
    traits.BennyCog,
    traits.TraitCog,
    weapons.WeaponCog,
    wear.WearCog,
)
