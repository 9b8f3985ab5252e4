"""/attack, and its Damage button."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot import access
from bot.access import Group
from bot.actions.damage import read_weapon
from bot.actions.plays import BENNY, DAMAGE, Roller, Ticket, keep, show
from bot.actions.saving import save_condition, save_items, save_sheets
from bot.actions.strikes import DamageRequest, mark_lines, strike, target_of
from bot.actions.trait_plays import TraitPlay
from bot.embeds.card import Card, safe
from bot.embeds.combat import attack_card
from bot.embeds.status import now_line
from bot.lines.line import Line, Written
from bot.lines.syntax import ATTACK
from bot.reply import Reply
from bot.table import Table
from rules import inventory, limits
from rules.attack import RANGES, Attack, hits
from rules.characters import Character, Who
from rules.defenses import parry
from rules.dice import Die, Modifier
from rules.errors import Refusal
from rules.items import FIST, Place, Weapon
from rules.melee import Blow, make_blow
from rules.names import Names
from rules.sheets.values import PLACE_NAMES
from rules.strike import Target
from rules.traits import Trait, roll_trait

_PARRY: Written[Group | int] = (r"\d+", int)


@dataclass(frozen=True)
class FollowUp:
    """What each hit of an attack goes on to do."""

    weapon: Weapon | None
    strength: Die | None
    place: Place
    modifiers: tuple[Modifier, ...]
    victim: Who | None

    def blow(self, *, raised: bool) -> Blow:
        weapon = self.weapon or FIST
        return make_blow(
            weapon, self.strength, raised=raised, place=self.place, extra=self.modifiers
        )

    def target(self, table: Table) -> Target:
        """As it stands now, since an earlier hit may have left it Shaken."""
        if not self.victim:
            return Target()
        character = access.load(table, self.victim)
        if character.figure != self.victim.figure:
            raise Refusal(f"{character.name} has left the scene, or joined one, since that attack.")
        return target_of(table, character, self.place, None)


@dataclass(frozen=True)
class AttackRequest:
    roller: Roller
    attackers: list[Character]
    attack: Attack
    traits: list[Trait]
    follow_up: FollowUp
    what: str
    against: str


@dataclass(frozen=True, kw_only=True)
class AttackPlay(TraitPlay):
    what: str
    names: tuple[str, ...]
    follow_up: FollowUp
    damage_rolled: int = 0

    def card(self) -> Card:
        return attack_card(self.rolls, self.names, self.roller.author(self.what), self.notes)

    def buttons(self) -> Sequence[str]:
        more = self.follow_up.weapon and self.damage_rolled < len(hits(self.rolls))
        benny = not self.damage_rolled and BENNY in super().buttons()
        return [*([BENNY] if benny else []), *([DAMAGE] if more else [])]

    def check_open(self, table: Table) -> None:
        self.follow_up.target(table)

    def pressed(self, table: Table, button: str, ticket: Ticket) -> Reply:
        self.roller.character(table)
        follow_up = self.follow_up
        blow = follow_up.blow(raised=hits(self.rolls)[self.damage_rolled])
        target = follow_up.target(table)
        # A hit that lands is announced, even if the roll before it was private.
        roller = replace(
            self.roller, private=table.private if target.in_reach else self.roller.private
        )
        reply = strike(table, DamageRequest(roller, follow_up.weapon or FIST, blow, [target]))
        following = replace(self, damage_rolled=self.damage_rolled + 1)
        return replace(reply, buttons_left=keep(table, following, ticket.next))


def read_attack(table: Table, typed: str) -> AttackRequest:
    line, group = access.read_group(table, typed, ATTACK)
    aimed_at = line.take("vs", lambda: access.people(table), _PARRY)
    place = line.take("at", lambda: PLACE_NAMES) or "torso"
    distance = line.take("range", lambda: Names.of_words("range", RANGES))
    first, settings = group[0], table.settings
    named, rof = read_weapon(line, first.weapon_names()), line.number("rof") or 1
    attack = Attack(
        named or first.wielded or (None if distance or rof > 1 else FIST),
        place,
        distance,
        rof,
        wild=bool(line.flag("wild attack")),
        drop=bool(line.flag("drop")),
        gang=line.number("gang") or 0,
    )
    victim = (
        access.only_one(access.standing(table, aimed_at)) if isinstance(aimed_at, tuple) else None
    )
    if victim and not victim.sheet.id and not attack.ranged:
        raise line.refusal(f"{victim.name} has no sheet, so give its Parry instead.")
    needed = limits.within("A Parry", aimed_at, 0) if isinstance(aimed_at, int) else None
    attackers = _attackers(line, group)
    traits = [
        attack.trait(
            attacker,
            settings,
            parry=parry(victim, settings) if victim else needed,
            target=victim.condition if victim else None,
            die=line.die,
            extra=True if len(attackers) > 1 else line.flag("extra"),
            modifiers=line.modifiers,
        )
        for attacker in attackers
    ]
    limits.at_most(limits.DICE_IN_LINE, "dice in a line", sum(trait.count for trait in traits))
    follow_up = FollowUp(
        attack.weapon,
        line.dice[0].as_type() if len(line.dice) == 2 else first.strength,
        place,
        (*attack.damage_modifiers, *first.damage_modifiers),
        victim.who if victim and victim.sheet.id else None,
    )
    weapon = attack.weapon.name if attack.weapon else "shot"
    against = f"Against {'' if attack.ranged else 'Parry '}{traits[0].target}"
    if attack.ranged and needed is not None:
        against += f", since Parry {needed} does not count at range"
    roller = Roller.of(table, first, line.label)
    return AttackRequest(
        replace(roller, name=first.sheet.name) if len(attackers) > 1 else roller,
        attackers,
        attack,
        traits,
        follow_up,
        what=f"{weapon} vs {victim.name}" if victim else weapon,
        against=f"Against {safe(victim.name)}"
        if victim and access.is_hidden(table, victim)
        else against,
    )


def _attackers(line: Line, group: list[Character]) -> list[Character]:
    count, first = line.number("count") or 1, group[0]
    if count > 1 and first.sheet.wild_card and first.sheet.traits and not line.flag("extra"):
        raise line.refusal(f"“count” is for a group of Extras, and {first.name} is a Wild Card.")
    if count > len(group) > 1:
        raise line.refusal(f"Only {len(group)} of that group are still in the fight, not {count}.")
    return group[:count] if len(group) > 1 else group * count


def attack(table: Table, typed: str) -> Reply:
    request = read_attack(table, typed)
    notes = [request.against, *mark_lines(request.attack.weapon), *_take_stance(table, request)]
    names = [attacker.name for attacker in request.attackers]
    if len(set(names)) < len(names):
        names = [f"Attacker {number}" for number, _ in enumerate(names, 1)]
    play = AttackPlay(
        roller=request.roller,
        rolls=tuple(roll_trait(trait, table.chance) for trait in request.traits),
        notes=tuple(notes),
        what=request.what,
        names=tuple(names),
        follow_up=request.follow_up,
    )
    return show(table, play)


def _take_stance(table: Table, request: AttackRequest) -> list[str]:
    """Equips the weapon and, in a scene, pays for a wild attack."""
    first, weapon, notes = request.attackers[0], request.attack.weapon, []
    if first.sheet.id and weapon and weapon.name != (first.wielded or FIST).name:
        table.will_change()
        sheet, weapons = inventory.wielding(first, weapon)
        save_sheets(table, [sheet])
        save_items(table, weapons)
        table.record(f"{first.name} attacks with {weapon.name}")
    for attacker in {it.figure: it for it in request.attackers if it.figure}.values():
        condition = request.attack.price(attacker.condition, table.settings)
        if condition != attacker.condition:
            table.will_change()
            save_condition(table, attacker, condition)
            table.record(f"{attacker.name} makes a wild attack", dice=True)
            notes.append(now_line(attacker.name, condition, attacker.sheet.wild_card))
    return notes
