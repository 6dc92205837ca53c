"""Cards that can never move, found without a search. This is a proof, and quick enough for a web process.

It plays the easier game of `games/solver/engine/relaxation.py`, which argues why that is sound: a card that
leaves its pile is *freed*, needs no place to lie, and can take other cards for ever after. Whatever really
moves is freed, so a card that is never freed never moves. The trap is then cut down to the fewest cards that
hold it shut, so that a player can check it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.coach.analysis.places import Place, Places, places_of
from games.rules import (
    DECK,
    RESHUFFLES,
    SUITS,
    Build,
    Card,
    Direction,
    Home,
    Move,
    Position,
    Reshuffle,
    RuleSet,
    connects,
)

MOST_NAMED = 3
"""A reason names no more cards than a player can check at a glance."""

_TAKERS = {
    (rules, card): frozenset(other for other in DECK if connects(card, other, rules))
    for rules in RuleSet
    for card in DECK
}


@dataclass(frozen=True, slots=True)
class Trap:
    position: Position
    trapped: Places
    """These never move, whatever is played."""
    stages: tuple[Places, ...] = ()
    """Empty if every taker lies beneath a trapped card, too deep for the reshuffles. Otherwise the cards
    that cannot move before the next reshuffle, those that cannot move after it, and so on."""

    @property
    def is_short(self) -> bool:
        """Whether the whole proof is a few cards, with all their takers beneath them."""
        return not self.stages and len(self.trapped) <= MOST_NAMED

    @property
    def named(self) -> Places:
        """The trapped cards that a player is shown."""
        return self.trapped[:MOST_NAMED]

    @property
    def takers(self) -> Places:
        """The cards in the piles on which a trapped card could lie."""
        cards = {taker for place in self.trapped for taker in takers_of(place.card, self.position.rules)}
        return tuple(place for pile in places_of(self.position) for place in pile if place.card in cards)

    @property
    def codes(self) -> list[str]:
        """Such as "9D", for each card of which a copy stays in the piles."""
        return list(dict.fromkeys(place.card.code for place in self.trapped))

    @property
    def marks(self) -> dict[str, str]:
        """The cards that its reason speaks of, for drawing on a table: `{"f3": "trapped", "f1": "taker"}`."""
        takers = self.takers if self.is_short else ()
        return {str(place): "taker" for place in takers} | {str(place): "trapped" for place in self.named}


def takers_of(card: Card, rules: RuleSet) -> frozenset[Card]:
    return _TAKERS[rules, card]


def has_trap(position: Position) -> bool:
    """True proves that the position is lost. False proves nothing."""
    return bool(_holding_cards(position, places_of(position), position.reshuffles_left))


def find_trap(position: Position) -> Trap | None:
    if not has_trap(position):
        return None
    piles, reshuffles = places_of(position), position.reshuffles_left
    # A card that no reshuffle can lift stays beneath whatever lies on it, which makes the simplest proof.
    deep = [pile[reshuffles:] for pile in piles]
    for pile in deep:
        for top in range(len(pile)):
            if _holds_its_own_takers(position, pile[: top + 1]):
                return Trap(position, (pile[top],))
    if _holding_cards(position, deep, 0):
        return Trap(position, _smallest_trap(position, deep, 0)[0])
    stages = _smallest_trap(position, piles, reshuffles)
    return Trap(position, stages[-1], stages)


def _holds_its_own_takers(position: Position, pile: Places) -> bool:
    takers = takers_of(pile[-1].card, position.rules)
    # The first test is only a short cut.
    return any(place.card in takers for place in pile) and (
        _holding_cards(position, [pile], 0) == ((pile[-1],),)
    )


def _smallest_trap(position: Position, piles: list[Places], reshuffles: int) -> tuple[Places, ...]:
    """Free every pile, and then every card, without which something is still stuck."""
    for cut in (slice(0), slice(-1)):
        for index in range(len(piles)):
            while piles[index]:
                fewer = [*piles[:index], piles[index][cut], *piles[index + 1 :]]
                if not _holding_cards(position, fewer, reshuffles):
                    break
                piles = fewer
    return _holding_cards(position, piles, reshuffles)


def _holding_cards(position: Position, held: Sequence[Places], reshuffles: int) -> tuple[Places, ...]:
    """The top cards at which the easier game stops, before each reshuffle and at the end. Empty if it is won.

    The cards that are not in `held` are freed from the start.
    """
    piles = [list(pile) for pile in held if pile]
    heights = {pile[0].pile: range(pile[0].height, pile[-1].height + 1) for pile in piles}
    freed = {
        card
        for index, pile in enumerate(position.piles)
        for height, card in enumerate(pile)
        if height not in heights.get(index, ())
    }
    stages = []
    for stage in range(reshuffles + 1):
        if stage == RESHUFFLES:
            # The third reshuffle may leave a pair in either order.
            freed.update(place.card for pile in piles if len(pile) == 2 for place in pile)
            piles = [pile for pile in piles if len(pile) != 2]
        if stage:
            piles = [pile[1:] + pile[:1] for pile in piles]
        if not (piles := _free_cards(position, piles, freed)):
            return ()
        stages.append(tuple(pile[-1] for pile in piles))
    return tuple(stages)


def _free_cards(position: Position, piles: list[list[Place]], freed: set[Card]) -> list[list[Place]]:
    """Free all that can be freed without a reshuffle, and return the piles that are left."""
    needed = {position.needed(suit, direction) for suit in SUITS for direction in Direction}
    while True:
        in_reach = freed | {pile[-1].card for pile in piles}
        open_suits = _suits_that_could_meet(position, freed)
        movable = [
            pile
            for pile in piles
            if (card := pile[-1].card) in needed
            or card.suit in open_suits
            or not in_reach.isdisjoint(takers_of(card, position.rules))
        ]
        if not movable:
            return piles
        freed.update(pile.pop().card for pile in movable)
        piles = [pile for pile in piles if pile]


def _suits_that_could_meet(position: Position, freed: set[Card]) -> list[str]:
    """Once a suit's foundations meet, transfers can make room on them for any of its cards."""
    if position.rules is not RuleSet.CLASSIC:
        return []
    return [
        suit
        for suit, up, down in zip(SUITS, position.up, position.down, strict=True)
        if up < down and all(Card(rank, suit) in freed for rank in range(up + 1, down))
    ]


class Cause(StrEnum):
    """How a move shut a trap."""

    BUILT_OVER = "built-over"
    LIFTED_OVER = "lifted-over"
    TAKER_WENT_HOME = "taker-went-home"
    TWIN_WENT_HOME = "twin-went-home"
    FOUNDATIONS_PASSED = "foundations-passed"


@dataclass(frozen=True, slots=True)
class Change:
    cause: Cause
    card: Card
    """The card that can no longer move."""
    other: Card | None = None
    """The card that it was laid on, or the taker that went home."""


def what_changed(before: Position, move: Move, trap: Trap) -> Change | None:
    """The move's part in the trap that was found after it. None if it has no plain part."""
    if has_trap(before) or not trap.is_short:
        return None
    for place in trap.trapped:
        is_top = place.height == len(trap.position.piles[place.pile]) - 1
        if found := _cause(before, move, place, is_top=is_top):
            return found
    return None


def _cause(before: Position, move: Move, stuck: Place, *, is_top: bool) -> Change | None:
    match move:
        case Build(_, target) if is_top and stuck.pile == target:
            return Change(Cause.BUILT_OVER, stuck.card, before.piles[target][-1])
        case Reshuffle() if is_top and stuck.height:
            return Change(Cause.LIFTED_OVER, stuck.card)
        case Home(source) if (sent := before.piles[source][-1]).suit == stuck.card.suit:
            suit = SUITS.index(sent.suit)
            if sent == stuck.card:
                return Change(Cause.TWIN_WENT_HOME, stuck.card)
            if sent in takers_of(stuck.card, before.rules):
                return Change(Cause.TAKER_WENT_HOME, stuck.card, sent)
            if before.rules is RuleSet.CLASSIC and before.up[suit] + 1 == before.down[suit]:
                return Change(Cause.FOUNDATIONS_PASSED, stuck.card)
    return None
