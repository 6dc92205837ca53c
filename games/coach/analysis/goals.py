"""What a winning line is doing: its next goal, such as digging out a card, and what its first move is for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from games.coach.analysis.lines import Moves, moves_needed, spots_along
from games.coach.analysis.places import Place, Places, Step, steps_along, until_reshuffle
from games.rules import (
    ALL_CARDS,
    Build,
    Card,
    Direction,
    Home,
    Move,
    Position,
    Reshuffle,
    Transfer,
    connects,
    play,
    refusal,
    replay,
)

MOST_MOVES = 8
MOST_BETTER_MOVES = 12


class Aim(Enum):
    RESHUFFLE = auto()
    PREPARE_RESHUFFLE = auto()
    SEND_HOME = auto()
    SEND_SEVERAL_HOME = auto()
    DIG_OUT = auto()
    MAKE_ROOM = auto()
    USE_FIRST = auto()
    TRANSFER = auto()
    UNCOVER = auto()
    EMPTY_PILE = auto()


@dataclass(frozen=True, slots=True)
class Goal:
    aim: Aim
    moves: Moves
    """The line's first moves, which reach the goal."""
    place: Place | None = None
    """The card that it is about."""


def next_goal(position: Position, line: Sequence[Move]) -> Goal:
    if isinstance(line[0], Reshuffle):
        return Goal(Aim.RESHUFFLE, (line[0],))
    steps = list(steps_along(position, line[: MOST_MOVES + 1]))
    stage = until_reshuffle(steps)
    is_before_reshuffle = len(stage) < len(steps)
    stage = stage[:MOST_MOVES]
    home = next((at for at, step in enumerate(stage) if isinstance(step.move, Home)), None)
    if home == 0:
        plan = list(takewhile(lambda step: isinstance(step.move, Home), stage))
        return _goal(Aim.SEND_HOME if len(plan) == 1 else Aim.SEND_SEVERAL_HOME, plan, plan[0].moved)
    if home and 0 in moves_needed(home, spots_along(position, line[: home + 1])):
        return _reaching_home(stage[: home + 1])
    if home is None and is_before_reshuffle:
        return _goal(Aim.PREPARE_RESHUFFLE, stage)
    return _clearing(stage)


def moves_past_mistake(position: Position, line: Sequence[Move], wrong: Move) -> Moves:
    """The start of a winning line, to play in place of a wrong move.

    It goes on, goal by goal, for as long as the wrong move could still be played next. Unlike a review's
    `better_line`, it keeps the line's order, so that the next hint finds the game still on its plan.
    """
    moves: Moves = ()
    while len(moves) < min(len(line), MOST_BETTER_MOVES):
        goal = next_goal(position, line[len(moves) :])
        moves, position = moves + goal.moves, replay(position, goal.moves)
        if wrong in goal.moves or refusal(position, wrong):
            break
    return moves


def _goal(aim: Aim, plan: list[Step], place: Place | None = None) -> Goal:
    return Goal(aim, tuple(step.move for step in plan), place)


def _reaching_home(plan: list[Step]) -> Goal:
    first, sent = plan[0], plan[-1].moved
    if sent != first.piles[sent.pile][-1]:
        return _goal(Aim.DIG_OUT, plan, sent)
    return _goal(Aim.MAKE_ROOM if isinstance(first.move, Transfer) else Aim.USE_FIRST, plan, sent)


def _clearing(stage: list[Step]) -> Goal:
    """For when no card goes home soon: what the moves from the first pile uncover."""
    first = stage[0].move
    if isinstance(first, Transfer):
        return _goal(Aim.TRANSFER, list(takewhile(lambda step: step.move == first, stage)))
    assert isinstance(first, Build)
    plan = list(takewhile(lambda step: isinstance(step.move, Build) and step.takes_from(first.source), stage))
    pile = stage[0].piles[first.source]
    if len(plan) < len(pile):
        return _goal(Aim.UNCOVER, plan, pile[-1 - len(plan)])
    return _goal(Aim.EMPTY_PILE, plan, pile[-1])


class Effect(Enum):
    WINS = auto()
    KEEPS_WIN = auto()
    FREES_FOR_HOME = auto()
    FREES = auto()
    DIGS_TOWARDS = auto()
    UNCOVERS_PLACE = auto()
    MAKES_PLACE = auto()
    PREPARES_RESHUFFLE = auto()
    PREPARES_FOUNDATION = auto()
    COMPLETES_FOUNDATION = auto()
    BRINGS_UP_FOR_HOME = auto()
    BRINGS_UP = auto()


@dataclass(frozen=True, slots=True)
class Purpose:
    effect: Effect
    places: Places = ()
    """The cards that it is about."""


def purpose(position: Position, line: Sequence[Move]) -> Purpose:
    """What the line's first move is for, read from what the line goes on to do."""
    first, *later = steps_along(position, line)
    after, stage = play(position, line[0]), until_reshuffle(later)
    if after.is_won:
        return Purpose(Effect.WINS)
    match first.move:
        case Reshuffle():
            found = _brings_up(first, stage, after)
        case Transfer(suit):
            found = _prepares_foundation(suit, later)
        case Home(source, direction):
            suit = first.moved.card.suit
            found = _uncovers(first, _using(source, stage), after) or (
                _prepares_foundation(suit, (step for step in later if _goes(step, direction)))
                if after.needed(suit, direction)
                else Purpose(Effect.COMPLETES_FOUNDATION)
            )
        case Build(source, target):
            found = _uncovers(first, _using(source, stage), after) or _makes_place(target, stage)
            if not found and len(stage) < len(later):
                found = Purpose(Effect.PREPARES_RESHUFFLE)
    return found or Purpose(Effect.KEEPS_WIN)


def _using(pile: int, stage: list[Step]) -> list[Step]:
    return [step for step in stage if step.changes(pile)]


def _goes(step: Step, direction: Direction) -> bool:
    return isinstance(step.move, Home) and step.move.direction is direction


def _is_needed(position: Position, card: Card) -> bool:
    return any(card == position.needed(card.suit, direction) for direction in Direction)


def _prepares_foundation(suit: str, later: Iterable[Step]) -> Purpose | None:
    sent = (step.moved for step in later if isinstance(step.move, Home) and step.moved.card.suit == suit)
    return next((Purpose(Effect.PREPARES_FOUNDATION, (place,)) for place in sent), None)


def _uncovers(first: Step, uses: list[Step], after: Position) -> Purpose | None:
    """`uses` are the later steps that change the pile which the first one takes from."""
    pile = first.moved.pile
    if not uses:
        return None
    if not uses[0].takes_from(pile):
        # If the card only comes back, it left for the sake of its new pile.
        comes_back = uses[0].moved == first.moved
        return None if comes_back else Purpose(Effect.UNCOVERS_PLACE, (uses[0].covered, uses[0].moved))
    for dug, step in enumerate(takewhile(lambda step: step.takes_from(pile), uses)):
        if isinstance(step.move, Home) and _is_needed(after, step.moved.card):
            return Purpose(Effect.DIGS_TOWARDS if dug else Effect.FREES_FOR_HOME, (step.moved,))
    return Purpose(Effect.FREES, (uses[0].moved,))


def _makes_place(pile: int, stage: list[Step]) -> Purpose | None:
    uses = _using(pile, stage)
    return Purpose(Effect.MAKES_PLACE, (uses[0].moved,)) if uses and not uses[0].takes_from(pile) else None


def _brings_up(first: Step, stage: list[Step], after: Position) -> Purpose | None:
    risen = {pile[0] for pile in first.piles if len(pile) > 1}
    played = [step for step in stage if isinstance(step.move, Build | Home) and step.moved in risen]
    for step in played:
        if isinstance(step.move, Home) and _is_needed(after, step.moved.card):
            return Purpose(Effect.BRINGS_UP_FOR_HOME, (step.moved,))
    return Purpose(Effect.BRINGS_UP, (played[0].moved,)) if played else None


def rule_of_thumb(position: Position, move: Move) -> tuple[int, int]:
    """Ranks foundation moves first, then builds that uncover something new, then the reshuffle."""
    if isinstance(move, Reshuffle):
        return 1, 0
    if not isinstance(move, Build | Home):
        return 0, 0
    *under, card = position.piles[move.source]
    needed = {position.needed(other.suit, direction) for other in under for direction in Direction}
    # How far down the nearest card lies that a foundation needs next.
    depth = next((depth for depth, other in enumerate(reversed(under)) if other in needed), ALL_CARDS)
    if isinstance(move, Home):
        return 3, -depth
    uncovers = under and (depth < ALL_CARDS or not connects(card, under[-1], position.rules))
    return 2 if uncovers else 0, -depth
