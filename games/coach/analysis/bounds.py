"""What is proven along the played line.

Every position before a winnable one is winnable, and every one after a lost one is lost. So all that is
known comes down to two bounds, with the undecided stretches between them.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Protocol

from games.coach.analysis.lines import Moves, PlayedPositions, repair_line, verify_win
from games.coach.analysis.throttle import throttle
from games.rules import Position
from games.solver import Solution, Verdict, solve, tidy

_FIRST_SECONDS = 0.2
_GROWTH = 3
_POSITIONS_PER_SECOND = 600_000


class Bounds:
    """Methods take an index into `played`; `last_winnable` and `first_lost` count from the deal."""

    def __init__(self, played: PlayedPositions) -> None:
        self.played = played
        self.stretches = played.stretches()
        self.undecided = range(len(self.stretches))
        self.proof: Moves = ()
        """Wins from the last position proven winnable, perhaps with detours."""
        self.efforts = [0.0] * len(self.stretches)
        """For each stretch, the longest search that could not decide it, in seconds."""

    @property
    def line(self) -> Moves:
        """The proof without its detours, for showing to a player. Each reading tidies it again."""
        return tidy(self.end_of(self.undecided.start - 1), self.proof) if self.proof else ()

    @property
    def last_winnable(self) -> int | None:
        proven = self.undecided.start
        return self.played.skipped + self.stretches[proven - 1][-1] if proven else None

    @property
    def first_lost(self) -> int | None:
        lost = self.stretches[self.undecided.stop :]
        return self.played.skipped + lost[0][0] if lost else None

    @property
    def verdict(self) -> Verdict:
        """Of the line's last position."""
        if self.undecided.start == len(self.stretches):
            return Verdict.WINNABLE
        return Verdict.UNKNOWN if self.first_lost is None else Verdict.LOST

    def end_of(self, stretch: int) -> Position:
        return self.played.positions[self.stretches[stretch][-1]]

    def learn_win(self, index: int, line: Moves) -> bool:
        """Take in a line from a position, and carry it as far along the played line as it can be repaired."""
        stretch = self._stretch_of(index)
        if stretch not in self.undecided or not verify_win(self.played.positions[index], line):
            return False
        found = self._from_end(stretch, index, line)
        if found is None:
            return False
        while stretch + 1 in self.undecided and (onward := self._onward(stretch, found)):
            stretch, found = stretch + 1, onward
        self.undecided = range(stretch + 1, self.undecided.stop)
        self.proof = found
        return True

    def learn_loss(self, index: int) -> None:
        if (stretch := self._stretch_of(index)) in self.undecided:
            self.undecided = range(self.undecided.start, stretch)

    def learn_effort(self, index: int, seconds: float) -> None:
        stretch = self._stretch_of(index)
        self.efforts[stretch] = max(self.efforts[stretch], seconds)

    def _stretch_of(self, index: int) -> int:
        return bisect_right(self.stretches, index, key=lambda stretch: stretch.start) - 1

    def _from_end(self, stretch: int, index: int, line: Moves) -> Moves | None:
        """Prefer a line that plays on to one that first plays moves back."""
        end = self.stretches[stretch][-1]
        if index == end:
            return line
        if repaired := repair_line(self.played.positions[index], line, self.played.positions[end]):
            return repaired
        retreat = self.played.retreat(end, index)
        return None if retreat is None else retreat + line

    def _onward(self, stretch: int, line: Moves) -> Moves | None:
        first = self.stretches[stretch + 1].start
        repaired = repair_line(self.end_of(stretch), line, self.played.positions[first])
        return self._from_end(stretch + 1, first, repaired) if repaired else None


class Searches(Protocol):
    def is_done(self) -> bool: ...

    def search(self, position: Position, seconds: float) -> Solution: ...


class CountingSearcher:
    """Its budget is in positions and not in time, so every run gives the same."""

    def __init__(self, positions: int) -> None:
        self._left = positions

    def is_done(self) -> bool:
        return self._left <= 0

    def search(self, position: Position, seconds: float) -> Solution:
        throttle()
        most = min(self._left, round(seconds * _POSITIONS_PER_SECOND))
        solution = solve(position, positions=most, seed=most)
        self._left -= solution.searched
        return solution


def bisect_bounds(bounds: Bounds, searcher: Searches) -> Iterator[None]:
    """Bisect with short searches, then with ever longer ones where those fail. Yields after each."""
    seconds = _FIRST_SECONDS
    while bounds.undecided and not searcher.is_done():
        stretch = _next_stretch(bounds, seconds)
        if stretch is None:
            seconds *= _GROWTH
            continue
        index = bounds.stretches[stretch][-1]
        solution = searcher.search(bounds.end_of(stretch), seconds)
        bounds.learn_effort(index, seconds)
        if solution.verdict is Verdict.WINNABLE:
            bounds.learn_win(index, solution.line)
        elif solution.verdict is Verdict.LOST:
            bounds.learn_loss(index)
        yield


def _next_stretch(bounds: Bounds, seconds: float) -> int | None:
    """Hard positions cluster around the turning point, so each bound is moved up to them from its side."""
    undecided = bounds.undecided
    resisted = [stretch for stretch in undecided if bounds.efforts[stretch] >= seconds]
    if bounds.first_lost is None and undecided[-1] not in resisted:
        return undecided[-1]
    gaps = (
        [range(undecided.start, resisted[0]), range(resisted[-1] + 1, undecided.stop)]
        if resisted
        else [undecided]
    )
    gap = max(gaps, key=len)
    return gap[len(gap) // 2] if gap else None
