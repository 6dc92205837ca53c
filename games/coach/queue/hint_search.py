"""How a hint searches: playouts first, and never for long while more urgent work waits."""

from collections.abc import Callable
from time import thread_time

from django_tasks_db.models import DBTaskResult

from games.coach import limits
from games.coach.analysis import findings
from games.coach.analysis.model_wins import model_win
from games.coach.analysis.search import Searcher
from games.rules import Position
from games.solver import Solution, Verdict


class HintSearcher(Searcher):
    """Most positions take a moment and a few take seconds, so the few give way to the many."""

    def __init__(self, seconds: float, is_wanted: Callable[[], bool], priority: int) -> None:
        super().__init__(seconds, lambda: is_wanted() and not self._must_give_way())
        self._more_urgent = DBTaskResult.objects.ready().filter(
            queue_name=limits.HINTS, priority__gt=priority
        )
        self._began = thread_time()
        self.gave_way = False

    @property
    def spent(self) -> float:
        """In seconds of processor time."""
        return thread_time() - self._began

    def search(self, position: Position, seconds: float) -> Solution:
        if not self.is_done() and (line := model_win(position)):
            findings.store_win(position, line)
            return Solution(Verdict.WINNABLE, line, seconds=0, searched=0)
        return super().search(position, seconds)

    def _must_give_way(self) -> bool:
        self.gave_way = self._more_urgent.exists()
        return self.gave_way
