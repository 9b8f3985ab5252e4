"""The action deck. A card is a code such as KS, 10H or JK."""

from collections import Counter
from dataclasses import dataclass

from rules.characters import Sheet
from rules.dice import Chance

JOKER = "JK"
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
LOWEST_FIRST = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER, JOKER)
CARD_EDGES = ("Level Headed", "Improved Level Headed", "Quick", "Hesitant")

worth = LOWEST_FIRST.index
_TOO_SLOW_FOR_QUICK = worth("5S")


def card_name(card: str) -> str:
    return "Joker" if card == JOKER else card[:-1] + SUITS[card[-1]]


@dataclass(frozen=True)
class Deck:
    """The cards that are left. They have no order: each draw picks one by chance."""

    cards: tuple[str, ...] = LOWEST_FIRST
    joker_dealt: bool = False  # in this round


class Dealer:
    """Draws from a deck, and reshuffles it only when the rules say."""

    def __init__(self, deck: Deck, chance: Chance, in_play: tuple[str, ...] = ()) -> None:
        self._cards = list(deck.cards)
        self._joker_dealt = deck.joker_dealt
        self._in_play = list(in_play)
        self._chance = chance
        self.reshuffled = False

    @property
    def deck(self) -> Deck:
        return Deck(tuple(self._cards), self._joker_dealt)

    def end_round(self) -> None:
        self._in_play = []
        if self._joker_dealt:
            self._joker_dealt = False
            self._reshuffle()

    def draw(self) -> str:
        if not self._cards:
            self._reshuffle()
        card = self._chance.card(self._cards)
        if card in self._cards:  # a stacked deck may name one that is gone
            self._cards.remove(card)
        self._in_play.append(card)
        return card

    def deal(self, sheet: Sheet | None = None) -> tuple[str, tuple[str, ...]]:
        """An initiative card, with the sheet's Edges applied, and the cards passed over."""

        def has(edge: str) -> bool:
            return sheet is not None and sheet.has_edge(edge)

        best_of = 3 if has("Improved Level Headed") else 2 if has("Level Headed") else 1
        hesitant = has("Hesitant") and best_of == 1
        drawn = [self.draw() for _ in range(2 if hesitant else best_of)]
        card = min(drawn, key=worth) if hesitant and JOKER not in drawn else max(drawn, key=worth)
        while has("Quick") and worth(card) <= _TOO_SLOW_FOR_QUICK:
            drawn.append(card := self.draw())
        self._joker_dealt |= card == JOKER
        drawn.remove(card)
        return card, tuple(drawn)

    def _reshuffle(self) -> None:
        """Cards on the table stay out of it, unless they are all there is."""
        self._cards = list((Counter(LOWEST_FIRST) - Counter(self._in_play)).elements())
        if not self._cards:
            self._cards, self._in_play = list(LOWEST_FIRST), []
        self.reshuffled = True
