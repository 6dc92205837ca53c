"""Cards for the guide's pictures, as the codes that `{% pile %}` takes."""

from dataclasses import dataclass

from games.rules import (
    RESHUFFLES,
    SUITS,
    Direction,
    Pile,
    Position,
    Reshuffle,
    RuleSet,
    deal,
    positions_along,
)

PICTURED_DEAL = deal(1, RuleSet.STANDARD)
PICTURED_PILES = 3


def codes(pile: Pile) -> str:
    return "".join(card.code for card in pile)


@dataclass(frozen=True, slots=True)
class Turning:
    """One pile on its way through a reshuffle."""

    before: str
    bottom: str
    rest: str
    after: str


@dataclass(frozen=True, slots=True)
class OpenFoundation:
    top: str
    direction: Direction
    needed: str


def reshuffle_steps() -> list[Turning]:
    before, after = (position.piles[:PICTURED_PILES] for position in _reshuffled(1))
    return [
        Turning(codes(old), codes(old[:1]), codes(old[1:]), codes(new))
        for old, new in zip(before, after, strict=True)
    ]


def one_pile_through_every_reshuffle() -> list[str]:
    return [codes(position.piles[1]) for position in _reshuffled(RESHUFFLES)]


def open_foundations(position: Position) -> list[OpenFoundation]:
    return [
        OpenFoundation(position.foundation_top(suit, direction).code, direction, needed.label)
        for direction in Direction
        for suit in SUITS
        if (needed := position.needed(suit, direction))
    ]


def _reshuffled(times: int) -> list[Position]:
    return list(positions_along(PICTURED_DEAL, [Reshuffle()] * times))
