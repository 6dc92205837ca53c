"""Searching within `settings.WORKER_MEGABYTES`."""

import secrets
from collections.abc import Callable
from dataclasses import replace

import psutil
from django.conf import settings

from games.coach.analysis.pacing import give_way
from games.rules import Position
from games.solver import Solution, Verdict, solve


def solve_within_memory(position: Position, seconds: float, is_done: Callable[[], bool]) -> Solution:
    """A search that outgrows the limit starts again with a new seed. That costs proofs more than wins."""

    def must_stop() -> bool:
        give_way()
        return is_done() or _is_full()

    spent = 0.0
    while True:
        seed = secrets.randbits(31)
        solution = solve(position, seconds=seconds - spent, seed=seed, stop=must_stop)
        spent += solution.seconds
        if solution.verdict is not Verdict.UNKNOWN or spent >= seconds or is_done():
            return replace(solution, seconds=spent)


def _is_full() -> bool:
    most = settings.WORKER_MEGABYTES
    return most is not None and psutil.Process().memory_info().rss > most * 2**20
