"""Trait rolls."""

from collections.abc import Sequence

from bot.embeds.card import BAD, GOOD, WARNING, Card, safe
from bot.embeds.working import die_line, makes, modifier_lines
from rules.dice import TARGET, Die, modifiers
from rules.text import counted
from rules.traits import Trait, TraitRoll, verdict


def trait_title(roll: TraitRoll) -> str:
    if len(roll.dice) == 1:
        return (
            f"Total {roll.total}: {'critical failure' if roll.critical else verdict(roll.degree)}"
        )
    successes = counted(sum(degree > 0 for degree in roll.degrees), "success", "successes")
    return f"{len(roll.dice)} dice: {'critical failure' if roll.critical else successes}"


def trait_lines(roll: TraitRoll, success: str = "success", failure: str = "failure") -> list[str]:
    trait, replaced = roll.trait, roll.replaced
    name = f"{trait.name} {Die(trait.die.sides)}".strip()
    lines = [die_line(name, die, dropped=at == replaced) for at, die in enumerate(roll.dice)]
    if roll.wild:
        lines.append(die_line(f"Wild Die d{roll.wild.sides}", roll.wild, dropped=replaced is None))
    if roll.confirming:
        lines.append(die_line("After a 1, an Extra's d6", roll.confirming))
    lines += _modifier_lines(trait)
    if len(roll.dice) > 1:
        pairs = zip(roll.totals, roll.degrees, strict=True)
        lines += [f"**Total {total}: {verdict(it, success, failure)}**" for total, it in pairs]
    if roll.critical:
        lines.append("**Critical failure**, whatever the modifiers")
    return lines


def losing_lines(reroll: TraitRoll) -> list[str]:
    """A reroll that did not stand has no title to give its total."""
    return [*trait_lines(reroll), *([makes(reroll.total)] if len(reroll.dice) == 1 else [])]


def request_lines(trait: Trait) -> list[str]:
    """What would be rolled."""
    dice = f"{safe(trait.name)} {trait.count if trait.count > 1 else ''}d{trait.die.sides}".strip()
    wild = f" and Wild Die d{trait.wild}" if trait.wild else ""
    return [f"{dice}{wild}, against {trait.target}", *_modifier_lines(trait)]


def _modifier_lines(trait: Trait) -> list[str]:
    return modifier_lines(modifiers((trait.die.plus, f"bonus of {trait.die}"), *trait.modifiers))


def colour(roll: TraitRoll) -> int:
    return BAD if roll.critical else GOOD if roll.degree else WARNING


def trait_card(roll: TraitRoll, author: str, notes: Sequence[str] = ()) -> Card:
    target = [f"Against {roll.trait.target}"] if roll.trait.target != TARGET else []
    lines = [*trait_lines(roll), *target, *notes]
    totals = ["Totals: " + ", ".join(map(str, roll.totals))]
    return Card(trait_title(roll), lines, author, colour(roll), totals)
