"""Damage rolls, and what they did."""

from collections.abc import Sequence
from itertools import groupby

from bot.embeds.card import BAD, PLAIN, WARNING, Card, bold, safe
from bot.embeds.status import now_line
from bot.embeds.working import capital, die_line, modifier_lines
from rules.damage import Harm
from rules.dice import Die
from rules.melee import Blow, DamageRoll
from rules.strike import Strike, Target
from rules.text import counted, listed


def damage_title(total: int, harm: Harm | None) -> str:
    return f"{total} damage: {harm}" if harm else f"{total} damage"


def cap_lines(harm: Harm | None) -> list[str]:
    if harm and harm.uncapped > harm.wounds:
        return [f"{counted(harm.uncapped, 'wound')}, capped at {harm.wounds}"]
    return []


def dice_lines(roll: DamageRoll) -> list[str]:
    """Like dice share a line."""
    lines = []
    pairs = zip(roll.blow.parts, roll.dice, strict=True)
    for (name, sides), like in groupby(pairs, lambda pair: (pair[0].name, pair[0].die.sides)):
        parts, dice = zip(*like, strict=True)
        plus = sum(part.die.plus for part in parts)
        pool = f"{len(dice) if len(dice) > 1 else ''}{Die(sides)}{f'{plus:+}' if plus else ''}"
        lines.append(die_line(f"{capital(name)} {pool}", *dice, plus=plus))
    return [*lines, *modifier_lines(roll.blow.modifiers)]


def blow_lines(blow: Blow) -> list[str]:
    """What would be rolled."""
    dice = " + ".join(f"{safe(part.name)} {part.die}" for part in blow.parts)
    return [capital(dice), *modifier_lines(blow.modifiers), *_weakness_lines(blow)]


def _weakness_lines(blow: Blow) -> list[str]:
    return [f"The wielder is **too weak**, and loses {listed(blow.lost)}."] if blow.lost else []


def damage_card(strikes: Sequence[Strike], author: str, notes: Sequence[str]) -> Card:
    first = strikes[0]
    notes = [*_weakness_lines(first.roll.blow), *notes]
    harms = [strike.harm for strike in strikes if strike.harm and strike.harm.penetrated]
    colour = BAD if any(harm.wounds for harm in harms) else WARNING if harms else PLAIN
    if len(strikes) == 1:
        lines = [*_strike_lines(first), *notes]
        return Card(damage_title(first.roll.total, first.harm), lines, author, colour)
    lines, summary = [], []
    for strike in strikes:
        name = strike.target.name or "Target"
        summary.append(bold(f"{name}, {damage_title(strike.roll.total, strike.harm)}"))
        lines += [summary[-1], *_strike_lines(strike), ""]
    title = f"{len(strikes)} targets: {len(harms)} hurt"
    return Card(title, [*lines, *notes], author, colour, summary)


def _strike_lines(strike: Strike) -> list[str]:
    target = strike.target
    lines = [
        *dice_lines(strike.roll),
        *against_lines(target, strike.roll.blow),
        *cap_lines(strike.harm),
    ]
    if strike.after:
        lines.append(now_line(target.name, strike.after, target.wild_card))
        if strike.before and strike.before.on_hold and not strike.after.on_hold:
            lines.append("Being Shaken ends Hold.")
    elif target.who:
        lines.append(f"Only shown: {bold(target.name)} is in no scene with you.")
    return lines


def against_lines(target: Target, blow: Blow) -> list[str]:
    resistance = target.resistance
    facts = [f"AP {blow.ap}"] if blow.ap else []
    if resistance and not target.hidden:
        needed, toughness = resistance.needed(blow.ap), resistance.toughness
        pierced = f", {needed} after AP {blow.ap}" if blow.ap else ""
        facts = [f"Against Toughness {toughness}{pierced}"]
        facts += ["no Vigor on the sheet, so d4"] if target.vigor_assumed else []
        facts += ["already Shaken"] if resistance.shaken else []
    facts += [f"on the {blow.place}"] if blow.place != "torso" else []
    facts += ["blast"] if blow.blast else []
    return [capital(" · ".join(facts))] if facts else []
