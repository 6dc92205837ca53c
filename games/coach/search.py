"""Searches whose results are stored. Only workers run them."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from time import monotonic, thread_time

import psutil
from django.conf import settings

from games.coach import jobs, knowledge, limits
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.chances import Trials, model_win
from games.coach.analysis.throttle import throttle
from games.models import Job
from games.rules import Position, read_position
from games.solver import Solution, Verdict, solve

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
        if self._shares_results:
            store(position, solution)
        return solution


class HintSearcher(Searcher):
    """Most positions take a moment and a few take seconds, so the few stop for more urgent jobs."""

    def __init__(self, job: Job, seconds: float, stops_above: int) -> None:
        super().__init__(seconds - job.seconds_spent, self._may_go_on)
        self._job, self._stops_above = job, stops_above
        self._began = thread_time()
        self.was_interrupted = False

    @property
    def spent(self) -> float:
        """The job's processor time so far, in seconds."""
        return self._job.seconds_spent + thread_time() - self._began

    def search(self, position: Position, seconds: float) -> Solution:
        if not self.is_done() and (line := model_win(position)):
            knowledge.store_win(position, line)
            return Solution(Verdict.WINNABLE, line, seconds=0, searched=0)
        return super().search(position, seconds)

    def _may_go_on(self) -> bool:
        if not jobs.is_wanted(self._job):
            return False
        self.was_interrupted = jobs.others_wait(self._job, self._stops_above)
        return not self.was_interrupted


def decide(job: Job, position: Position) -> Solution | None:
    """Search for as long as a hint may. None if it stopped for a more urgent job, and will be resumed."""
    searcher = HintSearcher(job, limits.HINT_SECONDS, stops_above=jobs.Priority.RESUMED)
    solution = searcher.search(position, limits.HINT_SECONDS)
    if solution.verdict is Verdict.UNKNOWN:
        if searcher.was_interrupted:
            jobs.resume_later(job, jobs.Priority.RESUMED, searcher.spent)
            return None
        knowledge.store_unknown(position, searcher.spent)
    return solution


def solve_position(job: Job) -> None:
    position = read_position(job.position)
    if not needs_search(knowledge.look_up_position(position)) or decide(job, position):
        estimate(position)


def needs_search(bounds: Bounds) -> bool:
    """A stored unknown stands, unless it came from a search much shorter than a hint's."""
    return bounds.verdict is Verdict.UNKNOWN and bounds.efforts[-1] < limits.HINT_SECONDS * 0.8


def store(position: Position, solution: Solution, *, whole_line: bool = True) -> None:
    if solution.verdict is Verdict.WINNABLE:
        knowledge.store_win(position, solution.line, whole_line=whole_line)
    elif solution.verdict is Verdict.LOST:
        knowledge.store_loss(position)
    else:
        knowledge.store_unknown(position, solution.seconds)


def estimate(position: Position) -> float:
    """The planner's chances, as in a review. They are played out only once."""
    share = knowledge.stored_chances([position]).get(position)
    if share is None:
        share = Trials().chances(position, limits.ESTIMATE_GAMES).share
        knowledge.store_chances(position, share)
    return share


def solve_within_memory(position: Position, seconds: float, is_done: Callable[[], bool]) -> Solution:
    """A search that outgrows `settings.WORKER_MEGABYTES` starts again with a new seed."""

    def should_stop() -> bool:
        throttle()
        return is_done() or _is_full()

    spent = 0.0
    while True:
        seed = secrets.randbits(31)
        solution = solve(position, seconds=seconds - spent, seed=seed, stop=should_stop)
        spent += solution.seconds
        if solution.verdict is not Verdict.UNKNOWN or spent >= seconds or is_done():
            return replace(solution, seconds=spent)


def _is_full() -> bool:
    most = settings.WORKER_MEGABYTES
    return most is not None and psutil.Process().memory_info().rss > most * 2**20
