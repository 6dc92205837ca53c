"""What a page says while a search has no answer, or cannot start."""

from games.coach import limits
from games.coach.queue.jobs import Obstacle, Wait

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
