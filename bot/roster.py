"""Adding a character to a server."""

from dataclasses import replace

from bot.table import Table
from rules import limits
from rules.characters import Character, Sheet
from rules.errors import Refusal
from rules.names import fold, free_name
from storage.campaign import Player


def stored(table: Table, character: Character) -> Character:
    """The character, saved first if this is its user's first change."""
    if character.sheet.id:
        return character
    if character.figure:
        raise Refusal(f"{character.name} has no sheet. /character create makes one.")
    sheet = add_sheet(
        table, replace(character.sheet, name=free_name(character.name, _taken(table)))
    )
    return replace(character, sheet=sheet, name=sheet.name)


def add_sheet(table: Table, sheet: Sheet) -> Sheet:
    campaign = table.campaign
    limits.at_most(limits.CHARACTERS, "characters on a server", len(campaign.sheets.all()) + 1)
    sheet = replace(sheet, id=campaign.new_id())
    campaign.sheets.add(sheet.id, sheet)
    if sheet.owner:
        campaign.players.put(sheet.owner, Player(sheet.id))
    return sheet


def sheets_called(table: Table, name: str) -> list[Sheet]:
    return [it for it in table.campaign.sheets.all().values() if fold(it.name) == fold(name)]


def require_free_name(table: Table, name: str, *, apart_from: int = 0) -> None:
    if any(sheet.id != apart_from for sheet in sheets_called(table, name)):
        raise Refusal(f"The name {name} is taken on this server. Pick another.")


def _taken(table: Table) -> list[str]:
    return [sheet.name for sheet in table.campaign.sheets.all().values()]
