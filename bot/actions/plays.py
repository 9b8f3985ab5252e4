"""Rolls with buttons. A play is stored with all that a press needs, so it outlives a restart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import ClassVar, NamedTuple, Self

from bot import access
from bot.actions.saving import pay_benny
from bot.embeds.card import Card
from bot.embeds.working import byline
from bot.reply import Button, Reply
from bot.table import Table
from rules.characters import Character, Who
from rules.errors import Refusal
from storage.documents import from_json, to_json
from storage.rolls import StoredRoll

BENNY, DAMAGE, SOAK, INCAPACITATION = "Benny", "Damage", "Soak", "Incapacitation"
# A Discord id holds its time in milliseconds, above its lowest 22 bits.
_LIFETIME_IN_IDS = timedelta(days=8) // timedelta(milliseconds=1) << 22


class Ticket(NamedTuple):
    """What a button's id names. Once the attempt has moved on, the button is stale."""

    roll: int
    attempt: int = 0

    @property
    def next(self) -> "Ticket":
        return Ticket(self.roll, self.attempt + 1)


@dataclass(frozen=True)
class Roller:
    who: Who
    user: int
    name: str
    label: str = ""
    private: bool = False

    @staticmethod
    def of(table: Table, character: Character, label: str = "") -> "Roller":
        return Roller(character.who, table.caller.user, character.name, label, table.private)

    def author(self, what: str) -> str:
        return byline(self.name, what, self.label)

    def character(self, table: Table) -> Character:
        """As it is now, provided that whoever pressed may act for it."""
        if self.who == Who() and not (table.is_gm or table.caller.user == self.user):
            raise Refusal(f"That button belongs to {self.name}, and to the GM.")
        return access.require_owner(table, access.load(table, self.who))


@dataclass(frozen=True, kw_only=True)
class Play:
    roller: Roller
    kinds: ClassVar[dict[str, type["Play"]]] = {}

    def __init_subclass__(cls) -> None:
        Play.kinds[cls.__name__] = cls

    def card(self) -> Card:
        raise NotImplementedError

    def buttons(self) -> Sequence[str]:
        raise NotImplementedError

    def pressed(self, table: Table, button: str, ticket: Ticket) -> Reply:
        """Any button but Benny."""
        raise NotImplementedError

    def check_open(self, table: Table) -> None:
        """Refuses a Benny if what the roll changed has changed since."""

    def rerolled(self, table: Table) -> tuple[Self, list[str]]:
        """The play as it stands after a Benny, and the working of a reroll that was no better."""
        raise NotImplementedError


def too_late(what: str) -> Refusal:
    return Refusal(f"{what} has changed since that roll, so it is too late for a Benny.")


def keep(table: Table, play: Play, ticket: Ticket) -> list[Button]:
    """Stores the play, and gives its buttons."""
    data = to_json(type(play), play)
    table.campaign.rolls.put(ticket.roll, StoredRoll(type(play).__name__, data, ticket.attempt))
    return [Button(it, f"roll:{ticket.roll}:{ticket.attempt}:{it}") for it in play.buttons()]


def show(table: Table, play: Play) -> Reply:
    """The reply for a new play. One with no buttons is not stored."""
    if not play.buttons():
        return Reply(play.card())
    event, rolls = table.caller.visit.event, table.campaign.rolls
    rolls.know_absent([event])
    buttons = keep(table, play, Ticket(event))
    rolls.forget_before(event - _LIFETIME_IN_IDS)
    return Reply(play.card(), buttons=buttons)


def press(table: Table, roll: str, attempt: str, button: str) -> Reply:
    ticket = Ticket(int(roll), int(attempt))
    stored = table.campaign.rolls.get(ticket.roll)
    if not stored or table.caller.visit.event - ticket.roll > _LIFETIME_IN_IDS:
        raise Refusal("That button has expired, or its roll was undone. Send the command again.")
    play: Play = from_json(Play.kinds[stored.kind], stored.data)
    if stored.attempt != ticket.attempt or button not in play.buttons():
        raise Refusal("That button has been used already. The latest reply has any that are left.")
    table.keep_private(play.roller.private and table.is_gm)
    if button != BENNY:
        reply = play.pressed(table, button, ticket)
        return replace(reply, private=reply.private or (play.roller.private and not table.entry))
    reply = _benny(table, play, ticket)
    if play.roller.private and table.entry and not table.private:
        reply = replace(reply, notice=f"{table.entry.sentence}.")
    return replace(reply, private=play.roller.private)


def _benny(table: Table, play: Play, ticket: Ticket) -> Reply:
    character = play.roller.character(table)
    play.check_open(table)
    left = pay_benny(table, character)
    play, discarded = play.rerolled(table)
    heading = "The reroll is no better, so this stands." if discarded else "This is the reroll."
    note = [f"**Benny spent.** {left} {heading}"]
    card = play.card()
    lines = [*card.lines, "", *note, *discarded]
    card = replace(card, lines=lines, summary=card.summary and [*note, *card.summary])
    return Reply(card, buttons=keep(table, play, ticket.next), buttons_left=())
