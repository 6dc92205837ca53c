"""How long the coach searches, and how much work and storage it takes on."""

from datetime import timedelta

HINTS = "hints"
REVIEWS = "reviews"
"""The two queues. Each has its own workers, so a review never holds up a hint."""

HINT_SECONDS = 3.0
WAY_BACK_SECONDS = 2.0
WIN_SECONDS = 20.0
REVIEW_SECONDS = 4.0
"""Of processor time. The search stops here, which leaves room to judge a losing move within five seconds."""
EXTENDED_REVIEW_SECONDS = 90.0
LONGEST_REVIEW_SECONDS = 120.0
"""By the clock on the wall, on however busy a machine."""
EXPLORE_SECONDS = 0.3
"""Of processor time, for each move that the model player cannot win after."""
ESTIMATE_GAMES = 50
"""Gives a position's stored chances to within 14 points, 19 times in 20."""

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
