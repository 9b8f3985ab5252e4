"""Ablation checks, and the work of mending armor."""

from collections.abc import Sequence

from bot.embeds.card import BAD, GOOD, WARNING, Card, bold, heading
from bot.embeds.items import armor_state
from bot.embeds.traits import colour, trait_lines
from bot.embeds.working import die_line, modifier_lines
from rules.ablation import Ablation
from rules.repair import Job
from rules.text import counted
from rules.traits import TraitRoll


def ablation_title(result: Ablation) -> str:
    return f"Total {result.total}: {result.wear}"


def ablation_lines(result: Ablation) -> list[str]:
    loss = counted(result.points_lost, "point") if result.points_lost else "no points"
    return [
        die_line("Ablation d6", result.die),
        *modifier_lines(result.check.modifiers),
        f"Loses {loss}: {armor_state(result.after)}",
    ]


def ablation_card(result: Ablation, author: str, notes: Sequence[str] = ()) -> Card:
    shade = BAD if result.after.wrecked else WARNING if result.points_lost else GOOD
    lines = [*ablation_lines(result), *(["", *notes] if notes else [])]
    return Card(ablation_title(result), lines, author, shade)


def closing_card(results: list[tuple[str, Ablation]], note: str) -> Card:
    """The report at a scene's end. Each result comes with the name of the armor's owner."""
    lines, summary = [], []
    for owner, result in results:
        piece = heading(f"{owner}, {result.check.armor.name}")
        lines += [piece, bold(ablation_title(result)), *ablation_lines(result), ""]
        armor = result.after
        summary.append(f"{piece} {ablation_title(result)}, {armor.current}/{armor.value}")
    damaged = sum(result.points_lost > 0 for _, result in results)
    tally = f": {counted(len(results), 'piece')} checked, {damaged} damaged" if results else ""
    return Card(f"Scene over{tally}", [*lines, note], summary=summary)


def job_card(job: Job, roll: TraitRoll, author: str) -> Card:
    degree = roll.degree
    halvings = job.halvings(degree)
    faster = f", halved for {'a raise' if halvings == 1 else f'each of {halvings} raises'}"
    lines = [
        *trait_lines(roll),
        "",
        armor_state(job.after(degree)),
        f"Takes {duration(job.minutes(degree))} for {counted(job.points, 'point')}"
        f"{faster if halvings else ''}. Needs materials.",
    ]
    return Card(f"Total {roll.total}: {job.outcome(degree)}", lines, author, colour(roll))


def duration(minutes: int) -> str:
    amounts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(counted(amount, unit) for amount, unit in amounts if amount)
