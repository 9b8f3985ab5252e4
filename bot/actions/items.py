"""/armor, /weapon and /gear: adding, listing, editing, removing and giving."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from bot import access, roster
from bot.actions.saving import add_item, save_items
from bot.embeds.card import GOOD, Card
from bot.embeds.items import item_line, list_card
from bot.embeds.working import capital
from bot.reply import Reply
from bot.table import Table
from rules import inventory
from rules.characters import Character
from rules.errors import Refusal
from rules.items import Armor, Damage, Gear, Item, Weapon
from rules.names import Names, by_name, clean_name
from rules.sheets.trait_list import trait_name
from rules.sheets.values import read_places, read_weapon_damage

KINDS: dict[str, Callable[..., Item]] = {"armor": Armor, "weapon": Weapon, "gear": Gear}
_SERVER = "The server"
# How a command's option becomes an item's field, where it is not taken as it comes.
_READERS: dict[str, Callable[[Any], Any]] = {
    "name": clean_name,
    "covers": read_places,
    "price": lambda amount: Decimal(str(amount)),
    "skill": lambda typed: trait_name(typed, spell_check=True),
}


def held(character: Character, kind: str | None) -> list[Item]:
    return [item for item in character.items if kind in (None, item.type)]


def names(character: Character, kind: str | None, *, shared: bool = False) -> Names[Item]:
    own = {} if shared else by_name(held(character, kind))
    common = by_name(character.shared_weapons if kind == "weapon" else ())
    hint = f"/{kind or 'character'} {'list' if kind else 'show'} has what {character.name} owns."
    return Names(kind or "item", own, common, hint=hint)


def add(
    table: Table, kind: str, who: str | None, options: dict[str, Any], *, shared: bool = False
) -> Reply:
    if shared:
        table.require_gm("change the server's shared weapons")
        if who:
            raise Refusal("A shared weapon belongs to no character. Leave out one of the two.")
        holder, owner = None, _SERVER
    else:
        character = roster.stored(table, access.named_sheet(table, who))
        holder, owner = character.sheet.id, character.name
    item = add_item(table, KINDS[kind](holder=holder, equipped=not shared, **_fields(options)))
    return _done(table, owner, "added", item)


def show(table: Table, kind: str, who: str | None) -> Reply:
    character = access.named_sheet(table, who, own=False)
    shared = character.shared_weapons if kind == "weapon" else ()
    title = f"{character.name}'s {'weapons' if kind == 'weapon' else kind}"
    return Reply(list_card(title, held(character, kind), kind, shared))


def edit(
    table: Table,
    kind: str,
    who: str | None,
    name: str,
    options: dict[str, Any],
    *,
    shared: bool = False,
) -> Reply:
    owner, item = _owned(table, kind, who, name, shared)
    fields = _fields(options, item)
    if not fields:
        raise Refusal(f"Say what to change about {item.name}, with one of the command's options.")
    if fields.pop("fixed", False):
        fields["mark"] = ""
    if isinstance(item, Armor):
        item = item.revalued(fields.pop("value", item.value))
        item = item.with_current(fields.pop("current", item.current))
    if item.holder is None and fields.get("equipped"):
        raise Refusal("A shared weapon is equipped by attacking with it.")
    item = replace(item, **fields)
    save_items(table, inventory.stowed(item, table.campaign.items.held_by(item.holder)))
    return _done(table, owner, "changed", item)


def remove(table: Table, kind: str, who: str | None, name: str, *, shared: bool = False) -> Reply:
    owner, item = _owned(table, kind, who, name, shared)
    table.campaign.items.put(item.id, None)
    return _done(table, owner, "removed", item, ["`/undo` brings it back."])


def give(table: Table, who: str | None, name: str, to: str) -> Reply:
    giver = access.owned(table, who)
    item = names(giver, None).pick(name)
    taker = access.load(table, access.named_who(table, to, own=False))
    if taker.sheet.id == giver.sheet.id:
        raise Refusal(f"{giver.name} already has {item.name}.")
    if isinstance(item, Armor) and item.natural:
        raise Refusal(f"{item.name} is natural armor, which does not come off.")
    table.keep_private(giver.sheet.npc and taker.sheet.npc)
    given = inventory.as_given(item, taker.sheet.id, taker.items)
    if giver.sheet.wild_card:
        save_items(table, inventory.stowed(given, taker.items))
    else:  # an Extra's sheet stands for all of its kind
        given = add_item(table, given)
    table.record(f"{giver.name} gives {item.name} to {taker.name}")
    lines = [item_line(given), f"`/{item.type} edit` with `equipped:true` puts it to use."]
    return Reply(Card(f"{taker.name} has {given.name}", lines, f"From {giver.name}", GOOD))


def _owned(table: Table, kind: str, who: str | None, name: str, shared: bool) -> tuple[str, Item]:
    character = access.named_sheet(table, who)
    item = names(character, kind, shared=shared).pick(name)
    if item.holder is None:
        table.require_gm("change the server's shared weapons")
    return character.name if item.holder else _SERVER, item


def _fields(options: dict[str, Any], old: Item | None = None) -> dict[str, Any]:
    given = {key: value for key, value in options.items() if value is not None}
    fields = {key: _READERS[key](it) if key in _READERS else it for key, it in given.items()}
    if "damage" in fields:
        fields["damage"] = _damage(fields, old if isinstance(old, Weapon) else None)
    return fields


def _damage(fields: dict[str, Any], old: Weapon | None) -> Damage:
    skill = fields.get("skill") or (old.attack_skill if old else "")
    shoots = fields.get("blast") or fields.get("range") or skill not in ("", "Fighting")
    return read_weapon_damage(fields["damage"], melee=not shoots)


def _done(table: Table, owner: str, verb: str, item: Item, notes: Sequence[str] = ()) -> Reply:
    table.record(f"{owner}: {verb} {item.name}")
    return Reply(Card(f"{capital(verb)} {item.name}", [item_line(item), *notes], owner, GOOD))
