"""Small changes that several actions make."""

from collections.abc import Iterable
from dataclasses import replace

from bot.embeds.card import safe
from bot.roster import stored
from bot.table import Table
from rules import bennies, inventory
from rules.bennies import Pool
from rules.characters import Character, Sheet
from rules.condition import Condition
from rules.items import AnyItem, Item
from storage.campaign import ONLY


def save_sheets(table: Table, sheets: Iterable[Sheet]) -> None:
    for sheet in sheets:
        table.campaign.sheets.put(sheet.id, sheet)


def save_items(table: Table, items: Iterable[Item]) -> None:
    for item in items:
        table.campaign.items.put(item.id, item)


def add_item(table: Table, item: AnyItem) -> AnyItem:
    items = table.campaign.items
    held = items.held_by(item.holder)
    item = inventory.as_added(replace(item, id=table.campaign.new_id()), held)
    inventory.check_items([*held, item])
    items.add(item.id, item)
    return item


def save_condition(table: Table, character: Character, condition: Condition) -> None:
    if condition == character.condition:
        return
    scene = table.scene
    figure = scene.figure(character.figure) if scene else None
    if scene and figure and not figure.wild_card:
        table.save_scene(scene.with_figures(replace(figure, condition=condition)))
        return
    sheet = stored(table, character).sheet
    latest = table.campaign.sheets.get(sheet.id) or sheet
    save_sheets(table, [replace(latest, condition=condition)])


def pool(table: Table) -> Pool:
    return table.campaign.pools.get(ONLY) or Pool()


def save_pool(table: Table, changed: Pool) -> None:
    if changed != pool(table):
        table.campaign.pools.put(ONLY, changed)


def spend_benny(table: Table, sheet: Sheet) -> str:
    """Says what is left."""
    after, gm_pool = bennies.spent(sheet, pool(table))
    save_sheets(table, [after])
    save_pool(table, gm_pool)
    if after == sheet:
        return f"The GM's pool has {gm_pool.bennies} left."
    return f"{safe(sheet.name)} has {after.bennies} left."


def pay_benny(table: Table, character: Character, *, dice: bool = True) -> str:
    """For a reroll, Soak or recovery, which cost nothing where Bennies are not counted."""
    if not bennies.are_counted(character.sheet):
        return "It is not counted, since there are no traits on a sheet."
    left = spend_benny(table, character.sheet)
    table.record(f"{character.name} spends a Benny", dice=dice)
    return left
