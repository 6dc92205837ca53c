"""A plausible move, for when nothing is proven."""

from games.coach.analysis import findings
from games.coach.analysis.played_positions import PlayedPositions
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


def plausible_move(played: PlayedPositions) -> Move | None:
    """Never one that returns to a position of the played line, nor one known to lose."""
    position, visited = played.positions[-1], set(played.positions)
    outcomes = {move: play(position, move) for move in legal_moves(position)}
    lost = {
        after for after, found in findings.look_up(outcomes.values()).items() if found.verdict == Verdict.LOST
    }
    fresh = [move for move, after in outcomes.items() if after not in visited and after not in lost]
    return max(fresh, key=lambda move: _promise(position, move), default=None)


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
