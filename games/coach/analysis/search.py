"""A search whose result is stored. Workers alone get here."""

from collections.abc import Callable
from time import monotonic

from games.coach.analysis import findings
from games.coach.analysis.memory import solve_within_memory
from games.rules import Position
from games.solver import Solution, Verdict

_SECONDS_BETWEEN_ASKING = 0.2


class Searcher:
    """Searches until its time is up by the clock on the wall, or until nobody wants the answer."""

    def __init__(self, seconds: float, is_wanted: Callable[[], bool], *, shares_results: bool = True) -> None:
        self._asked_at = monotonic()
        self._end = self._asked_at + seconds
        self._is_wanted = is_wanted
        self._shares_results = shares_results

    def is_done(self) -> bool:
        now = monotonic()
        # Asking costs a query, and the solver calls this often.
        if now - self._asked_at > _SECONDS_BETWEEN_ASKING:
            self._asked_at = now
            if not self._is_wanted():
                self._end = now
        return now >= self._end

    def search(self, position: Position, seconds: float) -> Solution:
        """Use at most `seconds` of processor time, and store the result. A new seed tries new ways."""
        solution = solve_within_memory(position, seconds, self.is_done)
        if not self._shares_results:
            return solution
        if solution.verdict is Verdict.WINNABLE:
            findings.store_win(position, solution.line)
        elif solution.verdict is Verdict.LOST:
            findings.store_loss(position)
        else:
            findings.store_unknown(position, solution.seconds)
        return solution
