"""What autocomplete offers: only what the caller may see."""

import re
from collections.abc import Iterable
from contextlib import suppress

from bot import access
from bot.actions import armor, items, malfunction, undo
from bot.lines.completion import completions
from bot.lines.line import Line
from bot.lines.syntax import ABLATE, Syntax
from bot.table import Table
from rules.attack import RANGES
from rules.characters import Character
from rules.errors import Refusal
from rules.items import PLACES
from rules.names import fold
from rules.text import clipped
from rules.traits import trait_names


def for_line(table: Table, syntax: Syntax, typed: str, key: str, whole_line: str) -> list[str]:
    """`typed` is the option that has the focus, and `whole_line` all the options joined."""

    def vocabulary(key: str) -> Iterable[str]:
        with suppress(Refusal):
            return _names(table, syntax, key, whole_line)
        return []

    return completions(typed, syntax, vocabulary, key)


def _names(table: Table, syntax: Syntax, key: str, whole_line: str) -> Iterable[str]:
    if key and key not in syntax.all_keys:
        return []
    if key in ("as", "vs", "for"):
        return access.people(table, own=key == "as").spelled()
    fixed = {
        "at": PLACES,
        "range": RANGES,
        "wild": ("d8", "d10"),
        "severity": table.settings.malfunction_steps,
    }
    if key in fixed:
        return fixed[key]
    character = _whose(table, syntax, whole_line)
    match key or syntax.subject:
        case "heal":
            return [injury.name for injury in character.condition.injuries]
        case "weapon":
            return character.weapon_names().spelled()
        case "armor":
            return (armor.ablatable_names if syntax is ABLATE else armor.armor_names)(
                character
            ).spelled()
        case "item":
            return malfunction.item_names(character).spelled()
        case "trait":
            return trait_names(character.sheet).spelled()
    return []


def _whose(table: Table, syntax: Syntax, whole_line: str) -> Character:
    line = Line(re.sub(r"\w+[:=]\s*$", "", whole_line), syntax)
    if "for" in syntax.keys and (friend := line.take("for", lambda: access.people(table))):
        return access.require_visible(table, access.load(table, friend[0]))
    return access.actors(table, line.take("as", lambda: access.people(table, own=True)))[0]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    key = fold(typed)
    found = [name for name in names if key in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(key))


def characters(table: Table, typed: str, *, own: bool) -> list[str]:
    return matching(typed, access.people(table, own=own).spelled())


def joiners(table: Table, typed: str) -> list[str]:
    """A list of names, of which the last is being typed."""
    table.require_gm("fill a scene")
    head, comma, last = typed.rpartition(",")
    sheets = [sheet.name for sheet in table.campaign.sheets.all().values()]
    return [typed, *(f"{head}{comma and ', '}{it}" for it in matching(last, ["party", *sheets]))]


def owned_items(table: Table, typed: str, kind: str | None, who: str | None) -> list[str]:
    return matching(typed, items.names(access.named_sheet(table, who), kind).spelled())


def entries(table: Table, typed: str) -> list[str]:
    undoable = (it for it in undo.candidates(table, 50) if table.is_gm or it.undo == "author")
    return matching(typed, (clipped(f"#{it.id} {it.sentence}", 100) for it in undoable))
