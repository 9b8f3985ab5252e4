"""The attack roll: its skill, its target number and its options."""

from dataclasses import dataclass, replace

from rules.characters import Character
from rules.condition import Condition
from rules.dice import TARGET, Die, Modifier, modifiers
from rules.errors import Refusal
from rules.items import Place, Weapon
from rules.settings import Settings
from rules.traits import Trait, TraitRoll, make_trait

RANGES = {"short": 0, "medium": -2, "long": -4}
MOST_GANG_UP = 4
_AIM: dict[Place, int] = {"torso": 0, "arms": -2, "legs": -2, "head": -4}


@dataclass(frozen=True)
class Attack:
    weapon: Weapon | None  # None for a shot from a weapon that the bot doesn't know
    place: Place = "torso"
    range: str | None = None
    rof: int = 1
    wild: bool = False
    drop: bool = False
    gang: int = 0

    def __post_init__(self) -> None:
        weapon = self.weapon
        if self.range and weapon and weapon.attack_skill == "Fighting" and not weapon.range:
            raise Refusal(
                f"{weapon.name} is a melee weapon, so it has no range. To throw it, "
                "first give it one with /weapon edit range:3/6/12."
            )
        if self.ranged and (self.wild or self.gang):
            raise Refusal("Wild attacks and ganging up are for melee, and this attack is ranged.")

    @property
    def ranged(self) -> bool:
        return not self.weapon or bool(self.range) or self.weapon.attack_skill != "Fighting"

    def skill(self, settings: Settings) -> str:
        usual = self.weapon.attack_skill if self.weapon else "Shooting"
        if usual == "Fighting" and self.ranged:
            return "Athletics" if settings.swade else "Throwing"
        return usual

    @property
    def damage_modifiers(self) -> tuple[Modifier, ...]:
        """The options that help the hit and the damage alike."""
        return modifiers(
            (2 if self.wild else 0, "wild attack"), (4 if self.drop else 0, "the Drop")
        )

    def hit_modifiers(self, target: Condition | None) -> tuple[Modifier, ...]:
        return modifiers(
            *self.damage_modifiers,
            (min(self.gang, MOST_GANG_UP), "ganging up"),
            (_AIM[self.place], f"aimed at the {self.place}"),
            (RANGES[self.range or "short"], f"{self.range} range"),
            (-2 if self.ranged and self.rof > 1 else 0, "rate of fire"),
            (2 if target and target.vulnerable != "no" else 0, "target is Vulnerable"),
        )

    def trait(
        self,
        attacker: Character,
        settings: Settings,
        *,
        parry: int | None,
        target: Condition | None = None,
        die: Die | None = None,
        extra: bool | None = None,
        modifiers: tuple[Modifier, ...] = (),
    ) -> Trait:
        if parry is None and not self.ranged:
            raise Refusal("A melee attack needs its target: add vs:NAME, or a Parry as in vs:5.")
        return make_trait(
            attacker,
            self.skill(settings),
            swade=settings.swade,
            die=die,
            extra=extra,
            count=self.rof,
            target=TARGET if self.ranged or parry is None else parry,
            modifiers=(*modifiers, *self.hit_modifiers(target)),
        )

    def price(self, condition: Condition, settings: Settings) -> Condition:
        """The attacker's condition afterwards."""
        if not self.wild:
            return condition
        if settings.swade:
            return replace(condition, vulnerable="yes")
        return replace(condition, wild_attack=True)


def hits(rolls: tuple[TraitRoll, ...]) -> list[bool]:
    """For each hit, whether it has a raise. Damage is rolled in this order: raises first."""
    return sorted((it > 1 for each in rolls for it in each.degrees if it), reverse=True)
