"""What the first move of a winning line is for, read from what the line goes on to do."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from games.coach.analysis.places import Step, steps_along
from games.coach.wording import CardNames, NamedMove, listed, move_text
from games.rules import SUIT_NAMES, Build, Card, Direction, Home, Move, Position, Reshuffle, Transfer, play


def purpose(position: Position, line: Sequence[Move]) -> str:
    """Such as "frees the 4♥ for its foundation". It is written to follow the move's own words."""
    return _Reader(position, line).purpose()


def explained(position: Position, line: Sequence[Move]) -> NamedMove:
    """The line's first move with what it is for."""
    return NamedMove(f"{move_text(position, line[0])}: {purpose(position, line)}", str(line[0]))


class _Reader:
    def __init__(self, position: Position, line: Sequence[Move]) -> None:
        self.first, *self.later = steps_along(position, line)
        self.after = play(position, line[0])
        self.stage = list(takewhile(lambda step: not isinstance(step.move, Reshuffle), self.later))
        """The steps that follow, up to the next reshuffle."""
        names = CardNames(position)
        # The move is named first, so that the twins of its cards are "the other" ones.
        names.move(line[0])
        self.the = names.the

    def purpose(self) -> str:
        if self.after.is_won:
            return "wins the game"
        match self.first.move:
            case Reshuffle():
                return self._brings_up()
            case Transfer(suit, direction):
                return self._prepares(self.after.foundation_top(suit, direction))
            case Home(source, direction):
                return self._uncovers(source) or self._leads_on(direction)
            case Build(source, target):
                return self._uncovers(source) or self._makes_place(target) or self._parks(source)

    def _uses_of(self, pile: int) -> Iterator[Step]:
        return (step for step in self.stage if step.changes(pile))

    def _is_needed(self, card: Card) -> bool:
        """A foundation can take it once the first move is made."""
        return any(card == self.after.needed(card.suit, direction) for direction in Direction)

    def _prepares(self, crossing: Card) -> str:
        for step in self.later:
            if isinstance(step.move, Home) and step.moved.card.suit == crossing.suit:
                other = "other " if step.moved.card == crossing else ""
                return f"prepares a foundation for the {other}{step.moved.card.label}"
        return "keeps the win in reach"

    def _uncovers(self, pile: int) -> str | None:
        uses = list(self._uses_of(pile))
        if not uses:
            return None
        if not uses[0].takes_from(pile):
            if uses[0].moved == self.first.moved:
                # The card only comes back, so it left for the sake of its new pile.
                return None
            return f"uncovers {self.the(uses[0].covered)} to take {self.the(uses[0].moved)}"
        for dug, step in enumerate(takewhile(lambda step: step.takes_from(pile), uses)):
            if isinstance(step.move, Home):
                verb = "digs towards" if dug else "frees"
                aim = "for its foundation" if self._is_needed(step.moved.card) else "to go home later"
                return f"{verb} {self.the(step.moved)} {aim}"
        freed = self.the(uses[0].moved)
        if uses[0].covered == self.first.moved:
            return f"frees {freed} to follow it"
        if isinstance(self.first.move, Build) and uses[0].covered == self.first.covered:
            return f"frees {freed} to move"
        return f"frees {freed} to go onto {self.the(uses[0].covered)}"

    def _makes_place(self, pile: int) -> str | None:
        use = next(self._uses_of(pile), None)
        return f"makes a place for {self.the(use.moved)}" if use and not use.takes_from(pile) else None

    def _parks(self, pile: int) -> str:
        if len(self.stage) == len(self.later):
            return "keeps the win in reach"
        left = self.first.piles[pile][:-1]
        if not left:
            return "takes it to where it is needed after the reshuffle"
        return f"gets it off {self.the(left[-1])} before the reshuffle"

    def _leads_on(self, direction: Direction) -> str:
        suit = self.first.moved.card.suit
        needed = self.after.needed(suit, direction)
        if needed is None:
            return f"completes the {direction.word} foundation of {SUIT_NAMES[suit]}"
        return f"lets the {needed.label} follow"

    def _brings_up(self) -> str:
        risen = {pile[0] for pile in self.first.piles if len(pile) > 1}
        plays = [step for step in self.stage if isinstance(step.move, Build | Home)]
        homes = [step.moved for step in plays if isinstance(step.move, Home) and step.moved in risen]
        if needed := [place for place in homes if self._is_needed(place.card)][:2]:
            whose = "their foundations" if len(needed) > 1 else "its foundation"
            return f"brings up {listed([self.the(place) for place in needed])} for {whose}"
        if homes:
            return f"brings up {self.the(homes[0])} to go home later"
        for step in plays:
            for place in (step.moved, *([step.covered] if isinstance(step.move, Build) else [])):
                if place in risen:
                    return f"brings up {self.the(place)} to play with"
        if len(self.stage) < len(self.later):
            return "turns the piles for the next reshuffle"
        return "turns the piles"
