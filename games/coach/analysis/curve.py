"""The chances all along a line, from a fixed number of games however long the line is."""

from collections.abc import Sequence
from math import ceil

from games.coach.analysis.chances import GAMES, Chances, chances_of
from games.coach.analysis.lines import Moves
from games.rules import Position
from games.solver.fallible import Playouts

MOST_POSITIONS = 300
"""In a line with more different positions, those in between take the figure of the last one measured."""
FIRST_GAMES = 1_200
MORE_GAMES = 2_000
"""These go only where the outcome is open. Half of a lost game is mostly hopeless, and needs none."""
_NEARBY = 4


class Curve:
    def __init__(self, positions: Sequence[Position]) -> None:
        self.positions = positions
        distinct = list(dict.fromkeys(positions))
        chosen = list(dict.fromkeys([*distinct[:: ceil(len(distinct) / MOST_POSITIONS)], positions[-1]]))
        self._samples = {position: chances_of(position, _each(FIRST_GAMES, chosen)) for position in chosen}
        self._close_looks: dict[Position, Chances] = {}
        still_open = [
            position
            for index, position in enumerate(chosen)
            if self._is_open(chosen[max(0, index - _NEARBY) : index + _NEARBY + 1])
        ]
        for position in still_open:
            self._samples[position] += self._play_more(position, _each(MORE_GAMES, still_open))

    def look_closely(self, index: int) -> Chances:
        """Measure a position again, in new games. They carry none of the luck that made it stand out."""
        position = self.positions[index]
        if position not in self._close_looks:
            self._close_looks[position] = self._play_more(position, GAMES)
        return self._close_looks[position]

    def rough_shares(self) -> list[float]:
        return [sample.share for sample in self._along_line()]

    def shares(self) -> list[float]:
        """For the start and after each move. Neighbours within each other's noise pool their games."""
        samples, shares = self._along_line(), []
        # Beyond the last game won the line may be lost, and a won position is certain: neither is pooled.
        last_hope = max((index for index, sample in enumerate(samples) if sample.wins), default=-1)
        for index, (position, sample) in enumerate(zip(self.positions, samples, strict=True)):
            if position in self._close_looks:
                shares.append(self._close_looks[position].share)
            elif index <= last_hope and not position.is_won:
                near = samples[max(0, index - 2) : index + 3]
                shares.append(sum((each for each in near if sample.is_close_to(each)), Chances()).share)
            else:
                shares.append(sample.share)
        return [round(share, 3) for share in shares]

    def last_win(self) -> tuple[int, Moves] | None:
        """The last position from which a game was won, and that game's moves, which are a proof."""
        for index, position in reversed(list(enumerate(self.positions))):
            played = self._samples.get(position, Chances()) + self._close_looks.get(position, Chances())
            if played.wins:
                playouts = Playouts(position)
                return index, playouts.moves(next(filter(playouts.wins, range(played.games))))
        return None

    def _play_more(self, position: Position, games: int) -> Chances:
        return chances_of(position, games, seed=self._samples.get(position, Chances()).games)

    def _is_open(self, positions: Sequence[Position]) -> bool:
        total = sum((self._samples[position] for position in positions), Chances())
        return 0 < total.wins < total.games

    def _along_line(self) -> list[Chances]:
        along: list[Chances] = []
        for position in self.positions:
            along.append(self._samples.get(position) or along[-1])
        return along


def _each(games: int, positions: Sequence[Position]) -> int:
    return min(ceil(games / len(positions)), GAMES)
