"""Wording that hints, reviews and shown wins share."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.coach import limits
from games.coach.purposes import purpose
from games.coach.queue.jobs import Obstacle, Wait
from games.coach.wording import Words, move_text
from games.rules import Move, Position

DELAYS: dict[object, str] = {
    Wait.WARMING: "The solver is warming up. Its first start can take a minute…",
    Wait.QUEUED: "The solver is busy with other games. Yours is in line…",
    Obstacle.NO_WORKER: "This needs a search, and no solver worker is running just now.",
    Obstacle.NO_SOLVER: "This needs a search, and the solver can't run on this site's machine.",
    Obstacle.PLAYER_BUSY: (
        f"The solver is busy with {limits.JOBS_PER_PLAYER} of your games. Ask again when one is done."
    ),
    Obstacle.QUEUE_FULL: "The solver's queue is full. Ask again in a minute.",
    Obstacle.FAILED: "The search broke off before it had an answer. You can ask again.",
}
"""For every state but a search under way, which each page words for itself."""


@dataclass(frozen=True, slots=True)
class NamedMove(Words):
    notation: str


def named(position: Position, move: Move) -> NamedMove:
    return NamedMove(move_text(position, move), str(move))


def explained(position: Position, line: Sequence[Move]) -> NamedMove:
    """The line's first move with what it is for."""
    return NamedMove(f"{move_text(position, line[0])}: {purpose(position, line)}", str(line[0]))
