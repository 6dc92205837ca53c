"""Decides whether a position can be won. Numba is imported by the first search, not by this package."""

from games.solver.planner import Planner
from games.solver.solutions import Solution, Verdict
from games.solver.solving import DEFAULT_SECONDS, SolverUnavailableError, is_available, solve, warm_up
from games.solver.tidying import tidy

__all__ = [
    "DEFAULT_SECONDS",
    "Planner",
    "Solution",
    "SolverUnavailableError",
    "Verdict",
    "is_available",
    "solve",
    "tidy",
    "warm_up",
]
