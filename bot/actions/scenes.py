"""/scene: who is in it, and how it ends."""

import re
from collections.abc import Sequence

from bot import access, roster
from bot.actions import tracker, turns
from bot.actions.saving import save_items, save_sheets
from bot.embeds.armor import ablation_title, closing_card
from bot.embeds.card import Card, bold, heading, safe
from bot.embeds.working import modifier_lines
from bot.reply import Reply
from bot.table import Table
from rules import ablation, limits
from rules.ablation import Ablation, Tally
from rules.characters import Sheet
from rules.errors import Refusal
from rules.fight import Fight
from rules.items import Armor
from rules.names import Names, by_name, clean_name, fold
from rules.scene import Figure, Scene
from rules.text import clipped, listed

PARTY = "party"


def start(table: Table) -> Reply:
    table.require_gm("start a scene")
    if table.scene:
        raise Refusal(
            "This channel has a scene already. /scene show shows it, and /scene end ends it."
        )
    _begin(table)
    return tracker.posted(table)


def _begin(table: Table) -> None:
    table.save_scene(Scene(table.caller.visit.event))
    table.record("Started a scene", undo="gm")


def join(table: Table, who: str | None) -> Reply:
    fight = tracker.current(table)
    character = access.owned(table, who)
    sheet = roster.stored(table, character).sheet
    if fight.scene.figures_of(sheet.id):
        raise Refusal(f"{sheet.name} is in the scene already.")
    return _arrivals(table, fight, _joined(table, fight, sheet, 1))


def add(table: Table, names: str, count: int) -> Reply:
    table.require_gm("add to a scene")
    limits.within("The number of figures", count, 1, limits.FIGURES)
    if not table.scene:
        _begin(table)
    before = tracker.current(table)
    fight = _filled(table, before, names, count, again=True)
    if fight == before:
        raise Refusal("There is nobody to add: every player character is in a scene already.")
    return _arrivals(table, before, fight, gm=True)


def deal(table: Table, names: str) -> Reply:
    table.require_gm("deal")
    if not table.scene:
        _begin(table)
    before = tracker.current(table)
    fight = _filled(table, before, names, 1, again=False)
    return turns.deal(table, fight, _bare_names(_new_figures(before, fight)))


def _filled(table: Table, fight: Fight, typed: str, count: int, *, again: bool) -> Fight:
    """Without `again`, a name that is in the scene already is left as it is."""
    limits.check_length(typed)
    sheets = table.campaign.sheets.all()
    names = Names("character", by_name(sheets.values()))
    parts = [typed] if names.knows(typed) else re.split("[,;]", typed)
    for name in (clean_name(part) for part in parts if part.strip()):
        here = {
            fold(it) for figure in fight.scene.present for it in (figure.name, figure.base_name)
        }
        if fold(name) == PARTY and not names.knows(name):
            busy = tracker.elsewhere(table) | {figure.sheet for figure in fight.scene.present}
            for sheet in (it for it in sheets.values() if not (it.npc or it.id in busy)):
                fight = _joined(table, fight, sheet, 1)
        # Only whole words find a sheet here, or "Bo" could never join beside a "Boss".
        elif found := names.find_words(name):
            if again or not fight.scene.figures_of(found.id):
                fight = _joined(table, fight, found, count)
        elif again or fold(name) not in here:
            fight = fight.joined(name, None, count, table.campaign.new_id)
    return fight


def _joined(table: Table, fight: Fight, sheet: Sheet, count: int) -> Fight:
    if sheet.id in tracker.elsewhere(table):
        raise Refusal(f"{sheet.name} is in another channel's scene, and has to leave that first.")
    return fight.joined(sheet.name, sheet, count, table.campaign.new_id)


def _arrivals(table: Table, before: Fight, fight: Fight, *, gm: bool = False) -> Reply:
    tracker.save(table, fight)
    new = _new_figures(before, fight)
    table.record(
        f"{clipped(listed(it.name for it in new), 300)} joined", undo="gm" if gm else "author"
    )
    lines = [safe(", ".join(figure.name for figure in new))] if len(new) > 1 else []
    lines += _bare_names(new)
    return Reply(Card(f"{new[0].name if len(new) == 1 else len(new)} joined the scene", lines))


def _new_figures(before: Fight, fight: Fight) -> list[Figure]:
    return [figure for figure in fight.scene.present if not before.scene.figure(figure.id)]


def _bare_names(figures: list[Figure]) -> list[str]:
    bare = dict.fromkeys(figure.base_name for figure in figures if not figure.sheet)
    return [f"No sheet, so just a card: {safe(listed(bare))}."] if bare else []


def remove(table: Table, name: str) -> Reply:
    fight = tracker.current(table)
    members = [access.load(table, who) for who in access.named_group(table, name, own=True)]
    figures = [
        it for m in members if (it := fight.scene.figure(access.require_owner(table, m).figure))
    ]
    if not figures:
        raise Refusal(f"{members[0].name} is not in this scene.")
    tracker.save(table, fight.without(figures))
    gone = figures[0].name if len(figures) == 1 else f"{len(figures)} of {figures[0].base_name}"
    table.record(f"{gone} left the scene")
    return Reply(Card(f"{gone} left the scene"))


def show(table: Table) -> Reply:
    lines = []
    for owner, armor, tally in _struck(table, tracker.current(table).scene):
        if table.is_gm or not owner.npc:
            so_far = " · ".join(modifier_lines(tally.modifiers)) or "Penetrated, but no wound"
            lines.append(f"{bold(f'{owner.name}, {armor.name}')} · {so_far}")
    return tracker.posted(table, [heading("Armor struck so far"), *lines] if lines else [])


def end(table: Table, ablate: bool) -> Reply:
    table.require_gm("end a scene")
    fight = tracker.current(table)
    struck = _struck(table, fight.scene)
    results: list[tuple[str, Ablation]] = []
    for owner, armor, tally in struck if ablate else ():
        check = ablation.make_check(armor, tally, table.settings, routine=owner.routine_maintenance)
        results.append((owner.name, ablation.ablate(check, table.chance)))
    save_items(table, [result.after for _, result in results])
    save_sheets(table, fight.ended().sheets.values())
    turns.end_round(table)
    table.save_scene(None)
    outcomes = [f"{name}'s {it.check.armor.name} {ablation_title(it)}" for name, it in results]
    table.record("; ".join(["Ended the scene", *outcomes]), undo="gm")
    return Reply(closing_card(results, _closing_note(results, bool(struck))))


def _closing_note(results: Sequence[tuple[str, Ablation]], struck: bool) -> str:
    if not results:
        return "Ablation was skipped." if struck else "No armor was struck."
    due = any(result.after.maintenance_due for _, result in results)
    return "`/maintain` before the next fight, and `/repair` what was lost." if due else ""


def _struck(table: Table, scene: Scene) -> list[tuple[Sheet, Armor, Tally]]:
    """The pieces that are owed a check, with whoever has each now."""
    tallies, campaign = scene.tallies(), table.campaign
    campaign.items.load(tallies)
    found = []
    for piece, tally in tallies.items():
        armor = campaign.items.get(piece)
        if (
            isinstance(armor, Armor)
            and armor.ablates
            and (owner := campaign.sheets.get(armor.holder or 0))
        ):
            found.append((owner, armor, tally))
    return found
