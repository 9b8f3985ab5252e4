"""Attacks, and the rolls that follow a hit."""

from collections.abc import Sequence

from bot.embeds.card import GOOD, WARNING, Card, bold, safe
from bot.embeds.traits import colour, trait_lines
from bot.embeds.working import chain
from rules.attack import hits
from rules.combat import InjuryRoll
from rules.condition import Condition
from rules.text import counted
from rules.traits import TraitRoll, verdict


def attack_card(
    rolls: tuple[TraitRoll, ...], names: Sequence[str], author: str, notes: Sequence[str]
) -> Card:
    if len(rolls) == 1:
        [only] = rolls
        title, lines, shade = _attack_title(only), trait_lines(only, "hit", "miss"), colour(only)
    else:
        title, lines, shade = _hit_count(rolls), [], GOOD if hits(rolls) else WARNING
        for name, roll in zip(names, rolls, strict=True):
            lines += [bold(f"{name}, {_attack_title(roll)}"), *trait_lines(roll, "hit", "miss"), ""]
    totals = "Totals: " + ", ".join(str(total) for roll in rolls for total in roll.totals)
    return Card(title, [*lines, *notes], author, shade, [*notes, totals])


def _hit_count(rolls: tuple[TraitRoll, ...]) -> str:
    return f"{sum(len(roll.dice) for roll in rolls)} attacks: {counted(len(hits(rolls)), 'hit')}"


def _attack_title(roll: TraitRoll) -> str:
    critical = ", critical failure" if roll.critical else ""
    if len(roll.dice) > 1:
        return _hit_count((roll,)) + critical
    return f"Total {roll.total}: {verdict(roll.degree, 'hit', 'miss')}{critical}"


def roll_card(roll: TraitRoll, outcome: str, author: str, notes: Sequence[str] = ()) -> Card:
    """A trait roll whose outcome has words of its own."""
    return Card(
        f"Total {roll.total}: {outcome}", [*trait_lines(roll), *notes], author, colour(roll)
    )


def recovery(spirit: TraitRoll) -> str:
    return "recovered" if spirit.degree else "still Shaken"


def group_recovery_card(names: list[str], rolls: list[TraitRoll], author: str) -> Card:
    lines, summary = [], []
    for name, roll in zip(names, rolls, strict=True):
        summary.append(bold(f"{name}, Total {roll.total}: {recovery(roll)}"))
        lines += [summary[-1], *trait_lines(roll)]
    title = f"{sum(roll.degree > 0 for roll in rolls)} of {len(rolls)} recovered"
    return Card(title, lines, author, summary=summary)


def incapacitation_card(
    roll: TraitRoll, injury: InjuryRoll | None, after: Condition, author: str
) -> Card:
    if injury is None or after.fate == "dead":
        return roll_card(roll, "dead", author)
    first, second, *detail = map(chain, injury.dice)
    dice = f"Injury 2d6: {first}+{second}" + (f", then d6: {detail[0]}" if detail else "")
    lines = [dice, f"Noted on the sheet: **{safe(str(after.injuries[-1]))}**"]
    return roll_card(roll, f"{verdict(roll.degree)}, {after.fate or 'injured'}", author, lines)
