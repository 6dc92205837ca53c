"""Loading the solver's machine code before a worker takes a job."""

from functools import cache
from pathlib import Path
from threading import Lock

from games import solver
from games.rules import deal
from games.solver.fallible import play_game

_one_at_a_time = Lock()


def warm_up() -> bool:
    """True if some of it had to be compiled, and is now in the cache."""
    with _one_at_a_time:
        return _load()


@cache
def _load() -> bool:
    before = _checksums()
    solver.warm_up()
    play_game(deal(1), seed=0)
    return _checksums() != before


def _checksums() -> dict[Path, int]:
    # Imported late, since it needs Numba.
    from games.solver.machine_code import cache_folder

    return {path: path.stat().st_mtime_ns for path in cache_folder().glob("*.sha256")}
