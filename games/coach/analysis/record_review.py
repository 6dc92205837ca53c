"""A review of a game record, with no database. Searches count positions, so every run gives the same."""

from dataclasses import dataclass

from games.coach.analysis.bounds import Bounds, CountingSearcher, bisect_bounds
from games.coach.analysis.lines import catalogue_win, positions_of
from games.coach.analysis.slips import QUICK_SEARCH, Assessment, Judge
from games.coach.analysis.traps import Trap, find_trap
from games.rules import Record

POSITIONS = 3_000_000
"""About as far as a review on the site gets in its time."""


@dataclass(frozen=True, slots=True)
class RecordReview:
    assessment: Assessment
    last_winnable: int | None
    first_lost: int | None
    trap: Trap | None
    """In the first position proven lost, if it makes a short reason."""


def review_record(record: Record, positions: int = POSITIONS) -> RecordReview:
    """Raises `IllegalMoveError` and `SolverUnavailableError`."""
    played = positions_of(record)
    bounds = Bounds(played)
    if win := catalogue_win(record.rules, record.deal):
        bounds.learn_win(0, win.moves)
    judge = Judge(bounds, positions=min(positions, QUICK_SEARCH))
    for _ in bisect_bounds(bounds, CountingSearcher(positions - QUICK_SEARCH)):
        pass
    lost = bounds.first_lost
    trap = None if lost is None else find_trap(played.positions[lost])
    return RecordReview(
        judge.assessment(), bounds.last_winnable, lost, trap if trap and trap.is_short else None
    )
