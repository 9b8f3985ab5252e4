"""/odds. Each reads its line as the real command does, and then counts instead of rolling."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.actions.armor import read_ablation
from bot.actions.attack import read_attack
from bot.actions.damage import read_damage
from bot.actions.plays import Roller
from bot.actions.repair import read_job
from bot.actions.roll import read_roll
from bot.actions.traits import read_trait
from bot.embeds.armor import duration
from bot.embeds.damage import against_lines, blow_lines
from bot.embeds.odds import odds_card
from bot.embeds.traits import request_lines
from bot.embeds.working import modifier_lines
from bot.lines.syntax import Syntax
from bot.reply import Later, Reply
from bot.table import Table
from rules.odds import questions
from rules.odds.attack import of_attack
from rules.odds.budget import Budget
from rules.odds.notation import of_line
from rules.odds.questions import Odds
from rules.strike import Target
from rules.text import counted


def damage(table: Table, typed: str, syntax: Syntax) -> Later:
    request = read_damage(table, typed, syntax)
    blow = request.blow
    _require_visible(table, request.targets)
    targets = {target.resistance: target for target in reversed(request.targets)}

    def count(budget: Budget) -> list[Odds]:
        total = questions.damage_total(blow)
        return [
            replace(
                questions.of_damage(total, it.resistance, blow.ap, budget),
                heading=it.name or str(it.resistance and it.resistance.toughness),
            )
            for it in reversed(targets.values())
        ]

    against = against_lines(request.targets[0], blow) if len(targets) == 1 else []
    return _later(table, request.roller, [*blow_lines(blow), *against], count)


def trait(table: Table, typed: str) -> Later:
    roller, _, request = read_trait(table, typed)
    return _later(
        table, roller, request_lines(request), lambda it: [questions.of_trait(request, it)]
    )


def ablate(table: Table, typed: str) -> Later:
    request = read_ablation(table, typed)
    notes = ["Ablation d6", *modifier_lines(request.check.modifiers)]
    return _later(
        table, request.roller, notes, lambda it: [questions.of_ablation(request.check, it)]
    )


def job(table: Table, typed: str, syntax: Syntax) -> Later:
    request = read_job(table, typed, syntax)

    def name(degree: int) -> str:
        outcome = f"{request.job.outcome(degree)} in {duration(request.job.minutes(degree))}"
        return f"{outcome}, {counted(degree - 1, 'raise') if degree > 1 else 'success'}"

    notes = request_lines(request.trait)
    return _later(
        table, request.roller, notes, lambda it: [questions.of_trait(request.trait, it, name)]
    )


def roll(table: Table, typed: str) -> Later:
    (roller, statements), settings = read_roll(table, typed), table.settings
    return _later(table, roller, [], lambda budget: of_line(statements, settings, budget))


def attack(table: Table, typed: str) -> Later:
    request = read_attack(table, typed)
    target = request.follow_up.target(table)
    _require_visible(table, [target])
    follow_up, blows = request.follow_up, None
    notes = request_lines(request.traits[0])
    if follow_up.weapon and target.resistance:
        blows = (follow_up.blow(raised=False), follow_up.blow(raised=True))
        notes += ["", *blow_lines(blows[0]), *against_lines(target, blows[0])]
    return _later(
        table,
        request.roller,
        notes,
        lambda it: [of_attack(request.traits, blows, target.resistance, it)],
    )


def _require_visible(table: Table, targets: Sequence[Target]) -> None:
    if any(target.hidden for target in targets):
        table.require_gm("see odds against an NPC who is not in the scene")


def _later(
    table: Table, roller: Roller, notes: list[str], count: Callable[[Budget], list[Odds]]
) -> Later:
    assert table.line
    question = table.line.as_command()
    return Later(lambda: Reply(odds_card(question, count(Budget()), roller.author(""), notes)))
