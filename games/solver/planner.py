"""A strong model player, which plans across reshuffles: one narrow beam search is one game.

Its share of wins is an estimate, and a lost game proves nothing. Numba is imported by the first game.
"""

from collections.abc import Iterator
from random import Random

from games.rules import Move, Position, replay
from games.solver.solving import warm_up
from games.solver.tidying import tidy


class Planner:
    """Any number of games from one position. The same seed and width give the same series of games.

    A game costs up to about 5 ms. `width` is how many plans it keeps in mind; more is stronger and slower.
    """

    def __init__(self, position: Position, seed: int = 0, *, width: int = 1) -> None:
        warm_up()
        from games.solver.engine.searches import BeamSearches

        self._position, self._width = position, width
        self._searches = BeamSearches(position, Random(seed))

    @property
    def searched(self) -> int:
        """Positions looked at so far. Unlike time, this measure of work is the same on every run."""
        return self._searches.searched

    def count_wins(self, games: int) -> int:
        """Play the next `games` games."""
        return sum(self._searches.wins(self._width) for _ in range(games))

    def winning_lines(self, games: int) -> Iterator[tuple[Move, ...]]:
        """Play the next `games` games, and give each win's moves, tidied and replayed by the rules."""
        for _ in range(games):
            if self._searches.wins(self._width):
                line = tidy(self._position, self._searches.winning_moves())
                if not replay(self._position, line).is_won:
                    raise AssertionError(f"The planner's line does not win {self._position}")
                yield line
