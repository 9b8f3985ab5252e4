"""/trait and /fulldefense."""

from dataclasses import dataclass, replace

from bot import access
from bot.actions.plays import Roller, show, too_late
from bot.actions.trait_plays import ConditionPlay, TraitPlay
from bot.embeds.card import GOOD, WARNING, Card, safe
from bot.embeds.traits import trait_lines
from bot.lines.line import Line
from bot.lines.syntax import FULL_DEFENSE, TRAIT
from bot.reply import Reply
from bot.table import Table
from rules.characters import Character
from rules.condition import Condition
from rules.defenses import usual_parry
from rules.dice import TARGET, Die, Modifier
from rules.names import Names
from rules.sheets.values import read_die
from rules.text import listed
from rules.traits import Trait, full_defense, make_trait, roll_trait, trait_names

_WILD_DICE: Names[Die] = Names("Wild Die", hint="Write it as wild:d8.")


def trait_on(table: Table, line: Line, character: Character, name: str, *more: Modifier) -> Trait:
    """The roll of a command that has a trait of its own, and may be given its die."""
    return make_trait(
        character,
        name,
        swade=table.settings.swade,
        die=line.die,
        extra=line.flag("extra"),
        modifiers=(*more, *line.attached_modifiers, *line.modifiers),
    )


def read_trait(table: Table, typed: str) -> tuple[Roller, Character, Trait]:
    line, character = access.read(table, typed, TRAIT)
    wild = line.take("wild", lambda: _WILD_DICE, (r"1?d\d+", read_die))
    name = line.subject(trait_names(character.sheet))
    if not (name or line.dice or line.flag("unskilled")):
        raise line.refusal("Which trait? Give its die, or its name.")
    target = line.number("tn")
    request = make_trait(
        character,
        name or "",
        swade=table.settings.swade,
        die=line.die,
        unskilled=bool(line.flag("unskilled")),
        extra=line.flag("extra"),
        wild=wild,
        count=line.number("rof") or 1,
        target=TARGET if target is None else target,
        modifiers=(*line.attached_modifiers, *line.modifiers),
    )
    return Roller.of(table, character, line.label), character, request


def trait(table: Table, typed: str) -> Reply:
    roller, character, request = read_trait(table, typed)
    notes = []
    if request.name == "Persuasion" and (worn := character.visibly_worn):
        notes.append(f"Visibly worn: {safe(listed(worn))}. How people react is up to the GM.")
    rolls = (roll_trait(request, table.chance),)
    return show(table, TraitPlay(roller=roller, rolls=rolls, notes=tuple(notes)))


@dataclass(frozen=True, kw_only=True)
class FullDefensePlay(ConditionPlay):
    usual: int
    round: int

    @property
    def parry(self) -> int:
        return full_defense(self.roll, self.usual)

    def check_open(self, table: Table) -> None:
        if self.after:
            now, scene = access.load(table, self.roller.who), table.scene
            in_time = scene and scene.round == self.round and now.figure == self.roller.who.figure
            if not in_time or now.condition.full_defense != self.after.full_defense:
                raise too_late("That round")

    def starting_from(self, now: Condition) -> Condition:
        return now

    def outcome(self, before: Condition) -> Condition:
        return replace(before, full_defense=self.parry if self.parry > self.usual else 0)

    def card(self) -> Card:
        better = self.parry > self.usual
        effect = (
            f"Total {self.roll.total} replaces the usual {self.usual} until the next turn."
            if better
            else f"Total {self.roll.total} is no gain, so Parry stays as it was."
        )
        lines = [*trait_lines(self.roll), effect]
        author = self.roller.author("full defense")
        return Card(f"Parry {self.parry}", lines, author, GOOD if better else WARNING)


def defend_fully(table: Table, typed: str) -> Reply:
    line, character = access.read(table, typed, FULL_DEFENSE)
    line.finish()
    request = trait_on(table, line, character, "Fighting")
    usual = line.number("parry")
    if usual is None:
        usual = usual_parry(character, table.settings, line.die)
    if character.figure:
        table.will_change()
    play = FullDefensePlay(
        roller=Roller.of(table, character, line.label),
        rolls=(roll_trait(request, table.chance),),
        before=character.condition if character.figure else None,
        usual=usual,
        round=table.scene.round if table.scene else 0,
    )
    return show(table, play.settled(table))
