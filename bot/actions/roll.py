"""/roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot import access
from bot.actions.plays import Roller, show
from bot.actions.trait_plays import TraitPlay
from bot.embeds.card import Card
from bot.embeds.notation import notation_card
from bot.lines.syntax import ROLL
from bot.reply import Reply
from bot.table import Table
from rules.notation.parser import parse
from rules.notation.roller import Outcome, roll_line
from rules.notation.tree import Repeat, Statement
from rules.traits import TraitRoll


@dataclass(frozen=True, kw_only=True)
class NotationPlay(TraitPlay):
    """A line with one trait roll in it. A Benny rerolls those dice, and all the rest stands."""

    outcomes: Sequence[Outcome]

    def card(self) -> Card:
        outcomes = [self._rerolled(it) if it.trait else it for it in self.outcomes]
        return notation_card(outcomes, self.roller.author(""))

    def _rerolled(self, outcome: Outcome) -> Outcome:
        working = [self.roll if isinstance(it, TraitRoll) else it for it in outcome.working]
        return outcome._replace(working=working, total=self.roll.total, trait=self.roll)


def read_roll(table: Table, typed: str) -> tuple[Roller, tuple[Statement, ...]]:
    line, character = access.read(table, typed, ROLL)
    statements = parse(line.free_text())
    return Roller.of(table, character, line.label), statements


def roll(table: Table, typed: str) -> Reply:
    roller, statements = read_roll(table, typed)
    if _has_trait_roll(statements):
        table.will_store()
    outcomes = roll_line(statements, table.settings, table.chance)
    traits = tuple(outcome.trait for outcome in outcomes if outcome.trait)
    if len(traits) != 1:
        return Reply(notation_card(outcomes, roller.author("")))
    return show(table, NotationPlay(roller=roller, rolls=traits, outcomes=outcomes))


def _has_trait_roll(statements: tuple[Statement, ...]) -> bool:
    return any(
        _has_trait_roll(it.statements) if isinstance(it, Repeat) else it.trait for it in statements
    )
