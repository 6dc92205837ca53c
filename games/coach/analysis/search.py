"""The only call to the solver's search. Workers alone get here."""

import secrets
from collections.abc import Callable, Iterator
from time import monotonic

from games.coach.analysis import findings
from games.coach.analysis.bounds import Bounds
from games.rules import Position
from games.solver import Solution, Verdict, solve

_SECONDS_BETWEEN_ASKING = 0.2


class Searcher:
    """Searches until its time is up by the clock on the wall, or until nobody wants the answer."""

    def __init__(self, seconds: float, is_wanted: Callable[[], bool]) -> None:
        self._asked_at = monotonic()
        self._end = self._asked_at + seconds
        self._is_wanted = is_wanted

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
        solution = solve(position, seconds=seconds, seed=secrets.randbits(31), stop=self.is_done)
        if solution.verdict is Verdict.WINNABLE:
            findings.store_win(position, solution.line)
        elif solution.verdict is Verdict.LOST:
            findings.store_loss(position)
        else:
            findings.store_unknown(position, solution.seconds)
        return solution


_FIRST_SECONDS = 0.2
_GROWTH = 3


def bisect_bounds(bounds: Bounds, searcher: Searcher) -> Iterator[None]:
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
