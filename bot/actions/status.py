"""/status."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot import access
from bot.actions.plays import INCAPACITATION, Play, Roller, Ticket, show
from bot.actions.recovery import incapacitation_pressed
from bot.actions.saving import save_condition
from bot.embeds.card import Card
from bot.embeds.status import condition_card, status_card
from bot.embeds.working import byline
from bot.lines.line import Line
from bot.lines.syntax import STATUS
from bot.reply import Reply
from bot.roster import stored
from bot.table import Table
from rules.characters import Character
from rules.condition import MOST_WOUNDS, Condition, Injury, Lingering
from rules.names import Names


@dataclass(frozen=True, kw_only=True)
class DownPlay(Play):
    """The status of a Wild Card who has an Incapacitation roll to make."""

    condition: Condition

    def card(self) -> Card:
        return condition_card(self.roller.name, self.condition, True, "status")

    def buttons(self) -> Sequence[str]:
        return [INCAPACITATION]

    def pressed(self, table: Table, button: str, ticket: Ticket) -> Reply:
        return incapacitation_pressed(table, self.roller)


def status(table: Table, typed: str) -> Reply:
    table.require_server()
    line, group = access.read_group(table, typed, STATUS)
    injuries = {injury.name: injury for injury in group[0].condition.injuries}
    healed = line.take_all("heal", lambda: _injury_names(injuries))
    line.finish()
    table.keep_private(group[0].sheet.npc and not group[0].figure)
    changed = [replace(it, condition=_changed(line, it, healed)) for it in group]
    card = status_card(changed, byline("status", line.label))
    if changed != group:
        table.will_change()
        group = [it if it.figure else stored(table, it) for it in group]
        for before, after in zip(group, changed, strict=True):
            save_condition(table, before, after.condition)
        table.record(card.title if len(group) == 1 else f"{group[0].sheet.name}: {typed}")
    if len(changed) == 1 and changed[0].condition.must_roll:
        table.will_store()
        return show(
            table, DownPlay(roller=Roller.of(table, group[0]), condition=changed[0].condition)
        )
    return Reply(card)


def _injury_names(injuries: dict[str, Injury]) -> Names[Injury]:
    """An injury such as "head, scar" also answers to "scar"."""
    details = {name.partition(", ")[2]: injury for name, injury in injuries.items() if ", " in name}
    return Names("injury", injuries, details, hint="/status shows the injuries.")


def _changed(line: Line, character: Character, healed: list[Injury]) -> Condition:
    now = character.condition

    def amount(key: str, current: int, *, relative: bool = True) -> int:
        number = line.number(key)
        return current if number is None else number + current * (relative and line.has_sign(key))

    def lingering(key: str, current: Lingering) -> Lingering:
        return current if line.flag(key) is None else "yes" if line.flag(key) else "no"

    injuries = list(now.injuries)
    for injury in set(healed) & set(injuries):
        injuries.remove(injury)
    changed = replace(
        now,
        fatigue=amount("fatigue", now.fatigue),
        injuries=tuple(injuries),
        distracted=lingering("distracted", now.distracted),
        vulnerable=lingering("vulnerable", now.vulnerable),
        defending=now.defending if line.flag("defending") is None else bool(line.flag("defending")),
        parry_bonus=amount("parry", now.parry_bonus, relative=False),
        toughness_bonus=amount("toughness", now.toughness_bonus, relative=False),
    )
    if (shaken := line.flag("shaken")) is not None:
        changed = changed.with_shaken(shaken)
    if line.number("wounds") is None:
        return changed
    return changed.with_wounds(
        amount("wounds", min(now.wounds, MOST_WOUNDS + 1)), character.sheet.wild_card
    )
