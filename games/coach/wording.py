"""Naming cards and moves so that a player can tell which is meant. Two decks hold a twin of every card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.coach.analysis.places import Place, places_of
from games.rules import DECK, PILE_NAMES, Build, Card, Home, Move, Position, describe

_NAMES = {card.label: card.name for card in DECK}
_LABEL = re.compile("|".join(_NAMES))


@dataclass(frozen=True, slots=True)
class Words:
    """Text that names cards. `coach/move.html` draws it for the eye and for the ear."""

    text: str

    @property
    def spoken(self) -> str:
        return _LABEL.sub(lambda label: _NAMES[label[0]], self.text)

    def __str__(self) -> str:
        return self.text


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def move_text(position: Position, move: Move) -> str:
    """Such as "5♦ onto 6♦", or "5♦ (on K♣) onto 6♦" while both 5♦ are on top. No two moves read the same."""
    return CardNames(position).move(move)


class CardNames:
    """Names cards for one sentence, in which a twin that comes up second is "the other" one."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._piles = places_of(position)
        self._first_named: dict[Card, Place] = {}

    def move(self, move: Move) -> str:
        match move:
            case Build(source, target):
                return f"{self.locate(self._piles[source][-1])} onto {self.locate(self._piles[target][-1])}"
            case Home(source, direction):
                return f"{self.locate(self._piles[source][-1])} to its {direction.word} foundation"
            case _:
                return describe(self._position, move)

    def the(self, place: Place) -> str:
        """Such as "the 7♠", or "the other 7♠"."""
        return self._name(place, article="the ")

    def locate(self, place: Place) -> str:
        """If its twin could be taken for it, the card next to it tells them apart, or failing that its pile.

        Only top cards can be taken for a top card.
        """
        name, pile = self._name(place), self._piles[place.pile]
        is_top = place == pile[-1]
        rivals = [other for each in self._piles for other in (each[-1:] if is_top else each)]
        twin = next((other for other in rivals if other.card == place.card and other != place), None)
        if twin is None:
            return name
        beside, beside_twin = (self._next_to(each, -1 if is_top else 1) for each in (place, twin))
        if (beside and beside.card) != (beside_twin and beside_twin.card):
            return (
                f"{name} ({'on' if is_top else 'under'} {self._name(beside)})"
                if beside
                else f"{name} (alone)"
            )
        if twin.pile == place.pile:
            return f"{name} (the {'upper' if place.height > twin.height else 'lower'} one)"
        return f"{name} (pile {PILE_NAMES[place.pile].upper()})"

    def _next_to(self, place: Place, step: int) -> Place | None:
        pile, height = self._piles[place.pile], place.height + step
        return pile[height] if 0 <= height < len(pile) else None

    def _name(self, place: Place, article: str = "") -> str:
        is_first = self._first_named.setdefault(place.card, place) == place
        return article + place.card.label if is_first else f"the other {place.card.label}"


@dataclass(frozen=True, slots=True)
class NamedMove(Words):
    notation: str


def named(position: Position, move: Move) -> NamedMove:
    return NamedMove(move_text(position, move), str(move))


def named_play(position: Position, moves: Sequence[Move]) -> NamedMove:
    """A short play carries a run to another pile, and may end by sending home the card that it uncovers."""
    first, last = named(position, moves[0]), moves[-1]
    if len(moves) == 1:
        return first
    if not isinstance(last, Home):
        return NamedMove(f"{first.text}, and the rest of its run after it", first.notation)
    sentence = (
        "{}, then the {} beneath it to its {} foundation"
        if len(moves) == 2
        else "{}, and its run as far as the {}, which goes to its {} foundation"
    )
    sent = position.piles[last.source][-len(moves)]
    return NamedMove(sentence.format(first.text, sent.label, last.direction.word), first.notation)
