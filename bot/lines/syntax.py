"""The words that each play command takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules import limits
from rules.names import fold

ANY = (-limits.NUMBER, limits.NUMBER)
WHOLE = (0, limits.NUMBER)
POOL = (1, limits.POOL)

SYNONYMS = {
    "as": ("character",),
    "blast": ("burst",),
    "low": ("low quality",),
    "exceptional": ("exceptional quality",),
    "wild attack": ("wild",),
    "drop": ("the drop",),
    "armor": ("armour",),
}


@dataclass(frozen=True)
class Syntax:
    example: str
    subject: str = ""  # the key that the subject may have, as in armor:vest
    flags: tuple[str, ...] = ()
    numbers: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # with their ranges
    keys: tuple[str, ...] = ()  # whose value is a name
    dice: int = 0  # how many it takes
    formula: bool = False  # whether it takes str+d6
    number: bool = False  # whether it takes a number on its own
    modifiers: bool = True

    @property
    def all_flags(self) -> tuple[str, ...]:
        return (*self.flags, "private")

    @property
    def all_keys(self) -> tuple[str, ...]:
        return (*self.keys, "as")

    @cached_property
    def keywords(self) -> dict[str, str]:
        """Every spelling of a flag or a number's key, and what it stands for."""
        return {it: word for word in (*self.all_flags, *self.numbers) for it in spellings(word)}

    @cached_property
    def keyword_pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self.keywords, key=len, reverse=True)
        return re.compile("|".join(it.replace(" ", r"[\s-]*") for it in longest_first), re.I)

    def keyword(self, typed: str) -> str | None:
        return next((word for it, word in self.keywords.items() if fold(it) == fold(typed)), None)


def spellings(word: str) -> tuple[str, ...]:
    return (word, *SYNONYMS.get(word, ()))


MELEE = Syntax(
    "/melee d10 warclub raise",
    subject="weapon",
    flags=("raise", "shaken"),
    numbers={"ap": WHOLE},
    keys=("vs", "at"),
    dice=2,
    formula=True,
)
DAMAGE = replace(
    MELEE,
    example="/damage 2d6+1 raise vs:8(2)",
    flags=("raise", "shaken", "blast"),
    dice=limits.POOL,
    number=True,
)
ABLATE = Syntax(
    "/ablate armor:vest wounded:2 blast",
    subject="armor",
    flags=("wounded", "blast", "unpenetrated", "exceptional", "low", "worn", "unmaintained"),
    numbers={"wounded": (0, limits.WOUNDING_ATTACKS), "value": (1, limits.ARMOR_VALUE)},
)
MAINTAIN = Syntax("/maintain vest", subject="armor", flags=("routine",), modifiers=False)
RESTORE = Syntax("/restore vest d8", subject="armor", flags=("extra",), keys=("for",), dice=1)
REPAIR = replace(RESTORE, example="/repair vest d8", numbers={"points": (1, limits.ARMOR_VALUE)})
MALFUNCTION = Syntax(
    "/malfunction radio worn",
    subject="item",
    flags=("breakage", "worn"),
    keys=("severity",),
    dice=1,
)
FULL_DEFENSE = Syntax("/fulldefense d8 parry:6", flags=("extra",), numbers={"parry": WHOLE}, dice=1)
TRAIT = Syntax(
    "/trait d8 +2 tn:6",
    subject="trait",
    flags=("extra", "unskilled"),
    numbers={"tn": WHOLE, "rof": POOL},
    keys=("wild",),
    dice=1,
)
ROLL = Syntax("/roll s8+2", modifiers=False)
ATTACK = Syntax(
    "/attack d8 dagger vs:5",
    subject="weapon",
    flags=("extra", "wild attack", "drop"),
    numbers={"count": POOL, "gang": WHOLE, "rof": POOL},
    keys=("vs", "at", "range"),
    dice=2,
)
STATUS = Syntax(
    "/status shaken wounds:1",
    flags=("shaken", "distracted", "vulnerable", "defending"),
    numbers={"wounds": (-50, 50), "fatigue": (-3, 3), "parry": ANY, "toughness": ANY},
    keys=("heal",),
    modifiers=False,
)
SOAK = Syntax("/soak d8 wounds:2", numbers={"wounds": (1, limits.NUMBER)}, dice=1)
UNSHAKE = Syntax("/unshake d6", flags=("benny",), dice=1)
CARD = Syntax("/card 3", number=True, modifiers=False)
