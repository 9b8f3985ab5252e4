"""One damage roll against one target."""

from dataclasses import dataclass

from rules.characters import Character, Who
from rules.condition import Condition
from rules.damage import Harm, Resistance
from rules.defenses import toughness
from rules.errors import Refusal
from rules.items import Place
from rules.melee import DamageRoll
from rules.settings import Settings


@dataclass(frozen=True)
class Target:
    """A character, a bare Toughness, or nobody at all."""

    resistance: Resistance | None = None
    name: str = ""
    who: Who | None = None
    wild_card: bool = False
    vigor_assumed: bool = False
    hidden: bool = False  # its numbers are not the roller's to see
    in_reach: bool = False  # the hit changes it


@dataclass(frozen=True)
class Strike:
    target: Target
    roll: DamageRoll
    # For a hit that changed its target: its id in the scene, and the change.
    hit: int = 0
    before: Condition | None = None
    after: Condition | None = None

    @property
    def harm(self) -> Harm | None:
        resistance = self.target.resistance
        return resistance.harm(self.roll.total, self.roll.blow.ap) if resistance else None


def as_target(
    character: Character, settings: Settings, place: Place, shaken: bool | None = None
) -> Target:
    sheet = character.sheet
    if not sheet.id:
        raise Refusal(f"{character.name} has no sheet. Give the Toughness instead, as in vs:8(2).")
    shaken = character.condition.shaken if shaken is None else shaken
    return Target(
        Resistance(toughness(character, settings, place), shaken, settings.damage_cap),
        character.name,
        character.who,
        sheet.wild_card,
        vigor_assumed="Vigor" not in sheet.traits and not sheet.toughness_adjustment,
    )
