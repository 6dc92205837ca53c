"""What harm a mistake did, and so its kind, read from what a winning line does with the same cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from games.coach.analysis.better_lines import MOVES_SHOWN
from games.coach.analysis.places import Place, Places, Step, steps_along, until_reshuffle
from games.coach.analysis.traps import MOST_NAMED, Cause, find_trap, what_changed
from games.rules import Build, Home, Move, Position, Reshuffle, Transfer, play


class SlipKind(StrEnum):
    EARLY_RESHUFFLE = "early-reshuffle"
    UNPREPARED_RESHUFFLE = "unprepared-reshuffle"
    WRONG_FOUNDATION = "wrong-foundation"
    WRONG_TWIN = "wrong-twin"
    HOME_TOO_SOON = "home-too-soon"
    LOST_PLACE = "lost-place"
    BURIED_CARD = "buried-card"
    SPOILED_RESHUFFLE = "spoiled-reshuffle"
    SHORT_SIGHT = "short-sight"


class Effect(Enum):
    LEFT_OUT = auto()
    """The reshuffle came before `cards` had gone home."""
    COVERED = auto()
    """The card had yet to move, and now lies under another."""
    TOOK_PLACE = auto()
    """The card can no longer go onto `taker`, which is covered."""
    TAKER_WENT_HOME = auto()
    """The card can no longer go onto `taker`, which is home."""
    TWIN_WAITS = auto()
    """The card's twin took its place on the foundation."""
    OTHER_FOUNDATION = auto()
    """The card was needed on its other foundation."""
    EMPTIED = auto()
    """The card was the last of its pile."""


@dataclass(frozen=True, slots=True)
class Harm:
    """Places are those before the move. With no `effect`, there is no short way to say what went wrong."""

    kind: SlipKind
    effect: Effect | None = None
    cards: Places = ()
    taker: Place | None = None


KIND_OF_CAUSE = {
    Cause.BUILT_OVER: SlipKind.BURIED_CARD,
    Cause.LIFTED_OVER: SlipKind.UNPREPARED_RESHUFFLE,
    Cause.TAKER_WENT_HOME: SlipKind.HOME_TOO_SOON,
    Cause.TWIN_WENT_HOME: SlipKind.WRONG_TWIN,
    Cause.FOUNDATIONS_PASSED: SlipKind.WRONG_FOUNDATION,
}


def slip_kind(position: Position, played: Move, better: Sequence[Move]) -> SlipKind:
    """Where the move trapped a card, its part in that says more than the better line does."""
    kind = find_harm(position, played, better).kind
    trap = find_trap(play(position, played))
    change = what_changed(position, played, trap) if trap else None
    if change and isinstance(played, Build) and len(position.piles[played.source]) == 1:
        return SlipKind.LOST_PLACE
    is_other_foundation = isinstance(played, Home) and better[0] == Home(
        played.source, played.direction.opposite
    )
    return (
        KIND_OF_CAUSE[change.cause] if change and played != Reshuffle() and not is_other_foundation else kind
    )


def find_harm(position: Position, played: Move, better: Sequence[Move]) -> Harm:
    """`better` is a winning line from the same position, or the start of one."""
    (step,), steps = steps_along(position, [played]), list(steps_along(position, better))
    match played:
        case Reshuffle():
            return _harm_of_reshuffle(until_reshuffle(steps[:MOVES_SHOWN]))
        case Transfer():
            return Harm(SlipKind.WRONG_FOUNDATION)
        case Home():
            return _harm_of_going_home(step.moved, played, steps)
        case Build():
            return _harm_of_build(step, steps)


def first_freed(position: Position, line: Sequence[Move]) -> Place | None:
    """A card that the line digs out and plays, by choice one that goes home."""
    steps = [step for step in steps_along(position, line) if isinstance(step.move, Build | Home)]
    dug = [step for step in steps if step.moved.height < len(position.piles[step.moved.pile]) - 1]
    return min(dug, key=lambda step: isinstance(step.move, Build)).moved if dug else None


def _harm_of_reshuffle(stage: list[Step]) -> Harm:
    if sent := [step.moved for step in stage if isinstance(step.move, Home)]:
        return Harm(SlipKind.EARLY_RESHUFFLE, Effect.LEFT_OUT, tuple(sent[:MOST_NAMED]))
    if stage and isinstance(stage[0].move, Build) and stage[0].moved.height:
        return Harm(SlipKind.UNPREPARED_RESHUFFLE, Effect.COVERED, (stage[0].moved,))
    return Harm(SlipKind.UNPREPARED_RESHUFFLE)


def _harm_of_going_home(card: Place, played: Home, steps: list[Step]) -> Harm:
    for step in steps:
        if isinstance(step.move, Build) and step.covered == card:
            return Harm(SlipKind.HOME_TOO_SOON, Effect.TAKER_WENT_HOME, (step.moved,), card)
        if isinstance(step.move, Home) and step.moved.card == card.card:
            if step.moved == card and step.move.direction != played.direction:
                return Harm(SlipKind.WRONG_FOUNDATION, Effect.OTHER_FOUNDATION, (card,))
            if step.moved != card and step.move.direction == played.direction:
                return Harm(SlipKind.WRONG_TWIN, Effect.TWIN_WAITS, (step.moved,))
            if step.moved == card:
                break
    return Harm(SlipKind.HOME_TOO_SOON)


def _harm_of_build(played: Step, steps: list[Step]) -> Harm:
    card, covered = played.moved, played.covered
    for step in until_reshuffle(steps):
        if isinstance(step.move, Build | Home) and step.moved == covered:
            return Harm(SlipKind.BURIED_CARD, Effect.COVERED, (covered,))
        if isinstance(step.move, Build) and step.covered == covered:
            if step.moved == card:
                break
            kind = SlipKind.WRONG_TWIN if step.moved.card == card.card else SlipKind.LOST_PLACE
            return Harm(kind, Effect.TOOK_PLACE, (step.moved,), covered)
    if not card.height:
        return Harm(SlipKind.LOST_PLACE, Effect.EMPTIED, (card,))
    is_left_for_reshuffle = len(stage := until_reshuffle(steps)) < len(steps) and not any(
        step.changes(covered.pile) for step in stage
    )
    if is_left_for_reshuffle:
        return Harm(SlipKind.SPOILED_RESHUFFLE, Effect.COVERED, (covered,))
    return Harm(SlipKind.SHORT_SIGHT)
