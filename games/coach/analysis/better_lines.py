"""Putting a winning line in the order that shows what is wrong with another move.

Moves that share no pile or foundation can be played in either order. So those that have to do with the
other move are brought to the front, and the line still wins.
"""

from dataclasses import dataclass
from itertools import takewhile

from games.coach.analysis.lines import Moves, Spots, moves_needed, spots_along, spots_used
from games.rules import (
    Build,
    Home,
    Move,
    Position,
    Reshuffle,
    replay,
)

LONGEST_PLAY = 4
MOVES_SHOWN = 8


@dataclass(frozen=True, slots=True)
class BetterLine:
    play: Moves
    """What to play instead: the first move or moves of `win`."""
    win: Moves


def better_line(position: Position, played: Move, win: Moves) -> BetterLine | None:
    """None if the win could as well begin with the move that was played."""
    first, rest = _bring_forward(
        position, win, None if played == Reshuffle() else spots_used(position, played)
    )
    if first[0] == played:
        return None
    shown = first
    while len(shown) < MOVES_SHOWN and rest and shown[-1] != Reshuffle():
        # Go on with the pile that the last move took from.
        last = shown[-1]
        pile: Spots = {last.source} if isinstance(last, Build | Home) else set()
        more, rest = _bring_forward(replay(position, shown), rest, None if played == Reshuffle() else pile)
        shown += more
    return BetterLine(first[:LONGEST_PLAY], shown + rest)


def _bring_forward(position: Position, line: Moves, spots: Spots | None) -> tuple[Moves, Moves]:
    """Split off the first move that uses one of `spots`, with the moves that it needs before it.

    Failing that, take the quickest way to send a card home, or else the first move.
    """
    stage = tuple(takewhile(lambda move: move != Reshuffle(), line))
    uses = spots_along(position, stage)
    wanted = [index for index, used in enumerate(uses) if spots and used & spots][:1]
    goals = wanted or [index for index, move in enumerate(stage) if isinstance(move, Home)]
    chosen = min((moves_needed(goal, uses) for goal in goals), key=len, default=[0])
    rest = tuple(move for index, move in enumerate(line) if index not in chosen)
    return tuple(line[index] for index in chosen), rest
