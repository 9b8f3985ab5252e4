"""Asking before something is destroyed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.actions.plays import Play, Ticket
from bot.embeds.card import Card
from bot.reply import Reply
from bot.table import Table

CANCEL = "Cancel"


@dataclass(frozen=True, kw_only=True)
class Confirmation(Play):
    verb: ClassVar[str]

    def confirmed(self, table: Table) -> Reply:
        """Does it, after checking again that the presser may."""
        raise NotImplementedError

    def buttons(self) -> Sequence[str]:
        return [self.verb, CANCEL]

    def pressed(self, table: Table, button: str, ticket: Ticket) -> Reply:
        table.campaign.rolls.put(ticket.roll, None)
        if button == CANCEL:
            return Reply(Card("Cancelled", ["Nothing was changed."]), in_place=True)
        return replace(self.confirmed(table), buttons_left=())
