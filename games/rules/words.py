"""Moves as players read them."""

from games.rules.cards import Card, Direction
from games.rules.errors import Phrase
from games.rules.moves import Build, Home, Move, Reshuffle, Transfer
from games.rules.positions import Position


def describe(before: Position, move: Move, *, spoken: bool = False) -> str:
    """A legal move in words: "7♥ onto 8♥", or with `spoken`, "7 of hearts onto 8 of hearts"."""

    def say(card: Card) -> str:
        return card.name if spoken else card.label

    match move:
        case Build(source, target):
            card, other = say(before.piles[source][-1]), say(before.piles[target][-1])
            return Phrase("%(card)s onto %(other)s", card=card, other=other)
        case Home(source, direction):
            card = say(before.piles[source][-1])
            if direction is Direction.UP:
                return Phrase("%(card)s to its up foundation", card=card)
            return Phrase("%(card)s to its down foundation", card=card)
        case Transfer(suit, direction):
            card = say(before.foundation_top(suit, direction.opposite))
            if direction is Direction.UP:
                return Phrase("%(card)s across to the up foundation", card=card)
            return Phrase("%(card)s across to the down foundation", card=card)
        case Reshuffle():
            return Phrase("Reshuffle")
