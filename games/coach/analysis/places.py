"""Telling a card from its twin by where it lies, and following it along a line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from games.rules import PILE_NAMES, Build, Card, Home, Move, Position, Reshuffle


class Place(NamedTuple):
    pile: int
    height: int
    """How many cards lie beneath it."""
    card: Card

    def __str__(self) -> str:
        return f"{PILE_NAMES[self.pile]}{self.height}"


Places = tuple[Place, ...]


def places_of(position: Position) -> list[Places]:
    return [
        tuple(Place(index, height, card) for height, card in enumerate(pile))
        for index, pile in enumerate(position.piles)
    ]


class Clue(Enum):
    """What tells a card from its twin."""

    ON = auto()
    UNDER = auto()
    ALONE = auto()
    UPPER = auto()
    LOWER = auto()
    PILE = auto()


def clue_to(position: Position, place: Place) -> tuple[Clue, Card | None] | None:
    """With the neighbour that it goes by. None if no twin could be taken for the card.

    Only a top card can be taken for a top card.
    """
    is_top = place.height == len(position.piles[place.pile]) - 1
    rivals = (other for pile in places_of(position) for other in (pile[-1:] if is_top else pile))
    twin = next((other for other in rivals if other.card == place.card and other != place), None)
    if twin is None:
        return None

    def neighbour(of: Place) -> Card | None:
        pile, height = position.piles[of.pile], of.height + (-1 if is_top else 1)
        return pile[height] if 0 <= height < len(pile) else None

    if (card := neighbour(place)) != neighbour(twin):
        return (Clue.ON if is_top else Clue.UNDER, card) if card else (Clue.ALONE, None)
    if twin.pile == place.pile:
        return Clue.UPPER if place.height > twin.height else Clue.LOWER, None
    return Clue.PILE, None


@dataclass(frozen=True, slots=True)
class Step:
    """A move of a line. Its cards are known by the places that they had when the line began."""

    move: Move
    piles: tuple[Places, ...]
    """Before the move."""

    @property
    def moved(self) -> Place:
        assert isinstance(self.move, Build | Home)
        return self.piles[self.move.source][-1]

    @property
    def covered(self) -> Place:
        assert isinstance(self.move, Build)
        return self.piles[self.move.target][-1]

    def takes_from(self, pile: int) -> bool:
        return isinstance(self.move, Build | Home) and self.move.source == pile

    def changes(self, pile: int) -> bool:
        return self.takes_from(pile) or (isinstance(self.move, Build) and self.move.target == pile)


def steps_along(position: Position, line: Iterable[Move]) -> Iterator[Step]:
    piles = places_of(position)
    for move in line:
        yield Step(move, tuple(piles))
        if isinstance(move, Build):
            piles[move.target] += piles[move.source][-1:]
        if isinstance(move, Build | Home):
            piles[move.source] = piles[move.source][:-1]
        elif isinstance(move, Reshuffle):
            piles = [pile[1:] + pile[:1] for pile in piles]


def until_reshuffle(steps: Iterable[Step]) -> list[Step]:
    return list(takewhile(lambda step: not isinstance(step.move, Reshuffle), steps))
