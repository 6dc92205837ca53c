"""Naming cards and moves so that a player can tell which is meant. Two decks hold a twin of every card."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.coach.analysis.places import Clue, Place, clue_to, places_of
from games.rules import DECK, PILE_NAMES, Build, Direction, Home, Move, Position
from games.ui.wording import card_name, describe_move

_CARDS = {card.label: card for card in DECK}
_LABEL = re.compile("|".join(_CARDS))
_CLUES = {
    # Translators: This and the next five tell a card from its twin, such as "7♠ (on K♣)".
    Clue.ON: gettext_lazy("%(card)s (on %(other)s)"),
    Clue.UNDER: gettext_lazy("%(card)s (under %(other)s)"),
    Clue.ALONE: gettext_lazy("%(card)s (alone)"),
    Clue.UPPER: gettext_lazy("%(card)s (the upper one)"),
    Clue.LOWER: gettext_lazy("%(card)s (the lower one)"),
    Clue.PILE: gettext_lazy("%(card)s (pile %(pile)s)"),
}


@dataclass(frozen=True, slots=True)
class Words:
    """Text that names cards. `coach/move.html` shows it with symbols, and has it read out with names."""

    text: str

    @property
    def spoken(self) -> str:
        return _LABEL.sub(lambda label: card_name(_CARDS[label[0]]), self.text)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class NamedMove(Words):
    notation: str


def place_name(position: Position, place: Place) -> str:
    """Such as "7♠", or "7♠ (on K♣)". It depends on the position alone, so all sentences agree."""
    if not (found := clue_to(position, place)):
        return place.card.label
    clue, other = found
    pile = PILE_NAMES[place.pile].upper()
    return _CLUES[clue] % {"card": place.card.label, "other": other and other.label, "pile": pile}


def move_text(position: Position, move: Move) -> str:
    """Such as "5♦ onto 6♦", or "5♦ (on K♣) onto 6♦" while both 5♦ are on top. No two moves read the same."""

    def top(pile: int) -> str:
        return place_name(position, places_of(position)[pile][-1])

    match move:
        case Build(source, target):
            return _("%(card)s onto %(target)s") % {"card": top(source), "target": top(target)}
        case Home(source, Direction.UP):
            return _("%(card)s to its up foundation") % {"card": top(source)}
        case Home(source):
            return _("%(card)s to its down foundation") % {"card": top(source)}
        case _:
            return describe_move(position, move)


def named(position: Position, move: Move) -> NamedMove:
    return NamedMove(move_text(position, move), str(move))
