"""What is proven along the played line.

Every position before a winnable one is winnable, and every one after a lost one is lost. So all that is
known comes down to two bounds, with the undecided stretches between them.
"""

from bisect import bisect_right

from games.coach.analysis.played_positions import PlayedPositions
from games.coach.analysis.repair_line import repair_line
from games.coach.analysis.verified_win import Moves, verify_win
from games.rules import Position
from games.solver import Verdict, tidy


class Bounds:
    """Methods take an index into `played`; `last_winnable` and `first_lost` count from the deal."""

    def __init__(self, played: PlayedPositions) -> None:
        self.played = played
        self.stretches = played.stretches()
        self.undecided = range(len(self.stretches))
        self.line: Moves = ()
        """Wins from the last position proven winnable."""
        self.efforts = [0.0] * len(self.stretches)
        """For each stretch, the longest search that could not decide it, in seconds."""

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
        self.line = tidy(self.end_of(stretch), found)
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
        """Going on is better advice than going back, so retreating comes last."""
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
