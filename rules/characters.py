"""Sheets, and a character as it stands at the table."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules import limits
from rules.condition import Condition
from rules.dice import Die, Modifier, modifiers
from rules.items import STARTER_WEAPONS, Armor, Item, Weapon
from rules.names import Names, by_name, check_name, fold

STARTING_BENNIES = 3
JOKER_BONUS = 2


@dataclass(frozen=True, kw_only=True)
class Sheet:
    id: int = 0  # 0 until it is stored
    name: str
    owner: int | None = None  # a user's id; None for the GM's characters
    wild_card: bool = True
    placeholder: bool = False  # made by a user's first change; their first character takes it over
    traits: dict[str, Die] = field(default_factory=dict)
    size: int = 0
    edges: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    parry_adjustment: int = 0
    toughness_adjustment: int = 0
    armor_adjustment: int = 0
    bennies: int = STARTING_BENNIES
    routine_maintenance: bool = False
    wielding: str = ""  # a shared or starter weapon, while none of its own is equipped
    condition: Condition = field(default_factory=Condition)

    def __post_init__(self) -> None:
        check_name(self.name)
        entries = len(self.traits) + len(self.edges) + len(self.notes)
        limits.at_most(limits.SHEET_ENTRIES, "traits, Edges and notes on a sheet", entries)
        limits.within("The number of Bennies", self.bennies, 0)
        for amount in (
            self.size,
            self.parry_adjustment,
            self.toughness_adjustment,
            self.armor_adjustment,
        ):
            limits.within("Size, Parry or Toughness", amount)
        for name in self.traits:
            check_name(name)
        for text in (*self.edges, *self.notes, self.wielding):
            limits.at_most(limits.SHEET_NOTE, "characters in a note", len(text))

    @property
    def npc(self) -> bool:
        return self.owner is None

    def has_edge(self, name: str) -> bool:
        return any(fold(edge.partition("(")[0]) == fold(name) for edge in self.edges)


class Who(NamedTuple):
    """Finds a character again: by its sheet, its figure in a scene, or both."""

    sheet: int = 0
    figure: int = 0


@dataclass(frozen=True)
class Character:
    """A sheet and its items. Each figure of a group of Extras has its own name and condition."""

    sheet: Sheet
    name: str
    condition: Condition
    items: tuple[Item, ...] = ()
    shared_weapons: tuple[Weapon, ...] = ()
    figure: int = 0
    joker: bool = False

    @staticmethod
    def of(sheet: Sheet, items: tuple[Item, ...] = ()) -> "Character":
        return Character(sheet, sheet.name, sheet.condition, items)

    @property
    def who(self) -> Who:
        return Who(self.sheet.id, self.figure)

    @property
    def is_out(self) -> bool:
        return self.condition.is_out(self.sheet.wild_card)

    @property
    def armor(self) -> list[Armor]:
        return [item for item in self.items if isinstance(item, Armor)]

    @property
    def weapons(self) -> list[Weapon]:
        return [item for item in self.items if isinstance(item, Weapon)]

    @property
    def strength(self) -> Die | None:
        return self.sheet.traits.get("Strength")

    @property
    def wielded(self) -> Weapon | None:
        common = (*self.shared_weapons, *STARTER_WEAPONS)
        borrowed = (weapon for weapon in common if weapon.name == self.sheet.wielding)
        return next((weapon for weapon in self.weapons if weapon.equipped), next(borrowed, None))

    @property
    def visibly_worn(self) -> list[str]:
        return [item.name for item in self.items if item.worn and item.equipped]

    @property
    def damage_modifiers(self) -> tuple[Modifier, ...]:
        return modifiers((JOKER_BONUS if self.joker else 0, "Joker"))

    @property
    def trait_modifiers(self) -> tuple[Modifier, ...]:
        return self.condition.penalties + self.damage_modifiers

    def weapon_names(self) -> Names[Weapon]:
        lists = map(by_name, (self.weapons, self.shared_weapons, STARTER_WEAPONS))
        return Names("weapon", *lists, hint="/weapon add adds one, and a target goes after vs:.")
