"""Wins that a person can carry on. The solver's lines often pass through positions that only it can win."""

from games.coach.analysis.verified_win import Moves
from games.rules import Position, replay
from games.solver import tidy
from games.solver.fallible import Playouts

_GAMES = 200
_WINS = 10


def model_win(position: Position) -> Moves | None:
    """The shortest of the model player's first wins, replayed by the rules. This needs Numba."""
    playouts, wins = Playouts(position), []
    for seed in range(_GAMES):
        if playouts.wins(seed):
            wins.append(playouts.moves(seed))
            if len(wins) == _WINS:
                break
    if not wins:
        return None
    shortest = min(wins, key=len)
    line = tidy(position, shortest)
    return line if replay(position, line).is_won else None
