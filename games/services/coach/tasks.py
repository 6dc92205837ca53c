"""Release 1.0.0 queued its jobs under these paths, and a job left waiting must still run."""

from games.coach.queue.review_tasks import find_win, review_game
from games.coach.queue.tasks import decide_position, find_way_back

__all__ = ["decide_position", "find_way_back", "find_win", "review_game"]
