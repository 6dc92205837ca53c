"""Bringing a line's two bounds together by searching the positions between them."""

from collections.abc import Iterator
from typing import Protocol

from games.coach.analysis.bounds import Bounds
from games.rules import Position
from games.solver import Solution, Verdict


class Searches(Protocol):
    def is_done(self) -> bool: ...

    def search(self, position: Position, seconds: float) -> Solution: ...


_FIRST_SECONDS = 0.2
_GROWTH = 3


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
