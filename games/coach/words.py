"""Wording that hints, reviews and shown wins share."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.coach import limits
from games.coach.purposes import purpose
from games.coach.queue.jobs import Obstacle, Wait
from games.rules import Move, Position, describe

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
class NamedMove:
    notation: str
    text: str
    spoken: str


def named(position: Position, move: Move) -> NamedMove:
    return NamedMove(str(move), describe(position, move), describe(position, move, spoken=True))


def explained(position: Position, line: Sequence[Move]) -> NamedMove:
    """The line's first move with what it is for."""
    move = named(position, line[0])
    return NamedMove(
        move.notation,
        f"{move.text}: {purpose(position, line)}",
        f"{move.spoken}: {purpose(position, line, spoken=True)}",
    )
