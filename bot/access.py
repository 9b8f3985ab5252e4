"""Which character is meant, and who may see or change it."""

import re
from dataclasses import replace

from bot.lines.line import Line
from bot.lines.syntax import Syntax
from bot.table import Table
from rules import limits
from rules.characters import Character, Sheet, Who
from rules.errors import Refusal
from rules.initiative import JOKER
from rules.items import Weapon
from rules.names import Names, fold
from rules.scene import Figure
from rules.text import quoted

Group = tuple[Who, ...]  # a name stands for one character, or for a group of Extras


def may_change(table: Table, sheet: Sheet) -> bool:
    return table.is_gm or sheet.owner == table.caller.user


def require_owner(table: Table, character: Character) -> Character:
    if not may_change(table, character.sheet):
        raise Refusal(
            f"{character.name} is not your character. Only its owner or a GM can act for it."
        )
    return character


def require_visible(table: Table, character: Character) -> Character:
    if character.sheet.npc:
        table.require_gm("see or use an NPC's sheet")
    return character


def require_may_create(table: Table, npc: bool | None) -> None:
    table.require_server()
    if npc:
        table.require_gm("make NPCs")


def is_hidden(table: Table, character: Character) -> bool:
    """Whether its numbers are kept from the caller: an NPC's are, until it joins the scene."""
    return character.sheet.npc and not (character.figure or table.is_gm)


def takes_part(table: Table) -> bool:
    """Whether the caller is a GM, or has a character in this channel's scene."""
    if table.is_gm or not table.scene:
        return table.is_gm
    sheets = (table.campaign.sheets.get(it.sheet) for it in table.scene.present if it.sheet)
    return any(sheet and sheet.owner == table.caller.user for sheet in sheets)


def people(table: Table, *, own: bool = False) -> Names[Group]:
    """Everyone that the caller can name. Those outside `own`, or hidden, are never offered."""
    sheets = table.campaign.sheets.all()
    offered: dict[str, Group] = {}
    secret: dict[str, Group] = {}
    for sheet in sheets.values():
        known = may_change(table, sheet) or not (own or sheet.npc)
        (offered if known else secret)[sheet.name] = (Who(sheet.id),)
    groups: dict[str, Group] = {}
    for figure in table.scene.figures if table.scene else ():
        who = Who(figure.sheet, figure.id)
        if figure.left:
            secret.setdefault(figure.name, (who,))
            continue
        groups[figure.name] = (who,)
        if figure.number:
            groups[figure.base_name] = (*groups.get(figure.base_name, ()), who)
    for name, group in groups.items():
        member = sheets.get(group[0].sheet)
        known = table.is_gm or not own or bool(member and may_change(table, member))
        (offered if known else secret)[name] = group
    hint = "/character list shows who is here." if table.in_server else "Names need a server."
    return Names("character", offered, secret=secret, hint=hint)


def load(table: Table, who: Who) -> Character:
    """As it stands now, in this channel's scene if it is in it."""
    campaign, scene = table.campaign, table.scene
    sheet = campaign.sheets.get(who.sheet) if who.sheet else None
    if who.sheet and not sheet:
        raise Refusal("That character has been deleted.")
    figure: Figure | None = None
    if sheet and sheet.wild_card:
        figure = next(iter(scene.figures_of(sheet.id)), None) if scene else None
    elif who.figure:
        figure = scene.figure(who.figure) if scene else None
        if not figure:
            name = (
                next((it.name for it in scene.figures if it.id == who.figure), "") if scene else ""
            )
            raise Refusal(f"{name or 'That figure'} has left the scene.")
    sheet = sheet or (Sheet(name=figure.base_name) if figure else _newcomer(table))
    shared = tuple(it for it in campaign.items.held_by(None) if isinstance(it, Weapon))
    items = tuple(campaign.items.held_by(sheet.id)) if sheet.id else ()
    character = replace(Character.of(sheet, items), shared_weapons=shared)
    if not figure:
        return character
    condition = sheet.condition if figure.wild_card else figure.condition
    return replace(
        character,
        name=figure.name,
        condition=condition,
        figure=figure.id,
        joker=figure.card == JOKER,
    )


def standing(table: Table, group: Group) -> list[Character]:
    """Those of a group who are not out; or all of it, if all are."""
    members = [load(table, who) for who in group]
    return [member for member in members if not member.is_out] or members


def only_one(members: list[Character]) -> Character:
    if len(members) > 1:
        first, second, *_ = (member.name for member in members)
        raise Refusal(f"That is a group. Name one of them, such as {first} or {second}.")
    return members[0]


def active_sheet(table: Table, user: int) -> Sheet | None:
    player = table.campaign.players.get(user)
    sheet = table.campaign.sheets.get(player.active) if player else None
    if sheet and (sheet.owner == user or (user == table.caller.user and table.is_gm)):
        return sheet
    # They had one, but it was deleted or reassigned: their newest takes its place.
    theirs = (
        [it for it in table.campaign.sheets.all().values() if it.owner == user] if player else []
    )
    return theirs[-1] if theirs else None


def actors(table: Table, named: Group | None) -> list[Character]:
    """Who a play command is for: those named, a GM's NPC whose turn it is, or the active one."""
    scene = table.scene
    if not named and table.is_gm and scene and scene.turns:
        up = [it for it in scene.present if it.group == scene.turns[-1] and it.sheet]
        sheet = table.campaign.sheets.get(up[0].sheet) if up else None
        if sheet and sheet.npc:
            named = tuple(Who(it.sheet, it.id) for it in up)
    if not named:
        sheet = active_sheet(table, table.caller.user)
        figures = scene.figures_of(sheet.id) if scene and sheet else []
        named = tuple(Who(it.sheet, it.id) for it in figures) or (Who(sheet.id if sheet else 0),)
    return [require_owner(table, member) for member in standing(table, named)]


def read_group(table: Table, typed: str, syntax: Syntax) -> tuple[Line, list[Character]]:
    line = table.line = Line(typed, syntax)
    return line, actors(table, line.take("as", lambda: people(table, own=True)))


def read(table: Table, typed: str, syntax: Syntax) -> tuple[Line, Character]:
    """Starts reading a play command's line, and finds who it is for."""
    line, group = read_group(table, typed, syntax)
    return line, group[0]


def named_group(table: Table, name: str, *, own: bool) -> Group:
    names = people(table, own=own)
    if not names.knows(name):  # Discord passes on a key that is no option of the command
        name = re.sub(r"^\s*(?:character|as|name)\s*[:=]", "", name, flags=re.IGNORECASE)
    return names.pick(name)


def named_who(table: Table, name: str | None, *, own: bool) -> Who:
    """The sheet that a management command names, or else the caller's active one."""
    table.require_server()
    if name is None:
        sheet = active_sheet(table, table.caller.user)
        return Who(sheet.id if sheet else 0)
    if sheet_id := named_group(table, name, own=own)[0].sheet:
        return Who(sheet_id)
    raise Refusal(f"{quoted(name)} has no sheet. /character create makes one.")


def owned(table: Table, name: str | None) -> Character:
    """For what happens in front of the table, even to an NPC."""
    return require_owner(table, load(table, named_who(table, name, own=True)))


def named_sheet(table: Table, name: str | None, *, own: bool = True) -> Character:
    """To change it or, if not `own`, to look at it. Either is private for an NPC."""
    character = load(table, named_who(table, name, own=own))
    table.keep_private(character.sheet.npc)
    return require_owner(table, character) if own else require_visible(table, character)


def _newcomer(table: Table) -> Sheet:
    name = " ".join(table.caller.name.split())[: limits.NAME]
    return Sheet(name=name if fold(name) else "Player", owner=table.caller.user, placeholder=True)
