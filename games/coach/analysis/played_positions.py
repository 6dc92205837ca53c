"""The positions that a player's line has passed through."""

from dataclasses import dataclass
from itertools import pairwise

from games.coach.analysis.verified_win import Moves
from games.rules import Build, Line, Move, Position, Record, Transfer, connects, positions_along, take_back

_LONGEST_RETREAT = 200


@dataclass(frozen=True, slots=True)
class PlayedPositions:
    skipped: int
    """Moves of the line that come before the first position."""
    positions: tuple[Position, ...]
    moves: Moves
    """`moves[i]` leads from `positions[i]` to the next."""

    def stretches(self) -> list[range]:
        """Runs of positions joined by moves that can be played straight back: all winnable, or all lost."""
        steps = enumerate(zip(self.positions, self.moves, strict=False), 1)
        breaks = [index for index, (before, move) in steps if not _reverse(before, move)]
        return [range(first, stop) for first, stop in pairwise([0, *breaks, len(self.positions)])]

    def retreat(self, start: int, goal: int) -> Moves | None:
        """Moves that lead back from one position to an earlier one of its stretch, unless the way is long."""
        first_visit = {self.positions[index]: index for index in range(start, goal - 1, -1)}
        moves: list[Move] = []
        index = first_visit[self.positions[start]]
        while index > goal:
            back = _reverse(self.positions[index - 1], self.moves[index - 1])
            if back is None or len(moves) == _LONGEST_RETREAT:
                return None
            moves.append(back)
            index = first_visit[self.positions[index - 1]]
        return tuple(moves)


def positions_of(record: Record) -> PlayedPositions:
    return PlayedPositions(0, tuple(positions_along(record.start, record.moves)), record.moves)


def played_positions(line: Line, most: int | None = None) -> PlayedPositions:
    """The positions of the line's last moves, or of all of them."""
    skipped = 0 if most is None else max(0, line.depth - most)
    positions, moves = [line.position], []
    for index in reversed(range(skipped, line.depth)):
        move, suit = line.step(index)
        positions.append(take_back(positions[-1], move, suit))
        moves.append(move)
    return PlayedPositions(skipped, tuple(reversed(positions)), tuple(reversed(moves)))


def _reverse(before: Position, move: Move) -> Move | None:
    """The legal move that takes `move` back, if there is one."""
    match move:
        case Transfer(suit, direction):
            return Transfer(suit, direction.opposite)
        case Build(source, target) if len(pile := before.piles[source]) > 1:
            return Build(target, source) if connects(pile[-1], pile[-2], before.rules) else None
        case _:
            return None
