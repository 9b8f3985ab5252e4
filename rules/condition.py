"""How someone is doing: wounds, Fatigue, and whatever lasts a turn or a scene."""

from dataclasses import dataclass, replace
from typing import Literal

from rules import limits
from rules.damage import Harm
from rules.dice import Modifier, modifiers
from rules.names import check_name
from rules.text import counted

MOST_WOUNDS = 3
MOST_FATIGUE = 2

# Distracted and Vulnerable end with the next turn, so they are "ending" once it has begun.
Lingering = Literal["no", "yes", "ending"]
Duration = Literal["permanent", "until healed", "for a day"]


@dataclass(frozen=True)
class Injury:
    name: str
    lasts: Duration

    def __post_init__(self) -> None:
        check_name(self.name)

    def __str__(self) -> str:
        return f"{self.name} ({self.lasts})"


@dataclass(frozen=True)
class Condition:
    wounds: int = 0  # may pass the third, so that Soak can count back
    fatigue: int = 0
    shaken: bool = False
    injuries: tuple[Injury, ...] = ()
    must_roll: bool = False  # for Incapacitation
    fate: Literal["", "bleeding out", "dead"] = ""
    distracted: Lingering = "no"
    vulnerable: Lingering = "no"
    defending: bool = False
    wild_attack: bool = False
    full_defense: int = 0
    on_hold: bool = False
    parry_bonus: int = 0
    toughness_bonus: int = 0

    def __post_init__(self) -> None:
        limits.within("The number of wounds", self.wounds, 0)
        limits.within("Fatigue", self.fatigue, 0, MOST_FATIGUE + 1)
        limits.at_most(limits.SHEET_ENTRIES, "injuries", len(self.injuries))
        for amount in (self.full_defense, self.parry_bonus, self.toughness_bonus):
            limits.within("A bonus", amount)

    def is_out(self, wild_card: bool) -> bool:
        return self.wounds > (MOST_WOUNDS if wild_card else 0) or self.fatigue > MOST_FATIGUE

    @property
    def wound_level(self) -> int:
        return min(self.wounds, MOST_WOUNDS)

    @property
    def penalties(self) -> tuple[Modifier, ...]:
        return modifiers(
            (-self.wound_level, counted(self.wound_level, "wound")),
            (-self.fatigue, "Fatigue"),
            (0 if self.distracted == "no" else -2, "Distracted"),
        )

    def with_shaken(self, shaken: bool) -> "Condition":
        return replace(self, shaken=shaken, on_hold=self.on_hold and not shaken)

    def with_wounds(self, wounds: int, wild_card: bool) -> "Condition":
        down = wild_card and wounds > MOST_WOUNDS
        must_roll = down and self.fate != "dead" and (self.must_roll or wounds > self.wounds)
        fate = self.fate if down else ""
        injuries = tuple(i for i in self.injuries if wounds or i.lasts != "until healed")
        return replace(self, wounds=wounds, must_roll=must_roll, fate=fate, injuries=injuries)

    def harmed(self, harm: Harm, wild_card: bool) -> "Condition":
        if not harm.penetrated:
            return self
        wounds = min(self.wounds + harm.wounds, limits.NUMBER)
        return self.with_shaken(True).with_wounds(wounds, wild_card)

    def turn_begun(self) -> "Condition":
        return replace(
            self,
            distracted="no" if self.distracted == "no" else "ending",
            vulnerable="no" if self.vulnerable == "no" else "ending",
            defending=False,
            wild_attack=False,
            full_defense=0,
        )

    def turn_ended(self) -> "Condition":
        return replace(
            self,
            distracted="yes" if self.distracted == "yes" else "no",
            vulnerable="yes" if self.vulnerable == "yes" else "no",
        )

    def scene_ended(self) -> "Condition":
        return Condition().as_hurt_as(self)

    def as_hurt_as(self, other: "Condition") -> "Condition":
        """With the other's harm, and its own effects of turn and scene."""
        lasting = ("wounds", "fatigue", "shaken", "injuries", "must_roll", "fate")
        return replace(self, **{name: getattr(other, name) for name in lasting})
