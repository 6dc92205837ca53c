"""The planner's chances along a played line. Its games are slow, so only some positions are measured."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from games.coach.analysis.chances import Chances, Trials
from games.coach.analysis.lines import Moves, PlayedPositions
from games.coach.analysis.traps import has_trap
from games.rules import Move, Position, Reshuffle

FIRST_POINTS = 10
GAMES_PER_POINT = 32


class Curve:
    """Positions joined by moves that can be played straight back are one *point*, with one figure."""

    def __init__(self, played: PlayedPositions, trials: Trials) -> None:
        self.played, self._trials = played, trials
        self._stretches = played.stretches()
        self.samples: dict[int, Chances] = {}
        points = range(len(self._stretches))
        trapped = bisect_left(points, True, key=lambda point: has_trap(self.position(point)))
        first = set(points[: trapped : ceil(trapped / FIRST_POINTS) or 1])
        # The chances change most at a reshuffle, and where a card is trapped.
        for point in points[1 : trapped + 1]:
            if point == trapped or isinstance(self.move_into(point), Reshuffle):
                first |= {point - 1, point}
        for point in sorted({0, *first, points[-1]}):
            self.measure(point)

    def position(self, point: int) -> Position:
        """The one from which the next point is reached."""
        return self.played.positions[self._stretches[point][-1]]

    def number_of(self, point: int) -> int:
        """The number of the move that leads to a point."""
        return self._stretches[point].start

    def move_into(self, point: int) -> Move:
        return self.played.moves[self.number_of(point) - 1]

    def point_after(self, number: int) -> int:
        return bisect_left(self._stretches, number, key=lambda stretch: stretch[-1])

    def measure(self, point: int, games: int | None = None) -> Chances:
        """Play more games, and return only those: a point may have been picked for its earlier luck."""
        fresh = self._trials.chances(self.position(point), games or GAMES_PER_POINT)
        self.samples[point] = self.samples.get(point, Chances()) + fresh
        return fresh

    def share(self, point: int) -> float:
        return round(self.samples[point].share, 3)

    def steps(self) -> Iterator[tuple[int, int]]:
        """Each measured point with the next."""
        return pairwise(sorted(self.samples))

    def shares(self) -> list[float]:
        """For the start and after each move. Between measured points the line is straight."""
        shares = [self.share(0)]
        for left, right in self.steps():
            slope = (self.share(right) - self.share(left)) / (right - left)
            shares += [round(self.share(left) + slope * step, 3) for step in range(1, right - left + 1)]
        return [share for share, stretch in zip(shares, self._stretches, strict=True) for _ in stretch]

    def last_win(self) -> tuple[int, Moves] | None:
        """A win from late in the line, with the moves played before it. Unlike chances, it is a proof."""
        won = sorted((point for point, sample in self.samples.items() if sample.wins), reverse=True)
        for point in won[:2]:
            if lines := self._trials.wins(self.position(point), most=1, games=2 * GAMES_PER_POINT):
                return self._stretches[point][-1], lines[0]
        return None
