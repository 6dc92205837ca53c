"""How long the coach searches, and how much work and storage it takes on."""

from datetime import timedelta

HINTS = "hints"
REVIEWS = "reviews"
"""The two queues. Each has its own workers, so a review never holds up a hint."""

HINT_SECONDS = 3.0
WAY_BACK_SECONDS = 2.0
WIN_SECONDS = 20.0
REVIEW_SECONDS = 26.0
"""Leaves room within half a minute for the chances, the last search's overrun and the page's next look."""
EXTENDED_REVIEW_SECONDS = 90.0
UNASKED_REVIEW_SECONDS = 1.0
"""While other finished games wait, this is all the search that one gets until its player opens it."""
EXPLORE_SECONDS = 0.3
"""Of processor time, for each move that the model player cannot win after."""
ESTIMATE_GAMES = 100
"""Gives a position's stored chances to within 10 points, 19 times in 20."""

JOBS_PER_PLAYER = 3
"""In each queue."""
JOBS_PER_QUEUE = {HINTS: 50, REVIEWS: 20}
EXPLORE_JOBS = 10
"""The rest of their queue is kept for hints."""
ATTEMPTS = 2

BEAT_EVERY = timedelta(seconds=4)
DEAD_AFTER = timedelta(seconds=10)

STORED_POSITIONS = 500_000
MOVES_LOOKED_BACK = 500
"""A hint reads no further into the past, so it costs the same in a game of any length."""


def review_seconds(*, extended: bool) -> float:
    return EXTENDED_REVIEW_SECONDS if extended else REVIEW_SECONDS
