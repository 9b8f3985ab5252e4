"""A character's sheet, as one card."""

from collections.abc import Sequence

from bot.embeds.card import Card, heading, safe
from bot.embeds.items import item_line
from bot.embeds.status import injury_lines, marks
from bot.embeds.working import byline
from rules.characters import Character, Sheet
from rules.defenses import parry, toughness
from rules.items import Gear
from rules.settings import Settings
from rules.traits import ATTRIBUTES


def kind(sheet: Sheet) -> str:
    return byline("Wild Card" if sheet.wild_card else "Extra", "NPC" if sheet.npc else "")


def sheet_card(
    character: Character, settings: Settings, author: str = "", notes: Sequence[str] = ()
) -> Card:
    sheet, condition = character.sheet, character.condition
    states = [it for it in marks(condition, sheet.wild_card) if not it.startswith("Wounds")]
    vitals = [
        byline(
            f"**Parry {parry(character, settings)}**",
            f"**Toughness {toughness(character, settings)}**",
            f"Size {sheet.size}" if sheet.size else "",
        ),
        byline(f"Bennies {sheet.bennies}", f"Wounds {condition.wound_level}", *states),
        *injury_lines(condition),
    ]
    skills = sorted(sheet.traits.keys() - set(ATTRIBUTES))
    gear = [item for item in character.items if isinstance(item, Gear)]
    borrowed = character.wielded not in (None, *character.weapons)
    routine = ["Maintained as a routine"] if sheet.routine_maintenance else []
    lines = [
        *vitals,
        *(["", *notes] if notes else []),
        *_section("Traits", [_traits(sheet, ATTRIBUTES), _traits(sheet, skills), _adjusted(sheet)]),
        *_section("Edges and Hindrances", [safe(", ".join(sheet.edges))]),
        *_section(
            "Weapons",
            [*map(item_line, character.weapons), f"Wields {safe(sheet.wielding)}" * borrowed],
        ),
        *_section("Armor", [*map(item_line, character.armor), *routine]),
        *_section("Gear", [item_line(item) for item in gear]),
        *_section("Notes", [safe(note) for note in sheet.notes]),
    ]
    return Card(sheet.name, lines, byline(author, kind(sheet)), summary=lines)


def _section(name: str, lines: list[str]) -> list[str]:
    return ["", heading(name), *filter(None, lines)] if any(lines) else []


def _traits(sheet: Sheet, names: Sequence[str]) -> str:
    return ", ".join(f"{safe(name)} {sheet.traits[name]}" for name in names if name in sheet.traits)


def _adjusted(sheet: Sheet) -> str:
    amounts = {
        "Parry": sheet.parry_adjustment,
        "Toughness": sheet.toughness_adjustment,
        "armor": sheet.armor_adjustment,
    }
    shown = ", ".join(f"{amount:+} {name}" for name, amount in amounts.items() if amount)
    return f"Adjusted to match what was stated: {shown}" if shown else ""
