"""Naming cards and moves so that a player can tell which is meant. Two decks hold a twin of every card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.rules import DECK, PILE_NAMES, Build, Home, Move, Position, describe

_NAMES = {card.label: card.name for card in DECK}
_LABEL = re.compile("|".join(_NAMES))


@dataclass(frozen=True, slots=True)
class Words:
    """Text that names cards. `coach/move.html` draws it for the eye and the ear."""

    text: str

    @property
    def spoken(self) -> str:
        return _LABEL.sub(lambda label: _NAMES[label[0]], self.text)

    def __str__(self) -> str:
        return self.text


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def move_text(position: Position, move: Move) -> str:
    """Such as "5♦ onto 6♦", or "5♦ (on K♣) onto 6♦" while both 5♦ are on top. No two moves read the same."""
    match move:
        case Build(source, target):
            return f"{top_card(position, source)} onto {top_card(position, target)}"
        case Home(source, direction):
            return f"{top_card(position, source)} to its {direction.word} foundation"
        case _:
            return describe(position, move)


def top_card(position: Position, index: int) -> str:
    """A pile's top card. If its twin is on top too, the card beneath tells them apart, or else the pile."""
    pile = position.piles[index]
    label = pile[-1].label
    twins = [other for at, other in enumerate(position.piles) if at != index and other[-1:] == pile[-1:]]
    if not twins:
        return label
    if twins[0][-2:] == pile[-2:]:
        return f"{label} (pile {PILE_NAMES[index].upper()})"
    return f"{label} (on {pile[-2].label})" if len(pile) > 1 else f"{label} (alone)"
