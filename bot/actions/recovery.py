"""Soak, recovering from Shaken, and the Incapacitation roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot import access
from bot.actions.plays import INCAPACITATION, Roller, Ticket, show, too_late
from bot.actions.saving import pay_benny, save_condition
from bot.actions.trait_plays import ConditionPlay
from bot.actions.traits import trait_on
from bot.embeds.card import GOOD, Card
from bot.embeds.combat import group_recovery_card, incapacitation_card, recovery, roll_card
from bot.lines.line import Line
from bot.lines.syntax import SOAK, UNSHAKE
from bot.reply import Reply
from bot.table import Table
from rules import combat
from rules.characters import Character
from rules.condition import Condition
from rules.defenses import UNSTATED_VIGOR
from rules.dice import Die, Modifier
from rules.errors import Refusal
from rules.scene import Hit
from rules.text import counted
from rules.traits import make_trait, roll_trait


@dataclass(frozen=True, kw_only=True)
class SoakPlay(ConditionPlay):
    wounds: int
    hit: int = 0

    @property
    def soaked(self) -> int:
        return combat.wounds_soaked(self.roll, self.wounds)

    def outcome(self, before: Condition) -> Condition:
        return combat.after_soak(before, self.wounds, self.soaked, self.wild_card)

    def card(self) -> Card:
        soaked = counted(self.soaked, "wound") if self.soaked else "no wounds"
        effect = self.state_lines or ["Only shown: it is for no hit in a scene."]
        author = self.roller.author(f"Soak of {counted(self.wounds, 'wound')}")
        return roll_card(self.roll, f"{soaked} soaked", author, [*effect, *self.notes])

    def buttons(self) -> Sequence[str]:
        down = self.after and self.after.must_roll
        return [*super().buttons(), *([INCAPACITATION] if down else [])]

    def pressed(self, table: Table, button: str, ticket: Ticket) -> Reply:
        return incapacitation_pressed(table, self.roller)

    def check_open(self, table: Table) -> None:
        if self.hit and not table.hit(self.hit):
            raise too_late("The scene")
        super().check_open(table)

    def settled(self, table: Table) -> Self:
        if table.scene and (hit := table.scene.hit(self.hit)):
            table.save_scene(table.scene.with_hit(replace(hit, soaked=self.soaked, settled=True)))
        return super().settled(table)

    def rerolled(self, table: Table) -> tuple[Self, list[str]]:
        play, discarded = super().rerolled(table)
        return replace(play, notes=()), discarded  # the note told how many Bennies were left


def soak(table: Table, typed: str) -> Reply:
    line, character = access.read(table, typed, SOAK)
    line.finish()
    wounds = line.number("wounds")
    hit = table.scene.latest_harm(character.figure) if table.scene else None
    if wounds and not (hit and hit.wounds == wounds and not hit.settled):
        return _soak(table, character, wounds, None, line.die, line.modifiers, line.label)
    if not (hit and hit.wounds):
        raise line.refusal(
            f"The latest hit on {character.name} here caused no wound. Say how many."
        )
    return soak_hit(table, character, hit, line.die, line.modifiers, line.label)


def soak_hit(
    table: Table,
    character: Character,
    hit: Hit,
    die: Die | None = None,
    modifiers: tuple[Modifier, ...] = (),
    label: str = "",
) -> Reply:
    if hit.settled:
        raise Refusal(f"{character.name} has had the one Soak or Incapacitation roll for that hit.")
    if not character.condition.wounds:
        raise Refusal(f"{character.name} has no wounds left to soak.")
    return _soak(table, character, hit.wounds, hit, die, modifiers, label)


def _soak(
    table: Table,
    character: Character,
    wounds: int,
    hit: Hit | None,
    die: Die | None,
    modifiers: tuple[Modifier, ...],
    label: str,
) -> Reply:
    vigor = combat.soak_trait(character, table.settings, wounds if hit else 0, die, modifiers)
    if hit or character.sheet.traits:
        table.will_change()
    left = pay_benny(table, character)
    play = SoakPlay(
        roller=Roller.of(table, character, label),
        rolls=(roll_trait(vigor, table.chance),),
        notes=(f"It cost a Benny. {left}",),
        before=character.condition if hit else None,
        wild_card=character.sheet.wild_card,
        wounds=wounds,
        hit=hit.id if hit else 0,
    )
    return show(table, play.settled(table))


@dataclass(frozen=True, kw_only=True)
class UnshakePlay(ConditionPlay):
    def outcome(self, before: Condition) -> Condition:
        return combat.after_spirit_roll(before, self.roll)

    def card(self) -> Card:
        outcome = recovery(self.roll)
        return roll_card(self.roll, outcome, self.roller.author("Spirit"), self.state_lines)


def unshake(table: Table, typed: str) -> Reply:
    line, group = access.read_group(table, typed, UNSHAKE)
    line.finish()
    reeling = [member for member in group if member.condition.shaken]
    if len(reeling) > 1 and not line.flag("benny"):
        return _unshake_group(table, line, reeling)
    character = (reeling or group)[0]
    roller, shaken = Roller.of(table, character, line.label), character.condition.shaken
    if shaken or (line.flag("benny") and character.sheet.traits):
        table.will_change()
    if not line.flag("benny"):
        rolls = (roll_trait(trait_on(table, line, character, "Spirit"), table.chance),)
        play = UnshakePlay(
            roller=roller, rolls=rolls, before=character.condition if shaken else None
        )
        return show(table, play.settled(table))
    if line.dice or line.modifiers:
        raise line.refusal("“benny” and a die contradict each other: a Benny needs no roll.")
    left = pay_benny(table, character, dice=False)
    save_condition(table, character, character.condition.with_shaken(False))
    table.record(f"{character.name} recovers from Shaken")
    lines = [f"It cost a Benny. {left}", *([] if shaken else ["The sheet did not say Shaken."])]
    return Reply(Card("Recovered", lines, roller.author("Benny"), GOOD))


def _unshake_group(table: Table, line: Line, members: list[Character]) -> Reply:
    traits = [trait_on(table, line, member, "Spirit") for member in members]
    table.will_change()
    rolls = [roll_trait(trait, table.chance) for trait in traits]
    for member, roll in zip(members, rolls, strict=True):
        save_condition(table, member, combat.after_spirit_roll(member.condition, roll))
    card = group_recovery_card([member.name for member in members], rolls, members[0].sheet.name)
    table.record(f"{card.author}: {card.title}", dice=True)
    return Reply(card)


@dataclass(frozen=True, kw_only=True)
class IncapacitationPlay(ConditionPlay):
    injury: combat.InjuryRoll | None = None

    def outcome(self, before: Condition) -> Condition:
        return combat.after_incapacitation(before, self.roll, self.injury)

    def card(self) -> Card:
        assert self.after
        author = self.roller.author("Incapacitation")
        return incapacitation_card(self.roll, self.injury, self.after, author)

    def settled(self, table: Table) -> Self:
        # A Benny rerolls Vigor, not the injury.
        if self.injury or combat.dies(self.roll):
            return super().settled(table)
        injury = combat.roll_injury(self.roll.trait.swade, table.chance)
        return replace(self, injury=injury).settled(table)


def incapacitation_pressed(table: Table, roller: Roller) -> Reply:
    return replace(incapacitation(table, roller.character(table)), buttons_left=())


def incapacitation(table: Table, character: Character) -> Reply:
    if not character.condition.must_roll:
        raise Refusal(f"{character.name} has no Incapacitation roll to make.")
    die = character.sheet.traits.get("Vigor", UNSTATED_VIGOR)
    vigor = make_trait(character, "Vigor", swade=table.settings.swade, die=die)
    if scene := table.scene:
        table.save_scene(scene.past_soaking(character.figure))
    play = IncapacitationPlay(
        roller=Roller.of(table, character),
        rolls=(roll_trait(vigor, table.chance),),
        before=character.condition,
    )
    return show(table, play.settled(table))
