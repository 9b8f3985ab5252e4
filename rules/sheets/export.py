"""The bot's own file for one character. Every later release must still read version 1."""

from dataclasses import replace
from typing import Any, Final, Literal

from pydantic import BaseModel, Field

from rules import inventory, limits
from rules.characters import Character, Sheet
from rules.items import Item
from rules.sheets.imported import Imported

FORMAT: Final = "wilddie-character"
VERSION: Final = 1


class CharacterFile(BaseModel):
    format: Literal["wilddie-character"]
    version: Literal[1]
    npc: bool
    sheet: Sheet
    items: list[Item] = Field(max_length=limits.ITEMS)


def write_export(character: Character) -> bytes:
    """Without ids, which mean nothing on another server."""
    sheet = character.sheet
    file = CharacterFile(
        format=FORMAT, version=VERSION, npc=sheet.npc, sheet=sheet, items=list(character.items)
    )
    ids: Any = {"sheet": {"id", "owner", "placeholder"}, "items": {"__all__": {"id", "holder"}}}
    return file.model_dump_json(indent=1, exclude=ids).encode()


def read_export(file: CharacterFile) -> Imported:
    inventory.check_items(file.items)
    found = Imported(replace(file.sheet, placeholder=False), file.sheet.wild_card, file.npc)
    for item in file.items:
        found.add(item)
    return found
