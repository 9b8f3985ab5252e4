"""What all trait rolls share: a Benny rerolls them, and settles again whatever they changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot import access
from bot.actions.plays import BENNY, Play, too_late
from bot.actions.saving import save_condition
from bot.embeds.card import Card
from bot.embeds.status import now_line
from bot.embeds.traits import losing_lines, trait_card
from bot.table import Table
from rules.condition import Condition
from rules.traits import TraitRoll, roll_trait, standing


@dataclass(frozen=True, kw_only=True)
class TraitPlay(Play):
    rolls: tuple[TraitRoll, ...]  # more than one only when a group attacks
    notes: tuple[str, ...] = ()

    @property
    def roll(self) -> TraitRoll:
        return self.rolls[0]

    def card(self) -> Card:
        author = self.roller.author(self.roll.trait.name or "trait roll")
        return trait_card(self.roll, author, self.notes)

    def buttons(self) -> Sequence[str]:
        return [] if any(roll.final for roll in self.rolls) else [BENNY]

    def settled(self, table: Table) -> Self:
        """Makes whatever change the roll decides."""
        return self

    def rerolled(self, table: Table) -> tuple[Self, list[str]]:
        reroll = tuple(roll_trait(roll.trait, table.chance) for roll in self.rolls)
        if standing(self.rolls, reroll) is reroll:
            return replace(self, rolls=reroll).settled(table), []
        return self, [line for roll in reroll for line in losing_lines(roll)]


@dataclass(frozen=True, kw_only=True)
class ConditionPlay(TraitPlay):
    """A roll that changes its roller's condition, unless `before` is None."""

    before: Condition | None
    after: Condition | None = None
    wild_card: bool = True

    def outcome(self, before: Condition) -> Condition:
        raise NotImplementedError

    def starting_from(self, now: Condition) -> Condition:
        """The condition without what an earlier attempt did to it."""
        return now.as_hurt_as(self.before or now)

    @property
    def state_lines(self) -> list[str]:
        return [now_line(self.roller.name, self.after, self.wild_card)] if self.after else []

    def check_open(self, table: Table) -> None:
        now = access.load(table, self.roller.who).condition
        if self.after and now.as_hurt_as(self.after) != now:
            raise too_late(self.roller.name)

    def settled(self, table: Table) -> Self:
        if not self.before:
            return self
        character = access.load(table, self.roller.who)
        after = self.outcome(self.starting_from(character.condition))
        save_condition(table, character, after)
        play = replace(self, after=after, wild_card=character.sheet.wild_card)
        card = play.card()
        table.record(f"{card.author}: {card.title}", dice=True)
        return play
