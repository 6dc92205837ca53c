"""Cards, and the two ways a foundation runs."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.errors import Phrase

RANKS = "A23456789TJQK"
SUITS = "SHDC"
ACE = 1
KING = 13

SUIT_NAMES = {"S": Phrase("spades"), "H": Phrase("hearts"), "D": Phrase("diamonds"), "C": Phrase("clubs")}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_RANK_NAMES = {1: Phrase("Ace"), 11: Phrase("Jack"), 12: Phrase("Queen"), 13: Phrase("King")}


def rank_label(rank: int) -> str:
    """The rank as a card shows it: "A", "10", "K"."""
    return "10" if rank == 10 else RANKS[rank - 1]


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def code(self) -> str:
        """In notation: "TH"."""
        return RANKS[self.rank - 1] + self.suit

    @property
    def label(self) -> str:
        """For the eye: "10♥"."""
        return rank_label(self.rank) + SUIT_SYMBOLS[self.suit]

    @property
    def name(self) -> str:
        """For the ear: "10 of hearts"."""
        rank = _RANK_NAMES.get(self.rank, self.rank)
        # Translators: A card's name, such as "Queen of hearts" or "7 of spades".
        return Phrase("%(rank)s of %(suit)s", rank=rank, suit=SUIT_NAMES[self.suit])


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
CARDS = {card.code: card for card in DECK}


class Direction(StrEnum):
    UP = "+"
    DOWN = "-"

    @property
    def step(self) -> int:
        return 1 if self is Direction.UP else -1

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def first_rank(self) -> int:
        return ACE if self is Direction.UP else KING

    @property
    def opposite(self) -> "Direction":
        return Direction.DOWN if self is Direction.UP else Direction.UP
