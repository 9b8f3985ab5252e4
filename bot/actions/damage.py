"""/melee and /damage."""

from dataclasses import replace

from bot import access
from bot.access import Group
from bot.actions.plays import Roller
from bot.actions.strikes import DamageRequest, strike, target_of
from bot.lines.line import Line
from bot.lines.syntax import MELEE, Syntax
from bot.reply import Reply
from bot.table import Table
from rules.characters import Character
from rules.damage import Resistance, Toughness
from rules.dice import Die
from rules.items import FIST, Damage, Place, Weapon
from rules.melee import make_blow
from rules.names import Names
from rules.sheets.values import PLACE_NAMES, TOUGHNESS, read_toughness
from rules.strike import Target


def damage(table: Table, typed: str, syntax: Syntax) -> Reply:
    return strike(table, read_damage(table, typed, syntax))


def read_damage(table: Table, typed: str, syntax: Syntax) -> DamageRequest:
    line, character = access.read(table, typed, syntax)
    aimed_at: list[Group | Toughness] = line.take_all(
        "vs", lambda: access.people(table), (TOUGHNESS, read_toughness)
    )
    place = line.take("at", lambda: PLACE_NAMES) or "torso"
    named = read_weapon(line, character.weapon_names())
    weapon, strength = (_melee_weapon if syntax is MELEE else _other_weapon)(line, character, named)
    ap, blast = line.number("ap"), line.flag("blast")
    weapon = replace(
        weapon, ap=weapon.ap if ap is None else ap, blast=weapon.blast if blast is None else blast
    )
    own = character.damage_modifiers if line.total is None else ()
    blow = make_blow(
        weapon,
        strength.as_type() if strength else character.strength,
        raised=bool(line.flag("raise")),
        place=place,
        extra=(*line.modifiers, *own),
    )
    targets = _targets(table, aimed_at, place, line.flag("shaken"))
    return DamageRequest(Roller.of(table, character, line.label), weapon, blow, targets)


def read_weapon(line: Line, names: Names[Weapon]) -> Weapon | None:
    weapon = line.subject(names)
    return weapon and replace(weapon, damage=weapon.damage.plus(line.attached))


def _melee_weapon(
    line: Line, character: Character, named: Weapon | None
) -> tuple[Weapon, Die | None]:
    strength, second = next(iter(line.dice), None), line.dice[1:]
    weapon = _just_one(
        line, named, line.formula, *(Damage(True, (die.as_type(),)) for die in second)
    )
    wielded = character.wielded
    if not (weapon or strength) and wielded and wielded.attack_skill == "Fighting":
        weapon = wielded
    if weapon and strength and not weapon.damage.strength:
        raise line.refusal(f"{weapon.name} does {weapon.damage}, which takes no Strength die.")
    return weapon or FIST, strength


def _other_weapon(
    line: Line, character: Character, named: Weapon | None
) -> tuple[Weapon, Die | None]:
    dice = tuple(line.dice)
    needs_strength = line.formula or (named and named.damage.strength)
    strength, dice = (dice[0], ()) if needs_strength and len(dice) == 1 else (None, dice)
    total = None if line.total is None else Damage(flat=line.total)
    weapon = _just_one(line, named, line.formula, Damage(dice=dice) if dice else None, total)
    if not (weapon := weapon or character.wielded):
        raise line.refusal("What damage? Give its dice, a weapon's name, or a total.")
    return weapon, strength


def _just_one(line: Line, named: Weapon | None, *formulas: Damage | None) -> Weapon | None:
    given = [Weapon(name="weapon" if it.strength else "damage", damage=it) for it in formulas if it]
    if named:
        given = [named, *(it for it in given if it.damage != FIST.damage)]
    if len(given) > 1:
        first, second, *_ = (it.name if it is named else str(it.damage) for it in given)
        raise line.refusal(f"{first} and {second} contradict each other. Keep one.")
    return given[0] if given else None


def _targets(
    table: Table, aimed_at: list[Group | Toughness], place: Place, shaken: bool | None
) -> list[Target]:
    targets: list[Target] = []
    for each in dict.fromkeys(aimed_at):
        if isinstance(each, Toughness):
            targets.append(Target(Resistance(each, bool(shaken), table.settings.damage_cap)))
        else:
            members = (target_of(table, it, place, shaken) for it in access.standing(table, each))
            targets += [member for member in members if member not in targets]
    return targets or [Target()]
