"""What the first move of a winning line is for, read from what the line goes on to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from games.rules import (
    SUIT_NAMES,
    Build,
    Card,
    Direction,
    Home,
    Move,
    Position,
    Reshuffle,
    Transfer,
    play,
    positions_along,
)


@dataclass(frozen=True, slots=True)
class _Step:
    before: Position
    move: Move

    def changes(self, pile: int) -> bool:
        return self.takes_from(pile) or (isinstance(self.move, Build) and self.move.target == pile)

    def takes_from(self, pile: int) -> bool:
        return isinstance(self.move, Build | Home) and self.move.source == pile

    @property
    def card(self) -> Card:
        assert isinstance(self.move, Build | Home)
        return self.before.piles[self.move.source][-1]

    @property
    def covered(self) -> Card:
        assert isinstance(self.move, Build)
        return self.before.piles[self.move.target][-1]


def purpose(position: Position, line: Sequence[Move], *, spoken: bool = False) -> str:
    """Such as "frees the 4♥ for its foundation"."""
    return _Reader(position, line, spoken).purpose()


class _Reader:
    def __init__(self, position: Position, line: Sequence[Move], spoken: bool) -> None:
        self.first, *self.later = map(_Step, positions_along(position, line), line)
        self.after = play(position, line[0])
        self.stage = list(takewhile(lambda step: not isinstance(step.move, Reshuffle), self.later))
        """The steps that follow, up to the next reshuffle."""
        self.spoken = spoken

    def purpose(self) -> str:
        if self.after.is_won:
            return "wins the game"
        match self.first.move:
            case Reshuffle():
                return self._brings_up()
            case Transfer(suit):
                homes = (
                    step for step in self.later if isinstance(step.move, Home) and step.card.suit == suit
                )
                home = next(homes, None)
                return (
                    f"prepares a foundation for {self._the(home.card)}" if home else "keeps the win in reach"
                )
            case Home(source, direction):
                return self._uncovers(source) or self._leads_on(direction)
            case Build(source, target):
                return self._uncovers(source) or self._makes_place(target) or self._parks(source)

    def _the(self, card: Card) -> str:
        return f"the {card.name if self.spoken else card.label}"

    def _uses_of(self, pile: int) -> Iterator[_Step]:
        return (step for step in self.stage if step.changes(pile))

    def _uncovers(self, pile: int) -> str | None:
        uses = list(self._uses_of(pile))
        if not uses:
            return None
        uncovered = self._the(self.after.piles[pile][-1])
        if not uses[0].takes_from(pile):
            return f"uncovers {uncovered} to take {self._the(uses[0].card)}"
        for dug, step in enumerate(takewhile(lambda step: step.takes_from(pile), uses)):
            if isinstance(step.move, Home):
                verb = "digs towards" if dug else "frees"
                return f"{verb} {self._the(step.card)} for its foundation"
        return f"frees {uncovered} to go onto {self._the(uses[0].covered)}"

    def _makes_place(self, pile: int) -> str | None:
        use = next(self._uses_of(pile), None)
        return f"makes a place for {self._the(use.card)}" if use and not use.takes_from(pile) else None

    def _parks(self, pile: int) -> str:
        if len(self.stage) == len(self.later):
            return "keeps the win in reach"
        left = self.after.piles[pile]
        if not left:
            return f"takes {self._the(self.first.card)} to where it is needed after the reshuffle"
        return f"gets it off {self._the(left[-1])} before the reshuffle"

    def _leads_on(self, direction: Direction) -> str:
        suit = self.first.card.suit
        needed = self.after.needed(suit, direction)
        if needed is None:
            return f"completes the {direction.word} foundation of {SUIT_NAMES[suit]}"
        return f"lets {self._the(needed)} follow"

    def _brings_up(self) -> str:
        risen = [
            pile
            for pile, cards in enumerate(self.after.piles)
            if cards[-1:] != self.first.before.piles[pile][-1:]
        ]
        uses = [(pile, use) for pile in risen if (use := next(self._uses_of(pile), None))]
        homes = dict.fromkeys(use.card for _, use in uses if isinstance(use.move, Home))
        if homes:
            cards = " and ".join(self._the(card) for card in list(homes)[:2])
            return f"brings up {cards} for {'their foundations' if len(homes) > 1 else 'its foundation'}"
        if uses:
            pile, _ = min(uses, key=lambda found: self.stage.index(found[1]))
            return f"brings up {self._the(self.after.piles[pile][-1])} to play with"
        return (
            "turns the piles for the next reshuffle"
            if len(self.stage) < len(self.later)
            else "turns the piles"
        )
