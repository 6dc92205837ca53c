"""The next few moves of a winning line as one thought, such as "Dig out the 9♣: four moves"."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from games.coach.analysis.places import Place, Step, steps_along
from games.coach.wording import CardNames, Words
from games.rules import SUIT_NAMES, Build, Home, Move, Position, Reshuffle, Transfer

_LENGTHS = (
    "one move",
    "two moves",
    "three moves",
    "four moves",
    "five moves",
    "six moves",
    "seven moves",
    "eight moves",
)
MOST_MOVES = len(_LENGTHS)


@dataclass(frozen=True, slots=True)
class Goal:
    words: Words
    moves: tuple[Move, ...]
    """The plan: the line's first moves, which reach the goal."""
    place: Place | None = None
    """The card that it is about."""


def next_goal(position: Position, line: Sequence[Move]) -> Goal:
    if isinstance(line[0], Reshuffle):
        return Goal(Words("It is time to reshuffle."), (line[0],))
    steps = list(steps_along(position, line[: MOST_MOVES + 1]))
    stage = list(takewhile(lambda step: not isinstance(step.move, Reshuffle), steps))
    is_before_reshuffle = len(stage) < len(steps)
    stage = stage[:MOST_MOVES]
    home = next((at for at, step in enumerate(stage) if isinstance(step.move, Home)), None)
    if home == 0:
        aim, plan, place = _sending_home(stage)
    elif home and _leads_to_last(stage[: home + 1]):
        aim, plan, place = _reaching_home(stage[: home + 1])
    elif home is None and is_before_reshuffle:
        aim, plan, place = "Get ready for the reshuffle", stage, None
    else:
        aim, plan, place = _clearing(stage)
    aim = aim.format(card=CardNames(position).locate(place)) if place else aim
    return Goal(Words(f"{aim}: {_LENGTHS[len(plan) - 1]}."), tuple(step.move for step in plan), place)


_Aim = tuple[str, list[Step], Place | None]


def _sending_home(stage: list[Step]) -> _Aim:
    first = stage[0]
    plan = list(takewhile(lambda step: isinstance(step.move, Home), stage))
    if len(plan) == 1:
        return "Send the {card} home", plan, first.moved
    suits = {step.moved.card.suit for step in plan}
    cards = SUIT_NAMES[first.moved.card.suit] if len(suits) == 1 else "cards"
    return f"Send {cards} home, starting with the {{card}}", plan, first.moved


def _reaching_home(plan: list[Step]) -> _Aim:
    first, sent = plan[0], plan[-1].moved
    if sent != first.piles[sent.pile][-1]:
        return "Dig out the {card}", plan, sent
    if isinstance(first.move, Transfer):
        return "Make room on a foundation for the {card}", plan, sent
    return "Use the {card} before it goes home", plan, sent


def _clearing(stage: list[Step]) -> _Aim:
    """For when no card goes home soon: what the moves from the first pile lay bare."""
    first = stage[0].move
    if isinstance(first, Transfer):
        plan = list(takewhile(lambda step: step.move == first, stage))
        return f"Shift the foundations of {SUIT_NAMES[first.suit]}", plan, None
    assert isinstance(first, Build)
    plan = list(takewhile(lambda step: isinstance(step.move, Build) and step.takes_from(first.source), stage))
    pile = stage[0].piles[first.source]
    if len(plan) < len(pile):
        return "Uncover the {card}", plan, pile[-1 - len(plan)]
    return "Empty the pile that shows the {card}", plan, pile[-1]


def _leads_to_last(plan: list[Step]) -> bool:
    """Whether the last step has to wait for the first, directly or through those between."""
    needed = _touched(plan[-1])
    for step in reversed(plan[1:-1]):
        if needed & _touched(step):
            needed |= _touched(step)
    return bool(needed & _touched(plan[0]))


def _touched(step: Step) -> set[int | str]:
    """The piles that a step changes, and the suit whose foundations it does."""
    match step.move:
        case Build(source, target):
            return {source, target}
        case Home(source):
            return {source, step.moved.card.suit}
        case Transfer(suit):
            return {suit}
        case Reshuffle():
            return set(range(len(step.piles)))
