"""Rolling damage at targets, landing it in a scene, and the buttons that follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot import access
from bot.actions import recovery
from bot.actions.plays import (
    BENNY,
    INCAPACITATION,
    SOAK,
    Play,
    Roller,
    Ticket,
    keep,
    show,
    too_late,
)
from bot.actions.saving import save_condition
from bot.embeds.card import Card, bold
from bot.embeds.damage import damage_card, damage_title, dice_lines
from bot.embeds.working import makes
from bot.reply import Reply
from bot.table import Table
from rules import limits
from rules.characters import Character
from rules.combat import hit_on
from rules.errors import Refusal
from rules.items import Place, Weapon
from rules.melee import Blow, roll_damage
from rules.strike import Strike, Target, as_target


@dataclass(frozen=True)
class DamageRequest:
    roller: Roller
    weapon: Weapon
    blow: Blow
    targets: Sequence[Target]


def target_of(table: Table, character: Character, place: Place, shaken: bool | None) -> Target:
    return replace(
        as_target(character, table.settings, place, shaken),
        hidden=access.is_hidden(table, character),
        in_reach=bool(character.figure) and access.takes_part(table),
    )


def mark_lines(weapon: Weapon | None) -> tuple[str, ...]:
    return (
        (f"{bold(weapon.name)} is marked {bold(weapon.mark)}.",) if weapon and weapon.mark else ()
    )


def strike(table: Table, request: DamageRequest) -> Reply:
    blow, targets = request.blow, request.targets
    limits.at_most(limits.DICE_IN_LINE, "dice in a line", len(blow.parts) * len(targets))
    rerollable = table.settings.swade and bool(blow.parts)
    if any(target.in_reach for target in targets):
        table.will_change()
    elif rerollable:
        table.will_store()
    strikes = [Strike(target, roll_damage(blow, table.chance)) for target in targets]
    play = DamagePlay(
        roller=request.roller,
        what=request.weapon.name if blow.parts else "damage",
        strikes=tuple(_land(table, each) for each in strikes),
        notes=mark_lines(request.weapon),
        rerollable=rerollable,
    )
    play.record(table)
    return show(table, play)


def _land(table: Table, strike: Strike) -> Strike:
    """Applies it. A strike that has landed before replaces its earlier hit."""
    target, harm, scene = strike.target, strike.harm, table.scene
    if not (target.in_reach and target.who and harm and scene):
        return strike
    character = access.load(table, target.who)
    before = character.condition.as_hurt_as(strike.before or character.condition)
    hit = hit_on(character, strike.roll.blow, harm, strike.hit or table.campaign.new_id())
    if earlier := scene.hit(hit.id):
        hit = replace(earlier, penetrated=hit.penetrated, wounds=hit.wounds)
    table.save_scene(scene.with_hit(hit))
    after = before.harmed(harm, target.wild_card)
    save_condition(table, character, after)
    return replace(strike, hit=hit.id, before=before, after=after)


@dataclass(frozen=True, kw_only=True)
class DamagePlay(Play):
    what: str
    strikes: tuple[Strike, ...]
    notes: tuple[str, ...]
    rerollable: bool

    def card(self) -> Card:
        name = self.strikes[0].target.name if len(self.strikes) == 1 else ""
        what = f"{self.what} vs {name}" if name else self.what
        return damage_card(self.strikes, self.roller.author(what), self.notes)

    def buttons(self) -> Sequence[str]:
        offered = {
            BENNY: self.rerollable,
            SOAK: bool(self._wounded),
            INCAPACITATION: any(it.after and it.after.must_roll for it in self._wounded),
        }
        return [button for button, applies in offered.items() if applies]

    def record(self, table: Table) -> None:
        landed = [it for it in self.strikes if it.hit]
        if effects := [
            f"{it.target.name} for {damage_title(it.roll.total, it.harm)}" for it in landed
        ]:
            rolled = bool(landed[0].roll.dice)
            table.record(f"{self.roller.name} hits {'; '.join(effects)}", dice=rolled)

    def check_open(self, table: Table) -> None:
        for each in self.strikes:
            if each.after and each.target.who:
                hit = table.hit(each.hit)
                now = access.load(table, each.target.who).condition
                if not hit or hit.settled or now.as_hurt_as(each.after) != now:
                    raise too_late(each.target.name)

    def rerolled(self, table: Table) -> tuple[Self, list[str]]:
        rerolls = [roll_damage(each.roll.blow, table.chance) for each in self.strikes]
        pairs = list(zip(self.strikes, rerolls, strict=True))
        strikes = tuple(
            _land(table, replace(old, roll=new)) if new.total > old.roll.total else old
            for old, new in pairs
        )
        play = replace(self, strikes=strikes)
        if play != self:
            play.record(table)
        worse = (new for old, new in pairs if new.total <= old.roll.total)
        return play, [line for roll in worse for line in (*dice_lines(roll), makes(roll.total))]

    def pressed(self, table: Table, button: str, ticket: Ticket) -> Reply:
        """Acts for the presser's own character; for a GM, for an NPC before a player's."""
        waiting = self._waiting(table, button)
        theirs = [pair for pair in waiting if access.may_change(table, pair[1].sheet)]
        if not waiting:
            raise Refusal(f"There is no {button} roll left to make for that hit.")
        chosen, character = min(theirs or waiting, key=lambda pair: not pair[1].sheet.npc)
        access.require_owner(table, character)
        hit = table.hit(chosen.hit)
        if button == SOAK and hit:
            reply = recovery.soak_hit(table, character, hit)
        else:
            reply = recovery.incapacitation(table, character)
        # Others may be pressing too, so the buttons go stale only if this presser could go on.
        buttons = keep(table, self, ticket.next if len(theirs) > 1 else ticket)
        left = [it for it in buttons if it.label != BENNY and self._waiting(table, it.label)]
        return replace(reply, buttons_left=left)

    @property
    def _wounded(self) -> list[Strike]:
        return [
            it
            for it in self.strikes
            if it.hit and it.target.wild_card and it.harm and it.harm.wounds
        ]

    def _waiting(self, table: Table, button: str) -> list[tuple[Strike, Character]]:
        waiting = []
        for each in self._wounded:
            if not (each.target.who and table.campaign.sheets.get(each.target.who.sheet)):
                continue
            character = access.load(table, each.target.who)
            hit = table.hit(each.hit)
            can_soak = hit and not hit.settled
            if can_soak if button == SOAK else character.condition.must_roll:
                waiting.append((each, character))
        return waiting
