"""What an action answers with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.embeds.card import Card, File


class Button(NamedTuple):
    label: str
    custom_id: str  # a kind, then its arguments, with colons between


class Board(NamedTuple):
    """What a channel's tracker message is to show. With no card, it only loses its buttons."""

    message: int
    card: Card | None = None
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class Reply:
    card: Card | None = None
    text: str = ""  # plain; a refusal has only this
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    private: bool = False
    notice: str = ""  # tells the table of a change whose reply is private
    is_tracker: bool = False
    board: Board | None = None
    # For a press: either the reply replaces the pressed message, or that keeps these buttons.
    in_place: bool = False
    buttons_left: Sequence[Button] | None = None


@dataclass(frozen=True)
class Later:
    """A reply that takes real work, to be made outside the transaction and off the event loop."""

    make: Callable[[], Reply]
