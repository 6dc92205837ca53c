"""What can be offered when nothing is proven: the chances, and a move to try."""

from typing import TypedDict

from games.coach.analysis import findings
from games.coach.analysis.chances import best_play, chances_of
from games.coach.analysis.played_positions import PlayedPositions
from games.coach.analysis.traps import has_trap
from games.rules import (
    ALL_CARDS,
    Build,
    Direction,
    Home,
    Move,
    Position,
    Reshuffle,
    connects,
    legal_moves,
    play,
)
from games.solver import Verdict


class Estimate(TypedDict):
    """A task's result, so it is plain data."""

    chances: float
    move: str
    """The most promising one. Empty if every move repeats a position or is known to lose."""


def estimate(played: PlayedPositions) -> Estimate:
    """From playouts, so only a worker may call it."""
    position = played.positions[-1]
    best = best_play(position, avoid=_DeadEnds(played))
    return {"chances": chances_of(position).share, "move": str(best.moves[0]) if best else ""}


def plausible_move(played: PlayedPositions) -> Move | None:
    """By rule of thumb, for when there is no worker to play the position out."""
    position, dead_ends = played.positions[-1], _DeadEnds(played)
    fresh = [move for move in legal_moves(position) if play(position, move) not in dead_ends]
    return max(fresh, key=lambda move: _promise(position, move), default=None)


class _DeadEnds:
    """Where no hint may lead: a position of the played line, or one known to be lost."""

    def __init__(self, played: PlayedPositions) -> None:
        position = played.positions[-1]
        stored = findings.look_up(play(position, move) for move in legal_moves(position))
        lost = (after for after, finding in stored.items() if finding.verdict == Verdict.LOST)
        self._known = {*played.positions, *lost}

    def __contains__(self, position: object) -> bool:
        return position in self._known or (isinstance(position, Position) and has_trap(position))


def _promise(position: Position, move: Move) -> tuple[int, int]:
    """Foundation moves, then builds that uncover something new, the reshuffle, and last of all the rest."""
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
