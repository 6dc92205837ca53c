"""Finding, along a lost line, the first position whose loss has a short reason."""

from collections.abc import Iterable
from itertools import islice

from games.coach.analysis.traps import Trap, find_trap
from games.rules import Position

MOVES_LOOKED_ON = 100
"""This runs in a web process, so a long line must cost no more than a short one."""


def first_trap(lost: Iterable[Position]) -> tuple[int, Trap] | None:
    """`lost` starts at the first position proven lost. Gives the moves after it, and the trap found there."""
    traps = enumerate(map(find_trap, islice(lost, MOVES_LOOKED_ON + 1)))
    return next(((later, trap) for later, trap in traps if trap), None)
