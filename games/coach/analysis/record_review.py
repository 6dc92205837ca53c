"""A review of a game record, with no database. Searches count positions, so every run gives the same."""

from dataclasses import dataclass

from games.coach.analysis.bounds import Bounds, bisect_bounds
from games.coach.analysis.lines import catalogue_win, positions_of
from games.coach.analysis.slips import Assessment, assess
from games.coach.analysis.traps import Trap, find_trap
from games.rules import Position, Record
from games.solver import Solution, solve

POSITIONS = 15_000_000
"""About as far as a review on the site gets in its time."""
_POSITIONS_PER_SECOND = 600_000


@dataclass(frozen=True, slots=True)
class RecordReview:
    assessment: Assessment
    last_winnable: int | None
    first_lost: int | None
    trap: Trap | None
    """In the first position proven lost."""


class _CountingSearcher:
    def __init__(self, positions: int) -> None:
        self._left = positions

    def is_done(self) -> bool:
        return self._left <= 0

    def search(self, position: Position, seconds: float) -> Solution:
        most = min(self._left, round(seconds * _POSITIONS_PER_SECOND))
        solution = solve(position, positions=most, seed=most)
        self._left -= solution.searched
        return solution


def review_record(record: Record, positions: int = POSITIONS) -> RecordReview:
    """Raises `IllegalMoveError` and `SolverUnavailableError`."""
    played = positions_of(record)
    assessment, bounds = assess(played), Bounds(played)
    if record.deal and (win := catalogue_win(record.rules, record.deal)):
        bounds.learn_win(0, win.moves)
    if assessment.last_win:
        bounds.learn_win(*assessment.last_win)
    for _ in bisect_bounds(bounds, _CountingSearcher(positions)):
        pass
    lost = bounds.first_lost
    trap = None if lost is None else find_trap(played.positions[lost])
    return RecordReview(assessment, bounds.last_winnable, lost, trap)
