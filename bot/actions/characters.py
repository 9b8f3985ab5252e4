"""/character, but for import and export."""

from dataclasses import dataclass, replace

from bot import access, roster
from bot.actions import tracker
from bot.actions.confirmation import Confirmation
from bot.actions.plays import Roller, show
from bot.actions.saving import save_sheets
from bot.embeds.card import BAD, GOOD, Card, bold, safe
from bot.embeds.sheet import kind, sheet_card
from bot.embeds.working import byline
from bot.reply import Reply
from bot.table import Table
from rules.bennies import with_kind
from rules.characters import Character, Sheet, Who
from rules.errors import Refusal
from rules.initiative import CARD_EDGES
from rules.names import clean_name
from rules.sheets.trait_list import TraitList, read_trait_list
from rules.text import counted, listed
from storage.campaign import Player


def create(table: Table, name: str, traits: str, wild_card: bool, npc: bool) -> Reply:
    found = read_trait_list(traits)
    character = new_character(table, clean_name(name), wild_card, npc)
    save_sheets(table, [found.applied(character, table.settings)])
    table.record(f"Created {character.name}")
    return sheet_reply(table, character.sheet, "Created", unapplied_edges(found))


def new_character(table: Table, name: str, wild_card: bool, npc: bool) -> Character:
    """A stored sheet. A user's first takes over the one that their first change made."""
    access.require_may_create(table, npc)
    table.keep_private(npc)
    user = table.caller.user
    sheets = table.campaign.sheets.all().values()
    first = next((it for it in sheets if it.placeholder and it.owner == user and not npc), None)
    roster.require_free_name(table, name, apart_from=first.id if first else 0)
    if first:
        sheet = replace(first, name=name, placeholder=False)
        update_identity(table, with_kind(sheet, wild_card))
        table.campaign.players.put(user, Player(sheet.id))
    else:
        blank = Sheet(name=name, owner=None if npc else user)
        sheet = roster.add_sheet(table, with_kind(blank, wild_card))
    return access.load(table, Who(sheet.id))


def update_identity(table: Table, sheet: Sheet) -> None:
    """Saves a sheet whose name or kind has changed, which its figures must follow."""
    scenes = table.campaign.scenes
    for channel, scene in scenes.all().items():
        if any(figure.wild_card != sheet.wild_card for figure in scene.figures_of(sheet.id)):
            raise Refusal(f"{sheet.name} is in a scene. Take it out before changing its kind.")
        theirs = (figure for figure in scene.figures if figure.sheet == sheet.id)
        renamed = scene.with_figures(*(replace(it, base_name=sheet.name) for it in theirs))
        scenes.put(channel, renamed.with_distinct_names())
    save_sheets(table, [sheet])


def unapplied_edges(found: TraitList) -> list[str]:
    edges = [edge for edge in found.edges if edge not in CARD_EDGES]
    return [f"Kept as text, and not applied: {safe(listed(edges))}."] if edges else []


def sheet_reply(table: Table, sheet: Sheet, author: str, notes: list[str]) -> Reply:
    return Reply(sheet_card(access.load(table, Who(sheet.id)), table.settings, author, notes))


def use(table: Table, name: str) -> Reply:
    character = access.named_sheet(table, name)
    table.campaign.players.put(table.caller.user, Player(character.sheet.id))
    table.record(f"Now playing {character.name}")
    return Reply(Card(f"Now playing {character.name}", author=table.caller.name, colour=GOOD))


def show_sheet(table: Table, name: str | None) -> Reply:
    character = access.named_sheet(table, name, own=False)
    hint = "No sheet yet. `/character create` makes one, or `/character import` reads one."
    return Reply(sheet_card(character, table.settings, notes=[] if character.sheet.id else [hint]))


def set_traits(table: Table, who: str | None, traits: str) -> Reply:
    found = read_trait_list(traits)
    character = roster.stored(table, access.named_sheet(table, who))
    save_sheets(table, [found.applied(character, table.settings)])
    table.record(f"{character.name}: set {traits}")
    return sheet_reply(table, character.sheet, "Changed", unapplied_edges(found))


def rename(table: Table, who: str | None, typed: str) -> Reply:
    character, name = roster.stored(table, access.named_sheet(table, who)), clean_name(typed)
    roster.require_free_name(table, name, apart_from=character.sheet.id)
    update_identity(table, replace(character.sheet, name=name, placeholder=False))
    table.record(f"Renamed {character.name} to {name}")
    return Reply(Card(f"{character.name} is now {name}", colour=GOOD))


def assign(table: Table, name: str, player: int, player_name: str) -> Reply:
    character = access.owned(table, name)
    current = access.active_sheet(table, player)
    save_sheets(table, [replace(character.sheet, owner=player, placeholder=False)])
    if not current or current.placeholder:
        table.campaign.players.put(player, Player(character.sheet.id))
    table.record(f"Assigned {character.name} to {player_name}")
    return Reply(Card(f"{player_name} now plays {character.name}", colour=GOOD))


def list_sheets(table: Table) -> Reply:
    table.require_server()
    sheets = [it for it in table.campaign.sheets.all().values() if table.is_gm or not it.npc]
    table.keep_private(any(sheet.npc for sheet in sheets))
    active = access.active_sheet(table, table.caller.user)
    lines = [
        byline(
            bold(sheet.name),
            kind(sheet),
            "yours" if sheet.owner == table.caller.user else "",
            "active" if sheet == active else "",
        )
        for sheet in sorted(sheets, key=lambda sheet: (sheet.npc, sheet.name.casefold()))
    ]
    empty = ["None yet. `/character create` makes one."]
    return Reply(Card(counted(len(sheets), "character"), lines or empty))


@dataclass(frozen=True, kw_only=True)
class Deletion(Confirmation):
    verb = "Delete"

    def card(self) -> Card:
        return Card(f"Delete {self.roller.name}?", ["Its sheet and all its items go."], colour=BAD)

    def confirmed(self, table: Table) -> Reply:
        character, campaign = self.roller.character(table), table.campaign
        table.keep_private(character.sheet.npc)
        for channel, scene in campaign.scenes.all().items():
            if figures := scene.figures_of(character.sheet.id):
                tracker.save(table, tracker.fight_of(table, scene).without(figures), channel)
        for item in character.items:
            campaign.items.put(item.id, None)
        campaign.sheets.put(character.sheet.id, None)
        table.record(f"Deleted {character.name}")
        return Reply(Card(f"Deleted {character.name}", ["`/undo` brings it back."]))


def delete(table: Table, name: str | None) -> Reply:
    character = access.named_sheet(table, name)
    if not character.sheet.id:
        raise Refusal("You have no character here to delete.")
    return replace(show(table, Deletion(roller=Roller.of(table, character))), private=True)
