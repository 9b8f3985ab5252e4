"""Parry and Toughness, as they are right now."""

from dataclasses import replace

from rules.characters import Character, Sheet
from rules.damage import Toughness
from rules.dice import Die
from rules.items import Armor, Gear, Place
from rules.melee import too_weak
from rules.settings import Settings

UNSTATED_VIGOR = Die(4)


def parry(character: Character, settings: Settings) -> int:
    condition = character.condition
    defending = (4 if settings.swade else 2) if condition.defending else 0
    usual = _parry_at_rest(character) + condition.parry_bonus + defending
    usual -= 2 if condition.wild_attack else 0
    return max(usual, condition.full_defense) if condition.full_defense else usual


def usual_parry(character: Character, settings: Settings, fighting: Die | None) -> int:
    """What a full defense has to beat. The die serves if the sheet has no Fighting."""
    traits = ({"Fighting": fighting} if fighting else {}) | character.sheet.traits
    sheet = replace(character.sheet, traits=traits)
    condition = replace(character.condition, full_defense=0)
    return parry(replace(character, sheet=sheet, condition=condition), settings)


def toughness(character: Character, settings: Settings, place: Place = "torso") -> Toughness:
    sheet = character.sheet
    armor = max(_layered(character, settings, place) + sheet.armor_adjustment, 0)
    body = _body(sheet) + sheet.toughness_adjustment + character.condition.toughness_bonus
    return Toughness(body + armor, armor)


def covering(character: Character, place: Place) -> list[Armor]:
    return [piece for piece in character.armor if piece.equipped and place in piece.covers]


def stating_parry(character: Character, stated: int) -> Sheet:
    """The sheet, adjusted so that its Parry comes out as stated."""
    sheet = character.sheet
    difference = stated - _parry_at_rest(character)
    return replace(sheet, parry_adjustment=sheet.parry_adjustment + difference)


def stating_toughness(
    character: Character, settings: Settings, total: int, armor: int | None
) -> Sheet:
    """The same for Toughness. Where no armor is stated, what is equipped is part of the total."""
    layers = _layered(character, settings, "torso")
    armor = layers if armor is None else armor
    return replace(
        character.sheet,
        toughness_adjustment=total - armor - _body(character.sheet),
        armor_adjustment=armor - layers,
    )


def _parry_at_rest(character: Character) -> int:
    fighting = character.sheet.traits.get("Fighting")
    total = 2 + (fighting.step // 2 if fighting else 0) + character.sheet.parry_adjustment
    if weapon := character.wielded:
        total += min(weapon.parry, 0) if too_weak(weapon, character.strength) else weapon.parry
    gear = [item for item in character.items if isinstance(item, Gear) and item.equipped]
    return total + max((item.parry for item in gear if item.kind == "shield"), default=0)


def _body(sheet: Sheet) -> int:
    return 2 + sheet.traits.get("Vigor", UNSTATED_VIGOR).step // 2 + sheet.size


def _layered(character: Character, settings: Settings, place: Place) -> int:
    pieces = covering(character, place)
    if not settings.swade:
        return max((piece.current for piece in pieces), default=0)
    layers = sorted((piece.current for piece in pieces if not piece.natural), reverse=True)
    best, second, *_ = [*layers, 0, 0]
    return best + second // 2 + sum(piece.current for piece in pieces if piece.natural)
