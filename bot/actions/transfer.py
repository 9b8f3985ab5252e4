"""/character import and /character export."""

import re
from dataclasses import replace

from bot import access, roster
from bot.actions.characters import new_character, unapplied_edges, update_identity
from bot.actions.saving import add_item, save_items
from bot.embeds.card import Card, File, heading, safe
from bot.embeds.sheet import sheet_card
from bot.reply import Reply
from bot.table import Table
from rules.bennies import with_kind
from rules.characters import Character, Who
from rules.errors import Refusal
from rules.names import fold
from rules.sheets.export import write_export
from rules.sheets.imported import Imported, namesake, taking_over, updated_item, updated_sheet
from rules.text import listed


def import_character(
    table: Table, found: Imported, wild_card: bool | None, npc: bool | None
) -> Reply:
    access.require_may_create(table, npc)
    sheet = found.finished(table.settings)
    wild_card = found.wild_card if wild_card is None else wild_card
    old = _own_namesake(table, sheet.name, npc)
    if old and not old.sheet.placeholder:
        sheet, verb = updated_sheet(old.sheet, sheet), "Updated"
    else:
        npc = found.npc and table.is_gm if npc is None else npc
        old = new_character(table, sheet.name, wild_card is not False, npc)
        sheet, verb = taking_over(old.sheet, sheet), "Imported"
    table.keep_private(sheet.npc)
    update_identity(table, with_kind(sheet, sheet.wild_card if wild_card is None else wild_card))
    for item in found.items:
        if twin := namesake(item, old.items):
            save_items(table, [updated_item(twin, item)])
        else:
            add_item(table, replace(item, holder=sheet.id))
    table.record(f"{verb} {sheet.name}")
    return Reply(_import_card(table, found, old, verb))


def _own_namesake(table: Table, name: str, npc: bool | None) -> Character | None:
    for sheet in roster.sheets_called(table, name):
        owned = table.is_gm if sheet.npc else sheet.owner == table.caller.user
        if owned and npc in (None, sheet.npc):
            return access.load(table, Who(sheet.id))
    return None


def _import_card(table: Table, found: Imported, old: Character, verb: str) -> Card:
    notes = unapplied_edges(found.stated)
    if kept := [it.name for it in old.items if not namesake(it, tuple(found.items))]:
        notes.append(f"Not in the import, and kept: {safe(listed(kept))}.")
    if found.unread:
        notes += [heading("Not understood"), *map(safe, found.unread)]
    character = access.load(table, Who(old.sheet.id))
    character = replace(character, sheet=replace(character.sheet, notes=found.sheet.notes))
    card = sheet_card(character, table.settings, verb)
    lines = [*card.lines, "", *notes]
    return replace(card, lines=lines, summary=lines)


def export_character(table: Table, name: str | None) -> Reply:
    character = access.named_sheet(table, name)
    if not character.sheet.id:
        raise Refusal("You have no character here to export. /character create makes one.")
    stem = "-".join(re.findall("[a-z0-9]+", fold(character.name))) or "character"
    card = Card(f"Export of {character.name}", ["`/character import` reads it on any server."])
    return Reply(card, files=[File(f"{stem}.json", write_export(character))], private=True)
