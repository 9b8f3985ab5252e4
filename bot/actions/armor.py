"""/ablate and /maintain."""

from dataclasses import dataclass, replace

from bot import access, roster
from bot.actions.plays import Roller
from bot.actions.saving import add_item, save_items, save_sheets
from bot.embeds.armor import ablation_card, ablation_title
from bot.embeds.card import GOOD, Card, bold, safe
from bot.embeds.items import armor_state
from bot.embeds.working import byline
from bot.lines.line import Line
from bot.lines.syntax import ABLATE, MAINTAIN
from bot.reply import Reply
from bot.table import Table
from rules import ablation
from rules.ablation import Check, Tally
from rules.characters import Character
from rules.items import STARTER_ARMOR, Armor, Quality
from rules.names import Names, by_name
from rules.text import listed


@dataclass(frozen=True)
class AblationRequest:
    roller: Roller
    character: Character
    check: Check  # of armor with id 0, if the character does not own it yet


def armor_names(character: Character) -> Names[Armor]:
    hint = f"/armor list shows what {character.name} has, and /armor add adds to it."
    return Names("armor", by_name(character.armor), hint=hint)


def ablatable_names(character: Character) -> Names[Armor]:
    hint = "To add it, put its armor value on the line, as in value:2."
    return Names("armor", by_name(character.armor), by_name(STARTER_ARMOR), hint=hint)


def read_ablation(table: Table, typed: str) -> AblationRequest:
    line, character = access.read(table, typed, ABLATE)
    named = line.subject_or_new(ablatable_names(character), new_with="value")
    if named is None:
        raise line.refusal("Which armor? Give its name.")
    value = line.number("value")
    armor = Armor(name=named, value=value or 0) if isinstance(named, str) else named
    quality, worn = _quality(line, armor), line.flag("worn")
    if not armor.id:
        armor = replace(armor, value=value or armor.value, quality=quality, worn=bool(worn))
    elif value not in (None, armor.value):
        raise line.refusal(
            f"{armor.name} has value {armor.value}, not {value}. /armor edit changes it."
        )
    tally = Tally(
        line.number("wounded") or 0, bool(line.flag("blast")), bool(line.flag("unpenetrated"))
    )
    check = ablation.make_check(
        armor,
        tally,
        table.settings,
        routine=character.sheet.routine_maintenance,
        quality=quality,
        worn=worn,
        unmaintained=line.flag("unmaintained"),
        extra=(*line.modifiers, *line.attached_modifiers),
    )
    return AblationRequest(Roller.of(table, character, line.label), character, check)


def _quality(line: Line, armor: Armor) -> Quality:
    if line.flag("exceptional") and line.flag("low"):
        raise line.refusal("“exceptional” and “low” contradict each other. Keep one.")
    if line.flag("exceptional") or line.flag("low"):
        return "low" if line.flag("low") else "exceptional"
    return "normal" if line.flag(armor.quality) is False else armor.quality


def ablate(table: Table, typed: str) -> Reply:
    table.require_server()
    request = read_ablation(table, typed)
    table.will_change()
    character, check, notes = roster.stored(table, request.character), request.check, []
    if not check.armor.id:
        armor = add_item(table, replace(check.armor, holder=character.sheet.id))
        check = replace(check, armor=armor)
        notes.append(
            f"Added {bold(armor.name)} (value {armor.value}; {listed(armor.covers)}) "
            f"to the armor of {safe(character.sheet.name)}."
        )
    result = ablation.ablate(check, table.chance)
    after = result.after
    save_items(table, [after])
    for channel, scene in table.campaign.scenes.all().items():
        table.campaign.scenes.put(channel, scene.without_tally(after.id))
    outcome = f"{ablation_title(result)}, {after.current}/{after.value}"
    table.record(f"{character.name} checks {after.name}: {outcome}", dice=True)
    return Reply(
        ablation_card(result, byline(character.name, after.name, request.roller.label), notes)
    )


def maintain(table: Table, typed: str) -> Reply:
    table.require_server()
    line, character = access.read(table, typed, MAINTAIN)
    piece = line.subject(armor_names(character))
    routine = line.flag("routine")
    if piece and routine is not None:
        raise line.refusal(f"A routine covers all armor, so leave out {piece.name}.")
    table.keep_private(character.sheet.npc)
    table.will_change()
    lines = []
    if routine is not None:
        character = roster.stored(table, character)
        save_sheets(table, [replace(character.sheet, routine_maintenance=routine)])
        lines.append(
            "From now on it is done after every fight. `/maintain routine:off` stops that."
            if routine
            else "From now on, use `/maintain` after each fight."
        )
    pieces = [] if routine is False else [piece] if piece else character.armor
    due = [ablation.maintained(it) for it in pieces if it.maintenance_due]
    save_items(table, due)
    if routine is None:
        title = f"Maintained {listed(it.name for it in due)}" if due else "Nothing to maintain"
    else:
        title = "Maintenance is a routine" if routine else "Maintenance is no longer a routine"
    table.record(f"{character.name}: {title}")
    lines = [*map(armor_state, due), *lines]
    return Reply(Card(title, lines, byline(character.name, "maintenance", line.label), GOOD))
