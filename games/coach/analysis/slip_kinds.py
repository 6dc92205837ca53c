"""The kind of a mistake, told from the move that was played and a better play."""

from collections.abc import Sequence
from enum import StrEnum

from games.coach.analysis.chances import short_plays
from games.coach.analysis.traps import Cause, find_trap, what_changed
from games.rules import (
    Build,
    Direction,
    Home,
    Move,
    Position,
    Reshuffle,
    Transfer,
    foundation_moves,
    play,
    positions_along,
    replay,
)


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


_BY_CAUSE = {
    Cause.BUILT_OVER: SlipKind.BURIED_CARD,
    Cause.TAKER_WENT_HOME: SlipKind.HOME_TOO_SOON,
    Cause.TWIN_WENT_HOME: SlipKind.WRONG_TWIN,
    Cause.FOUNDATIONS_PASSED: SlipKind.WRONG_FOUNDATION,
}


def slip_kind(position: Position, played: Move, better: Sequence[Move]) -> SlipKind:
    first = better[0]
    match played:
        case Reshuffle():
            had_more = any(map(_can_send_home, positions_along(position, better)))
            return SlipKind.EARLY_RESHUFFLE if had_more else SlipKind.UNPREPARED_RESHUFFLE
        case Transfer():
            return SlipKind.WRONG_FOUNDATION
        case Home(source) if isinstance(first, Home) and first.source == source:
            return SlipKind.WRONG_FOUNDATION
        case _ if _moves_the_twin(position, played, first) or _digs_out_the_twin(position, played, better):
            return SlipKind.WRONG_TWIN
        case _ if kind := _kind_of_trap(position, played):
            return SlipKind.LOST_PLACE if _empties_a_pile(position, played) else kind
        case Home():
            return SlipKind.HOME_TOO_SOON
        case Build() if isinstance(first, Reshuffle):
            return SlipKind.SPOILED_RESHUFFLE
        case Build():
            return _kind_of_build(position, played, first)


def _can_send_home(position: Position) -> bool:
    """At once, or by one short play."""
    plays = (moves for moves in short_plays(position) if moves != (Reshuffle(),))
    return any(isinstance(moves[-1], Home) or foundation_moves(replay(position, moves)) for moves in plays)


def _kind_of_trap(position: Position, played: Move) -> SlipKind | None:
    """Where the move shut a trap, its part in that says more than any guess from the better play."""
    trap = find_trap(play(position, played))
    change = trap and what_changed(position, played, trap)
    return _BY_CAUSE.get(change.cause) if change else None


def _kind_of_build(position: Position, played: Build, better: Move) -> SlipKind:
    covered = position.piles[played.target]
    if isinstance(better, Build | Home) and better.source == played.target:
        return SlipKind.BURIED_CARD
    places_lost = (played.source, played.target)
    if isinstance(better, Build) and better.source != played.source and better.target in places_lost:
        return SlipKind.LOST_PLACE
    if any(card == position.needed(card.suit, direction) for card in covered for direction in Direction):
        return SlipKind.BURIED_CARD
    return SlipKind.LOST_PLACE if _empties_a_pile(position, played) else SlipKind.SHORT_SIGHT


def _empties_a_pile(position: Position, played: Move) -> bool:
    return isinstance(played, Build) and len(position.piles[played.source]) == 1


def _moves_the_twin(position: Position, played: Build | Home, other: Move) -> bool:
    if not isinstance(other, Build | Home) or type(other) is not type(played):
        return False
    cards = position.piles[played.source][-1], position.piles[other.source][-1]
    return other.source != played.source and cards[0] == cards[1]


def _digs_out_the_twin(position: Position, played: Build | Home, better: Sequence[Move]) -> bool:
    """The better play carries a run away, and sends the twin beneath it to the same foundation."""
    *carried, last = better
    if not (isinstance(played, Home) and isinstance(last, Home) and len(set(carried)) == 1):
        return False
    sent = replay(position, carried).piles[last.source][-1]
    return (sent, last.direction) == (position.piles[played.source][-1], played.direction)
