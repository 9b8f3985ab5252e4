"""Characters in and out, and all of a server's data out or gone."""

import gzip
import json
import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot import access
from bot.actions.characters import new_character, unapplied_edges, update_identity, with_kind
from bot.actions.confirmation import Confirmation
from bot.actions.plays import Roller, show
from bot.actions.saving import add_item, save_items
from bot.embeds.card import BAD, Card, File, heading, safe
from bot.embeds.sheet import sheet_card
from bot.reply import Later, Reply
from bot.table import Table
from rules import limits
from rules.characters import Character, Who
from rules.errors import Refusal
from rules.names import fold
from rules.sheets.export import write_export
from rules.sheets.imported import Imported, namesake, taking_over, updated_item, updated_sheet
from rules.text import listed

SERVER_FORMAT = {"format": "wilddie-server", "version": 1}
LARGEST_PLAIN_FILE = 8 * 1024 * 1024  # Discord takes 10 MiB


def check_may_import(table: Table, npc: bool | None) -> None:
    table.require_server()
    if npc:
        table.require_gm("make NPCs")


def import_character(
    table: Table, found: Imported, wild_card: bool | None, npc: bool | None
) -> Reply:
    check_may_import(table, npc)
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
    for sheet in table.campaign.sheets.all().values():
        owned = table.is_gm if sheet.npc else sheet.owner == table.caller.user
        if fold(sheet.name) == fold(name) and owned and npc in (None, sheet.npc):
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


def export_server(table: Table) -> Later:
    table.require_gm("export the server's data")
    table.keep_private()
    stored = {name: shelf.documents() for name, shelf in table.campaign.shelves.items()}
    entries = table.campaign.history.seen_by(table.caller.user, count=limits.HISTORY)

    def make() -> Reply:
        data: dict[str, Any] = dict(SERVER_FORMAT)
        for name, documents in stored.items():
            data[name] = {key: json.loads(document) for key, document in documents}
        data["history"] = [asdict(entry) for entry in reversed(entries)]
        file = File("wilddie-server.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
        if len(file.content) > LARGEST_PLAIN_FILE:
            file = File(f"{file.name}.gz", gzip.compress(file.content))
        return Reply(Card("This server's data", ["It has the NPCs' sheets too."]), files=[file])

    return Later(make)


@dataclass(frozen=True, kw_only=True)
class Erasure(Confirmation):
    verb = "Erase"

    def card(self) -> Card:
        lines = [
            "Every character, item, scene, setting and history entry goes. It cannot be undone.",
            "`/settings export` makes a copy first.",
        ]
        return Card("Erase all of this server's data?", lines, colour=BAD)

    def confirmed(self, table: Table) -> Reply:
        table.require_gm("erase the server's data")
        table.campaign.erase()
        return Reply(Card("Erased all of this server's data", author=table.caller.name))


def erase(table: Table) -> Reply:
    table.require_gm("erase the server's data")
    question = Erasure(roller=Roller(Who(), table.caller.user, table.caller.name))
    return replace(show(table, question), private=True)
