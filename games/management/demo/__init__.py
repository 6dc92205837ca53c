"""Games really played through the rules, for demonstrations, screenshots and benchmarks."""

from games.management.demo.career import fill_history
from games.management.demo.reviews import review_latest

__all__ = ["fill_history", "review_latest"]
